import type { Endpoint } from './endpoint.js';

export type JsonSchema = Readonly<Record<string, unknown>>;

export type FaultKind =
  /** The key, model or address is missing, so nothing was sent. */
  | 'unconfigured'
  /** The service could not be reached, or answered with an error. */
  | 'service'
  | 'timeout'
  | 'refused'
  /** The prompt did not fit the model's context. */
  | 'too-long'
  /** The answer stopped at the output limit. */
  | 'cut-off'
  | 'unreadable';

export interface Fault {
  readonly kind: FaultKind;
  readonly reason: string;
}

export interface Tokens {
  readonly inputTokens: number;
  readonly outputTokens: number;
}

export interface ProviderRequest {
  readonly endpoint: Endpoint;
  readonly name: string;
  readonly instructions: string;
  readonly prompt: string;
  readonly schema: JsonSchema;
  /** Carries the key, the proxy and the abort signal. */
  readonly fetch: typeof fetch;
}

/** What one request gave. With a `fault`, the text is no answer. */
export interface Completion extends Tokens {
  readonly text: string;
  readonly fault?: Fault;
}

/** Makes one request. Rejects where the service failed, with an error that may carry `status` and `headers`. */
export type Provider = (request: ProviderRequest) => Promise<Completion>;

export class ServiceError extends Error {
  override readonly name = 'ServiceError';

  constructor(
    message: string,
    readonly status?: number,
    readonly headers?: Headers,
  ) {
    super(message);
  }
}

/**
 * For both hosted SDKs. Retries and the deadline are the client's, alike for every provider, and the real key is put
 * in by `fetch`; a key given here stops an SDK from looking for one of its own.
 */
export const SDK_OPTIONS = { apiKey: 'unused', maxRetries: 0, timeout: 2 ** 31 - 1, logLevel: 'off' } as const;

export function cutOff({ maxOutputTokens }: Endpoint): Fault {
  const reason = `The answer was cut off before its end. Raise "max_output_tokens" (now ${maxOutputTokens}).`;
  return { kind: 'cut-off', reason };
}

export function refused(why: string | null | undefined): Fault {
  return { kind: 'refused', reason: why ? `The model refused to answer: ${why}` : 'The model refused to answer.' };
}

export function endedEarly(why: unknown): Fault {
  return { kind: 'unreadable', reason: `The answer did not end normally (${String(why ?? 'no reason given')}).` };
}

export function count(tokens: unknown): number {
  return typeof tokens === 'number' && tokens > 0 ? tokens : 0;
}

/** The SDKs resolve to whatever came with a 200: a gateway's HTML page, or an error that struck mid-answer. */
export function rejectErrorBody(body: unknown): void {
  if (typeof body !== 'object' || body === null) throw notThisApi();
  if (!('error' in body) || !body.error) return;
  const { message, code } = body.error as { message?: unknown; code?: unknown };
  const text = typeof message === 'string' ? message : JSON.stringify(body.error);
  throw new ServiceError(text, typeof code === 'number' ? code : undefined);
}

export function notThisApi(): ServiceError {
  return new ServiceError('The reply is not in the form of this API. Check "base_url".', 200);
}

const BOUNDS = new Set(['minimum', 'maximum', 'minLength', 'maxLength', 'minItems', 'maxItems']);

/** Hosted services reject some bounds in a schema, while Ollama needs them to keep a small model from rambling. */
export function withoutBounds(schema: JsonSchema): Record<string, unknown> {
  const json = JSON.stringify(schema, (key, value: unknown) =>
    BOUNDS.has(key) && typeof value === 'number' ? undefined : value,
  );
  return JSON.parse(json) as Record<string, unknown>;
}
