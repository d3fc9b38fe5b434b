import { setTimeout as sleep } from 'node:timers/promises';
import type { Endpoint } from '../providers/endpoint.js';

const RETRIES = 2;
const FIRST_WAIT_MS = 500;
/** Nothing listens at the address, and a second later that will still be so. */
const UNREACHABLE = ['ECONNREFUSED', 'ENOTFOUND'];

/** What the SDKs' errors, undici's and our own have in common. */
interface Failure {
  readonly message?: string;
  readonly status?: number;
  readonly headers?: Headers;
  readonly code?: unknown;
  readonly cause?: Failure;
}

/** Retries what may pass, after the wait that the service asks for. The SDKs' own waits cannot be aborted. */
export async function withRetries<T>(attempt: () => Promise<T>, signal: AbortSignal, endsAt: number): Promise<T> {
  for (let retry = 0; ; retry++) {
    try {
      return await attempt();
    } catch (error) {
      const failure = error as Failure;
      const wait = requestedWait(failure.headers) ?? FIRST_WAIT_MS * 2 ** retry * (1 - Math.random() / 4);
      if (retry === RETRIES || !mayPass(failure) || Date.now() + wait >= endsAt) throw error;
      await sleep(wait, undefined, { signal });
    }
  }
}

function mayPass(failure: Failure): boolean {
  const { status } = failure;
  return status === undefined ? !isUnreachable(failure) : status >= 500 || [408, 409, 429].includes(status);
}

function requestedWait(headers: Headers | undefined): number | undefined {
  const after = headers?.get('retry-after') ?? '';
  const waits = [
    parseFloat(headers?.get('retry-after-ms') ?? ''),
    parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

const rootCause = (failure: Failure): Failure => (failure.cause ? rootCause(failure.cause) : failure);
const isUnreachable = (failure: Failure): boolean => UNREACHABLE.includes(String(rootCause(failure).code));

/** The remedy comes first, as a service's own message can be a whole page and is cut. */
export function describeFailure(error: unknown, { provider, model, baseUrl, keyVariable }: Endpoint): string {
  const failure = error as Failure;
  const { message, code } = rootCause(failure);
  const detail = message || String(code);
  if (isUnreachable(failure)) {
    const remedy = provider === 'ollama' ? 'Start it with "ollama serve", or set "base_url"' : 'Check "base_url"';
    return `Cannot reach ${new URL(baseUrl).origin}. ${remedy}: ${detail}`;
  }
  switch (failure.status) {
    case 401:
    case 403:
      return `Access was denied. ${keyVariable ? `Check ${keyVariable}` : 'Set "api_key_env"'}: ${detail}`;
    case 404:
      return `Not found. ${provider === 'ollama' ? `Run "ollama pull ${model}"` : 'Check "model" and "base_url"'}: ${detail}`;
    case 429:
      return `The rate limit or quota was reached. Try later, or lower limits.max_parallel_ai_calls: ${detail}`;
    default:
      return `The request failed: ${detail}`;
  }
}
