import { Ollama, type ChatRequest, type ChatResponse } from 'ollama';
import { parseJson } from '../parse-json.js';
import type { Endpoint } from './endpoint.js';
import { count, cutOff, endedEarly, notThisApi, rejectErrorBody, ServiceError } from './provider.js';
import type { Completion, Fault, ProviderRequest } from './provider.js';

const SEED = 7;
/** Code takes three or four characters a token, so twice that means that much of the prompt was never read. */
const MOST_CHARACTERS_PER_TOKEN = 8;
const TOO_LONG_REMEDY = 'Set "context_window" to what the model supports, or use a model with a larger one.';

export async function complete({
  endpoint,
  instructions,
  prompt,
  schema,
  fetch,
}: ProviderRequest): Promise<Completion> {
  const { model, baseUrl, effort, contextWindow, maxOutputTokens } = endpoint;
  const request = {
    model,
    messages: [
      { role: 'system', content: instructions },
      { role: 'user', content: prompt },
    ],
    stream: false as const,
    format: schema,
    think: effort === 'none' ? false : (effort as ChatRequest['think']),
    // Without these two, the server drops the start of a long prompt and answers as if it had read it all.
    truncate: false,
    shift: false,
    options: { num_ctx: contextWindow, num_predict: maxOutputTokens, temperature: 0, seed: SEED },
  };
  try {
    const reply = await new Ollama({ host: baseUrl, fetch: screened(fetch) }).chat(request);
    if (typeof reply.message?.content !== 'string') throw notThisApi();
    return {
      text: reply.message.content,
      inputTokens: count(reply.prompt_eval_count),
      outputTokens: count(reply.eval_count),
      fault: faultOf(reply, instructions.length + prompt.length, endpoint),
    };
  } catch (error) {
    if (!(error instanceof ServiceError && error.status === 400 && /context/i.test(error.message))) throw error;
    const reason = `The prompt does not fit the model's context (${error.message}). ${TOO_LONG_REMEDY}`;
    return { text: '', inputTokens: 0, outputTokens: 0, fault: { kind: 'too-long', reason } };
  }
}

/** Keeps failures from Ollama's client, which prints some to standard output and drops their Retry-After. */
function screened(send: typeof fetch): typeof fetch {
  return async (url, init) => {
    const response = await send(url, init);
    const text = await response.text();
    const body = parseJson(text) as { error?: unknown } | undefined;
    if (!response.ok) {
      const message = typeof body?.error === 'string' ? body.error : text;
      throw new ServiceError(`${response.status} ${message}`, response.status, response.headers);
    }
    rejectErrorBody(body);
    return Response.json(body);
  };
}

function faultOf(reply: ChatResponse, characters: number, endpoint: Endpoint): Fault | undefined {
  // Servers before 0.12.6 ignore `truncate`, and only the count of tokens read gives them away.
  const read = count(reply.prompt_eval_count);
  if (read > 0 && (characters > read * MOST_CHARACTERS_PER_TOKEN || read >= (endpoint.contextWindow ?? Infinity))) {
    const reason = `Ollama truncated the prompt to its context: it read ${read} tokens of ${characters} characters.`;
    return { kind: 'too-long', reason: `${reason} ${TOO_LONG_REMEDY}` };
  }
  if (reply.done_reason === 'length') return cutOff(endpoint);
  return reply.done && reply.done_reason === 'stop' ? undefined : endedEarly(reply.done_reason);
}
