import OpenAI from 'openai';
import type { Endpoint } from './endpoint.js';
import {
  count,
  cutOff,
  endedEarly,
  notThisApi,
  refused,
  rejectErrorBody,
  SDK_OPTIONS,
  ServiceError,
  withoutBounds,
} from './provider.js';
import type { Completion, Fault, ProviderRequest } from './provider.js';

type Format = OpenAI.ChatCompletionCreateParams['response_format'];

/** OpenAI, and every service that copies its chat API. */
export async function complete(request: ProviderRequest): Promise<Completion> {
  const { endpoint, name, schema } = request;
  if (endpoint.provider === 'deepseek' || endpoint.provider === 'qwen') return send(request, { type: 'json_object' });
  try {
    return await send(request, {
      type: 'json_schema',
      json_schema: { name, strict: true, schema: withoutBounds(schema) },
    });
  } catch (error) {
    // Support for schemas varies by server and model; the instructions describe the shape as well.
    if (!rejectsSchemas(error)) throw error;
    return send(request, { type: 'json_object' });
  }
}

function rejectsSchemas(error: unknown): boolean {
  const isRejection = error instanceof OpenAI.APIError && (error.status === 400 || error.status === 422);
  return isRejection && /response_format|json_schema|structured output/i.test(error.message);
}

async function send({ endpoint, instructions, prompt, fetch }: ProviderRequest, format: Format): Promise<Completion> {
  const { provider, model, baseUrl, effort, maxOutputTokens } = endpoint;
  const client = new OpenAI({ ...SDK_OPTIONS, baseURL: baseUrl, fetch });
  const completion = await client.chat.completions.create({
    model,
    messages: [
      { role: 'system', content: instructions },
      { role: 'user', content: prompt },
    ],
    [provider === 'openai' ? 'max_completion_tokens' : 'max_tokens']: maxOutputTokens,
    reasoning_effort: effort as OpenAI.ReasoningEffort | undefined,
    response_format: format,
  });
  rejectErrorBody(completion);
  const choice = completion.choices?.[0];
  if (!choice) throw notThisApi();
  rejectErrorBody(choice);
  return {
    text: typeof choice.message?.content === 'string' ? choice.message.content : '',
    inputTokens: count(completion.usage?.prompt_tokens),
    outputTokens: count(completion.usage?.completion_tokens),
    fault: faultOf(choice, endpoint),
  };
}

function faultOf({ message, finish_reason }: OpenAI.ChatCompletion.Choice, endpoint: Endpoint): Fault | undefined {
  if (message?.refusal) return refused(message.refusal);
  switch (finish_reason as string) {
    case 'stop':
      return undefined;
    case 'length':
      return cutOff(endpoint);
    case 'content_filter':
      return refused("the service's content filter stopped it.");
    case 'error':
      throw new ServiceError('The service failed while it wrote the answer.');
    default:
      return endedEarly(finish_reason);
  }
}
