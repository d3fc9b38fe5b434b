/** Rows that no `ORDER BY` orders may come in any order, so a difference that rests on theirs accuses nobody. */
import { isTagged, type Outcome, type Snapshot } from '@confidence-scorer/executor-api';
import { factsOf, type Input } from '@confidence-scorer/input-generation';
import { type Difference, kindOfPart } from '../compare/difference.js';
import type { Domain } from '../compare/findings.js';
import { compareOutcomes } from '../compare/outcomes.js';
import { judge, type Judgement } from '../doubts/judge.js';
import type { Trial } from '../sessions/session-pair.js';

/** The input with its rows the other way round, if that can matter. */
export function withRowsReversed({ input, base }: Trial): Input | undefined {
  const { database } = input;
  if (!base.database || !database?.tables.some(({ rows }) => rows.length > 1)) return undefined;
  return { ...input, database: { ...database, reversed: !database.reversed } };
}

const inOrder = <T>(items: readonly T[]): T[] =>
  items
    .map((item) => [JSON.stringify(item), item] as const)
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([, item]) => item);

/** With every list sorted. `count` takes the length of each. */
function sorted(value: Snapshot, count: (length: number) => void): Snapshot {
  if (typeof value !== 'object' || value === null) return value;
  const list = (items: readonly Snapshot[]): Snapshot[] => (
    count(items.length),
    items.map((item) => sorted(item, count))
  );
  if (!isTagged(value)) return inOrder(list(value));
  if (value.$ === 'tuple') return { ...value, items: list(value.items) };
  if (value.$ === 'iterator' || value.$ === 'set') return { ...value, items: inOrder(list(value.items)) };
  if (value.$ === 'map') return { ...value, entries: value.entries.map(([key, item]) => [key, sorted(item, count)]) };
  if (value.$ !== 'object' && value.$ !== 'instance') return value;
  const entries = value.entries.map(([key, item]) => [key, sorted(item, count)] as const);
  return 'content' in value && value.content
    ? { ...value, entries, content: sorted(value.content, count) }
    : { ...value, entries };
}

function unordered(outcome: Outcome): { outcome: Outcome; items: number } {
  const { result } = outcome;
  let items = 0;
  if (result.kind !== 'returned') return { outcome, items };
  const value = sorted(result.value, (length) => (items += length));
  return { outcome: { ...outcome, result: { ...result, value } }, items };
}

/** What is left of the differences, if not all. `reversed` is the same input with its rows the other way round. */
export function apartFromRowOrder(
  { trial, differences }: { readonly trial: Trial; readonly differences: readonly Difference[] },
  reversed: Trial,
  domain: Domain,
): Judgement | undefined {
  // Fresh ids move too, and must hide no other part.
  const moving = new Set(compareOutcomes(trial.base, reversed.base, domain).differences.map(kindOfPart));
  const steady = differences.filter((difference) => !moving.has(kindOfPart(difference)));
  const follows = steady.length < differences.length;
  const isScrambled = trial.base.database?.queries.some(({ sql, rows }) => rows > 1 && factsOf(sql).scrambles);
  if (!follows && !isScrambled) return undefined;
  const [base, head] = [unordered(trial.base), unordered(trial.head)];
  const inAnyOrder = judge({ base: base.outcome, head: head.outcome }, domain);
  if (inAnyOrder.differences.length === 0) return inAnyOrder;
  if (steady.length > 0) return follows ? { differences: steady, notices: [] } : undefined;
  const isAlike = (one: Outcome): boolean => compareOutcomes(reversed.base, one, domain).differences.length === 0;
  const givesOtherRows = base.items !== head.items && !isAlike(trial.head) && !isAlike(reversed.head);
  return givesOtherRows ? undefined : { dismissal: 'row-order', differences: [], notices: [] };
}
