import Anthropic from '@anthropic-ai/sdk';
import type { Endpoint } from './endpoint.js';
import {
  count,
  cutOff,
  endedEarly,
  notThisApi,
  refused,
  rejectErrorBody,
  SDK_OPTIONS,
  withoutBounds,
} from './provider.js';
import type { Completion, Fault, ProviderRequest } from './provider.js';

export async function complete({
  endpoint,
  instructions,
  prompt,
  schema,
  fetch,
}: ProviderRequest): Promise<Completion> {
  const client = new Anthropic({ ...SDK_OPTIONS, baseURL: endpoint.baseUrl, fetch });
  const message = await client.messages.create({
    model: endpoint.model,
    max_tokens: endpoint.maxOutputTokens,
    system: instructions,
    messages: [{ role: 'user', content: prompt }],
    output_config: {
      effort: endpoint.effort as Anthropic.OutputConfig['effort'],
      format: { type: 'json_schema', schema: withoutBounds(schema) },
    },
  });
  rejectErrorBody(message);
  if (!Array.isArray(message.content)) throw notThisApi();
  return {
    text: message.content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
    inputTokens: count(message.usage?.input_tokens),
    outputTokens: count(message.usage?.output_tokens),
    fault: faultOf(message, endpoint),
  };
}

function faultOf({ stop_reason, stop_details }: Anthropic.Message, endpoint: Endpoint): Fault | undefined {
  switch (stop_reason) {
    case 'end_turn':
      return undefined;
    case 'max_tokens':
      return cutOff(endpoint);
    case 'model_context_window_exceeded':
      return { kind: 'too-long', reason: 'The answer was cut off by the context window. Set "context_window".' };
    case 'refusal':
      return refused(stop_details?.explanation ?? stop_details?.category);
    default:
      return endedEarly(stop_reason);
  }
}
