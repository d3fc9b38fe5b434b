import { setMaxListeners } from 'node:events';
import type { Environment, Question } from '@confidence-scorer/ai-checks';
import { UsageError } from '@confidence-scorer/pipeline';
import pLimit from 'p-limit';
import { groupBy, mean, sum } from '../collections.js';
import { createDriver, type Driver } from '../engines/driver.js';
import type { Engine } from '../engines/engine.js';
import { faultWarnings, type Warning } from '../metrics/faults.js';
import { keyOf, openJournal, readShelf, type Entry, type Journal, type Shelf } from '../store/journal.js';
import { fingerprint } from './question.js';

export interface AskProgress {
  /** Answers from earlier runs count. */
  readonly done: number;
  readonly total: number;
  readonly faults: number;
  /** Absent before the first answer. */
  readonly secondsLeft?: number;
}

export interface AskOptions {
  /** The bench's folder. */
  readonly dir: string;
  readonly engines: readonly Engine[];
  /** Where keys are read from, and what a command gets. */
  readonly env: Environment;
  /** How often each question is put to each engine. */
  readonly repeats?: number;
  /** Questions under way at once: 4 by default, or 1 with Ollama, whose queue would count as thinking time. */
  readonly concurrency?: number;
  /** For one question; 1,800 by default. No other time limit applies. */
  readonly timeoutSeconds?: number;
  /** Asks again where an earlier run had a fault. */
  readonly retryFaults?: boolean;
  /** Rejects the run. The answers that have come are kept. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: AskProgress) => void;
}

export interface Asked {
  readonly asked: number;
  /** Found in the journal, and not asked again. */
  readonly kept: number;
  /** Among both. */
  readonly faults: number;
  readonly warnings: readonly Warning[];
}

interface Task {
  readonly engine: Engine;
  readonly journal: Journal;
  readonly key: Pick<Entry, 'item' | 'repeat' | 'question'>;
  readonly index: number;
  ask(): ReturnType<Driver>;
  outcome?: Pick<Entry, 'milliseconds' | 'fault'>;
}

/** Puts each question to each engine, unless its journal has the answer. */
export async function askAll(
  shelf: Shelf,
  questions: ReadonlyMap<string, Question<unknown>>,
  options: AskOptions & { readonly repeats: number },
): Promise<Asked> {
  const { dir, engines, env, timeoutSeconds = 1800, onProgress } = options;
  const { concurrency = engines.some(({ provider }) => provider === 'ollama') ? 1 : 4 } = options;
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...(options.signal ? [options.signal] : [])]);
  setMaxListeners(0, signal);

  const drivers = new Map(
    distinct(engines).map((engine) => [engine, createDriver(engine, { env, timeoutSeconds, signal })]),
  );
  const tasks: Task[] = [];
  for (const [engine, driver] of drivers) {
    const journal = await openJournal(dir, shelf, engine);
    const stored = new Map(journal.entries.map((entry) => [keyOf(entry), entry]));
    for (let repeat = 1; repeat <= options.repeats; repeat++) {
      for (const [index, [item, question]] of [...questions].entries()) {
        const key = { item, repeat, question: fingerprint(question) };
        const entry = stored.get(keyOf(key));
        const outcome = entry?.fault && options.retryFaults ? undefined : entry;
        tasks.push({ engine, journal, key, index, ask: () => driver(question), outcome });
      }
    }
  }
  // Engines take turns, so that a run which is cut short still compares them on the same cases.
  const open = tasks.filter(({ outcome }) => !outcome).sort((a, b) => a.key.repeat - b.key.repeat || a.index - b.index);

  const limit = pLimit(concurrency);
  onProgress?.(progressOf(tasks, concurrency));
  const runs = open.map((task) =>
    limit(async () => {
      signal.throwIfAborted();
      const said = await task.ask();
      task.journal.append({ ...task.key, ...said });
      task.outcome = said;
      onProgress?.(progressOf(tasks, concurrency));
    }).catch((error: unknown) => failure.abort(error)),
  );
  await Promise.all(runs);
  signal.throwIfAborted();

  const own = (await readShelf(dir, shelf)).filter(({ engine }) => engines.some(({ label }) => label === engine.label));
  const { faults } = progressOf(tasks, concurrency);
  return { asked: open.length, kept: tasks.length - open.length, faults, warnings: faultWarnings(own) };
}

function distinct(engines: readonly Engine[]): readonly Engine[] {
  if (engines.length === 0)
    throw new UsageError('No engine is named. Give --engine provider:model, or --engines FILE.');
  for (const [label, same] of groupBy(engines, (engine) => engine.label)) {
    if (same.length > 1) throw new UsageError(`Two engines are called "${label}". Give each a label of its own.`);
  }
  return engines;
}

/** Engines differ a hundredfold in speed, so each one's open questions go by its own pace. */
function progressOf(tasks: readonly Task[], concurrency: number): AskProgress {
  const paceOf = (some: typeof tasks) =>
    mean(
      some.flatMap(({ outcome }) => outcome ?? []),
      ({ milliseconds }) => milliseconds / 1000,
    );
  const [done, total, usual] = [sum(tasks, ({ outcome }) => !!outcome), tasks.length, paceOf(tasks)];
  const progress = { done, total, faults: sum(tasks, ({ outcome }) => !!outcome?.fault) };
  if (usual === null) return progress;
  const byEngine = [...groupBy(tasks, ({ engine }) => engine).values()];
  const work = sum(byEngine, (own) => sum(own, ({ outcome }) => !outcome) * (paceOf(own) ?? usual));
  return { ...progress, secondsLeft: work / Math.max(1, Math.min(concurrency, total - done)) };
}
