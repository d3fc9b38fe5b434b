import type { Endpoint, Environment } from '../providers/endpoint.js';
import { loadProvider } from '../providers/load.js';
import type { Fault } from '../providers/provider.js';
import type { Connection } from './connection.js';
import { sumUsage, type Question, type Reply, type Usage } from './question.js';
import { readAnswer } from './read-answer.js';
import { describeFailure, withRetries } from './retry.js';

const LONGEST_TIMER_MS = 2 ** 31 - 1;
const LONGEST_REASON = 400;

export interface ExchangeOptions {
  readonly env: Environment;
  readonly timeoutSeconds: number;
  /** Ends the exchange with a `timeout` fault. */
  readonly stop: AbortSignal;
  /** Applied to all that comes back, since services quote a wrong key in their errors. */
  readonly redact: (text: string) => string;
}

/** Puts one question to one model, and once more after a bad answer. Every failure is a `Reply`. */
export async function exchange<T>(
  endpoint: Endpoint,
  question: Question<T>,
  options: ExchangeOptions,
): Promise<Reply<T>> {
  const { env, timeoutSeconds, stop, redact } = options;
  const [complete, { connect }] = await Promise.all([loadProvider(endpoint.provider), import('./connection.js')]);
  const started = Date.now();
  const allowed = Math.min(Math.ceil(timeoutSeconds * 1000), LONGEST_TIMER_MS);
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), allowed);
  const signal = AbortSignal.any([stop, timeout.signal]);

  const spent: Partial<Usage>[] = [];
  let text = '';
  const usage = () => sumUsage([...spent, { milliseconds: Date.now() - started }]);
  const failed = ({ kind, reason }: Fault): Reply<T> => {
    const fault = { kind, reason: redact(reason).replace(/\s+/g, ' ').slice(0, LONGEST_REASON) };
    return { ok: false, fault, text, usage: usage() };
  };

  async function ask(prompt: string, { fetch }: Connection): Promise<Reply<T>> {
    const attempt = () => {
      signal.throwIfAborted();
      spent.push({ requests: 1 });
      return complete({ ...question, endpoint, prompt, fetch });
    };
    const completion = await withRetries(attempt, signal, started + allowed);
    spent.push(completion);
    text = redact(completion.text);
    if (completion.fault) return failed(completion.fault);
    const reading = readAnswer(text, question.read);
    if ('value' in reading) return { ok: true, value: reading.value, text, usage: usage() };
    return failed({ kind: 'unreadable', reason: `The answer could not be read: ${reading.problem}.` });
  }

  let connection: Connection | undefined;
  try {
    connection = connect(endpoint, env, signal);
    const first = await ask(question.prompt, connection);
    if (first.ok || !['unreadable', 'cut-off'].includes(first.fault.kind)) return first;
    // At temperature 0 the same prompt would get the same answer.
    const complaint = first.fault.kind === 'cut-off' ? 'It was too long.' : first.fault.reason;
    const reminder = `An earlier answer to this was discarded. ${complaint} Reply with one short JSON object and nothing else.`;
    return await ask(`${question.prompt}\n\n${reminder}`, connection);
  } catch (error) {
    if (!signal.aborted) return failed({ kind: 'service', reason: describeFailure(error, endpoint) });
    const reason = stop.aborted
      ? "The run's time ran out before the answer came."
      : `No answer came within ${timeoutSeconds} seconds. Raise limits.ai_timeout_seconds.`;
    return failed({ kind: 'timeout', reason });
  } finally {
    clearTimeout(timer);
    await connection?.close();
  }
}
