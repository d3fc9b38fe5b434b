import pLimit from 'p-limit';
import { SERVICES } from '../providers/catalog.js';
import { readVariable, resolveEndpoint, type Environment, type ProviderSettings } from '../providers/endpoint.js';
import { openCache, type Cache, type CacheOptions } from './cache.js';
import { createSigner } from './cache-secret.js';
import { exchange } from './exchange.js';
import { sumUsage, type Question, type Reply } from './question.js';
import { readAnswer } from './read-answer.js';
import { redactKeys, redactTokens } from './redact.js';

export interface ModelClientOptions {
  /** Where keys, addresses and proxies are read from. */
  readonly env: Environment;
  /** Without it nothing is read from or written to disk. */
  readonly cache?: CacheOptions;
  /** How many questions are under way at once; 4 by default. */
  readonly maxParallel?: number;
  /** For one question, its retries included and its time in the queue not; 900 by default. */
  readonly timeoutSeconds?: number;
  /** Ends the questions that are still open with a `timeout` fault. */
  readonly deadline?: AbortSignal;
  /** Rejects the questions that are still open. */
  readonly signal?: AbortSignal;
  readonly logger?: { debug(details: object, message: string): void };
  /** `total` grows as questions are asked. */
  readonly onProgress?: (progress: { readonly done: number; readonly total: number }) => void;
}

export interface ModelClient {
  /** Rejects only when `signal` aborts: whatever goes wrong with a provider is a `fault` of the reply. */
  ask<T>(provider: ProviderSettings, question: Question<T>): Promise<Reply<T>>;
  /** Trouble so far that cost no answer, such as a cache that cannot be written. */
  notes(): string[];
}

export function createModelClient(options: ModelClientOptions): ModelClient {
  const { env, maxParallel = 4, timeoutSeconds = 900, signal, deadline, logger, onProgress } = options;
  const limit = pLimit(maxParallel);
  const stop = AbortSignal.any([signal, deadline].filter((one) => one !== undefined));
  const progress = { done: 0, total: 0 };
  const keyVariables = new Set(Object.values(SERVICES).map((service) => service.keyVariable));
  const redact = (text: string) =>
    redactKeys(
      text,
      [...keyVariables].flatMap((name) => readVariable(env, name) ?? []),
    );

  let opening: Promise<Cache | undefined> | undefined;
  const secretFor = options.cache && createSigner(options.cache, env);
  let cacheTrouble: string | undefined;
  const noteCacheTrouble = (error: Error) => void (cacheTrouble ??= `Model answers are not cached: ${error.message}`);

  async function answer<T>(settings: ProviderSettings, asked: Question<T>): Promise<Reply<T>> {
    const endpoint = resolveEndpoint(settings, env);
    if ('problem' in endpoint) {
      return { ok: false, fault: { kind: 'unconfigured', reason: endpoint.problem }, text: '', usage: sumUsage([]) };
    }
    keyVariables.add(endpoint.keyVariable);
    const question = {
      ...asked,
      instructions: `${asked.instructions}\n\nReply with one JSON object of this schema:\n${JSON.stringify(asked.schema)}`,
      prompt: redactTokens(redact(asked.prompt)),
    };
    const request = [endpoint, question.name, question.instructions, question.prompt];
    const secret = (await secretFor?.(endpoint).catch(noteCacheTrouble)) ?? '';
    const cache =
      options.cache && secret ? await (opening ??= openCache(options.cache, env).catch(noteCacheTrouble)) : undefined;

    const text = (await cache?.get(request, secret)) ?? '';
    const stored = readAnswer(text, question.read);
    if ('value' in stored) return { ok: true, value: stored.value, text, usage: sumUsage([{ cacheHits: 1 }]) };

    const reply = await exchange(endpoint, question, { env, timeoutSeconds, stop, redact });
    if (reply.ok) await cache?.set(request, secret, reply.text).catch(noteCacheTrouble);
    return reply;
  }

  return {
    async ask(settings, question) {
      progress.total++;
      const reply = await limit(() => answer(settings, question));
      signal?.throwIfAborted();
      const fault = reply.ok ? undefined : reply.fault;
      logger?.debug({ provider: settings.provider, question: question.name, ...reply.usage, fault }, 'asked a model');
      progress.done++;
      onProgress?.({ ...progress });
      return reply;
    },
    notes: () => (cacheTrouble ? [cacheTrouble] : []),
  };
}
