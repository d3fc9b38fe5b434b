import { groupBy } from '../collections.js';
import type { Entry } from '../store/journal.js';

const MANY = 3;
const SAME_DURATION = 0.05;
/** Quicker failures are refusals, and all take about as long. */
const SHORTEST_LIMIT_MS = 1000;

/** `text` is the bench's own wording and follows the engine's name. */
export interface Warning {
  readonly engine: string;
  readonly text: string;
}

export interface FaultCount {
  readonly engine: string;
  readonly kind: string;
  readonly count: number;
  /** The reason of the first. */
  readonly example: string;
}

export function countFaults(entries: readonly Entry[]): FaultCount[] {
  const faults = entries.flatMap(({ engine, fault }) => (fault ? { engine: engine.label, ...fault } : []));
  const groups = [...groupBy(faults, ({ engine, kind }) => `${kind} ${engine}`).values()];
  return groups.map((group) => ({
    engine: group[0].engine,
    kind: group[0].kind,
    count: group.length,
    example: group[0].reason,
  }));
}

/** Failures that all take equally long are some time limit's doing, and would pass for a weak model. */
export function faultWarnings(entries: readonly Entry[]): Warning[] {
  // An answer that came whole and was unreadable took as long as any other answer.
  const broken = entries.filter(
    ({ fault, text }) => fault && (['timeout', 'service'].includes(fault.kind) || !text.trim()),
  );
  return [...groupBy(broken, ({ engine }) => engine.label)].flatMap(([engine, own]) => {
    const times = own.map(({ milliseconds }) => milliseconds).filter((time) => time >= SHORTEST_LIMIT_MS);
    const clusters = times.map((from) => times.filter((time) => time >= from && time <= from * (1 + SAME_DURATION)));
    const [largest = []] = clusters.sort((one, other) => other.length - one.length);
    if (largest.length < MANY) return [];
    const seconds = Math.round(Math.min(...largest) / 1000);
    const remedy = 'Look for a time limit (--timeout, a proxy, the server), then run again with --retry-faults.';
    return { engine, text: `failed ${largest.length} times after about ${seconds} s. ${remedy}` };
  });
}
