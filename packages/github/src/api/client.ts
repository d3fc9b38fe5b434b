import { setTimeout as pause } from 'node:timers/promises';
import { UsageError } from '@confidence-scorer/pipeline';
import { EnvHttpProxyAgent, fetch, type Dispatcher } from 'undici';
import type { z } from 'zod';
import { jobVariable, type Environment, type Host } from '../environment.js';

const TIMEOUT_MILLISECONDS = 30_000;
const ATTEMPTS = 3;
const LONGEST_WAIT_SECONDS = 60;

/** GitHub refused a request, or did not answer. */
export class ApiError extends UsageError {
  constructor(
    message: string,
    readonly kind: 'forbidden' | 'missing' | 'other',
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** For `catch`: gives undefined for one kind of refusal, and throws all else. */
export function except(kind: ApiError['kind']): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof ApiError && error.kind === kind) return undefined;
    throw error;
  };
}

interface Reply {
  readonly status: number;
  readonly headers: { get(name: string): string | null };
  readonly text: string;
}

/** The REST API, for the job's repository. A path that starts with a slash is from the API's root. */
export class Api {
  readonly #root: string;
  readonly #repository: string;
  readonly #token: string;
  readonly #signal: AbortSignal | undefined;

  constructor(
    token: string,
    { env, signal }: Host,
    private readonly dispatcher = proxyOf(env),
  ) {
    this.#root = jobVariable(env, 'GITHUB_API_URL').replace(/\/$/, '');
    this.#repository = jobVariable(env, 'GITHUB_REPOSITORY');
    this.#token = token.trim();
    this.#signal = signal;
    // fetch would quote such a token in its error.
    if (/[^!-~]/.test(this.#token)) throw new ApiError('The GitHub token holds a space or a line break.', 'other');
  }

  async get<Value>(path: string, shape: z.ZodType<Value>): Promise<Value> {
    return read(await this.#request('GET', this.#urlOf(path)), shape);
  }

  async write(method: 'POST' | 'PATCH', path: string, body: object): Promise<true> {
    await this.#request(method, this.#urlOf(path), JSON.stringify(body));
    return true;
  }

  async create<Value>(path: string, body: object, shape: z.ZodType<Value>): Promise<Value> {
    return read(await this.#request('POST', this.#urlOf(path), JSON.stringify(body)), shape);
  }

  /** The items of every page, fetched as they are asked for. */
  async *list<Item>(path: string, page: z.ZodType<Item[]>, query: Record<string, string> = {}): AsyncGenerator<Item> {
    let url: string | undefined = `${this.#urlOf(path)}?${new URLSearchParams({ ...query, per_page: '100' })}`;
    while (url !== undefined) {
      const reply = await this.#request('GET', url);
      yield* read(reply, page);
      url = /<([^>]+)>;\s*rel="next"/.exec(reply.headers.get('link') ?? '')?.[1];
      if (url !== undefined && !url.startsWith(`${this.#root}/`)) {
        throw new ApiError('The next page is not at GITHUB_API_URL, so the token is not sent there.', 'other');
      }
    }
  }

  #urlOf(path: string): string {
    return path.startsWith('/') ? `${this.#root}${path}` : `${this.#root}/repos/${this.#repository}/${path}`;
  }

  async #request(method: string, url: string, body?: string): Promise<Reply> {
    const request = `${method} ${new URL(url).pathname}`;
    for (let attempt = 1; ; attempt++) {
      const reply = await this.#send(method, url, body).catch((cause: Error) => {
        this.#signal?.throwIfAborted();
        const why = cause.cause instanceof Error ? cause.cause.message : cause.message;
        throw new ApiError(`GitHub did not answer ${request} (${why}). Run the job again.`, 'other', { cause });
      });
      if (reply.status < 300) return reply;
      // A POST that met a server fault may have gone through, and a second would double the comment.
      const mayRepeat = isRateLimit(reply) || (reply.status >= 500 && method !== 'POST');
      const seconds = Number(reply.headers.get('retry-after') ?? (isRateLimit(reply) ? Infinity : attempt));
      if (!mayRepeat || attempt === ATTEMPTS || !(seconds <= LONGEST_WAIT_SECONDS)) throw refusal(request, reply);
      await pause(seconds * 1000, undefined, { signal: this.#signal });
    }
  }

  async #send(method: string, url: string, body?: string): Promise<Reply> {
    const response = await fetch(url, {
      method,
      body,
      headers: {
        accept: 'application/vnd.github+json',
        'user-agent': 'confidence-score',
        ...(this.#token && { authorization: `Bearer ${this.#token}` }),
        ...(body && { 'content-type': 'application/json' }),
      },
      dispatcher: this.dispatcher,
      signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MILLISECONDS), ...(this.#signal ? [this.#signal] : [])]),
    });
    return { status: response.status, headers: response.headers, text: await response.text() };
  }
}

/** Self-hosted runners often reach GitHub only through a proxy, which fetch ignores. */
function proxyOf(env: Environment): Dispatcher {
  const setting = (name: string): string => env[name] ?? env[name.toUpperCase()] ?? '';
  const address = (name: string): string => setting(name).replace(/^(?!\w+:\/\/)(?=.)/, 'http://');
  const [httpProxy, httpsProxy] = [address('http_proxy'), address('https_proxy')];
  return new EnvHttpProxyAgent({ httpProxy, httpsProxy, noProxy: setting('no_proxy') });
}

function read<Value>({ text }: Reply, shape: z.ZodType<Value>): Value {
  try {
    return shape.parse(JSON.parse(text));
  } catch (cause) {
    throw new ApiError("The answer is not one of GitHub's. Check GITHUB_API_URL and any proxy.", 'other', { cause });
  }
}

function isRateLimit({ status, headers }: Reply): boolean {
  const isSpent = headers.get('retry-after') !== null || headers.get('x-ratelimit-remaining') === '0';
  return status === 429 || (status === 403 && isSpent);
}

function refusal(request: string, reply: Reply): ApiError {
  const answer = `GitHub answered ${request} with ${reply.status}`;
  if (isRateLimit(reply)) return new ApiError(`${answer}: the rate limit is spent. Run the job later.`, 'other');
  if (reply.status === 401) return new ApiError(`${answer}: the token is wrong or has expired.`, 'other');
  if (reply.status === 403) return new ApiError(`${answer}. Check the job's "permissions".`, 'forbidden');
  if (reply.status === 404) return new ApiError(`${answer}. Check that the token can see the repository.`, 'missing');
  return new ApiError(`${answer}. Run the job again.`, 'other');
}
