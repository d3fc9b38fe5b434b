import type { Language } from '@confidence-scorer/input-generation';
import type { Effect, Outcome, Snapshot, StandInCall } from '../protocol/outcome.js';
import type { Difference, Notice } from './difference.js';
import { contrast, sameValue, unmatched } from './equality.js';

/** How the versions' dealings with stand-ins and the outside world compare. */
export interface Interactions {
  readonly differences: readonly Difference[];
  readonly notices: readonly Notice[];
  /** A read threw on one side that the other never made: all that follows is only "how often a read is called". */
  readonly unevenThrow: boolean;
}

const NONE: Interactions = { differences: [], notices: [], unevenThrow: false };

export function compareInteractions(base: Outcome, head: Outcome, language: Language): Interactions {
  if (!base.calls && !head.calls && !base.effects && !head.effects) return NONE;
  const [old, now] = sortCalls(base.calls ?? [], head.calls ?? []);
  const sameCall = (a: StandInCall, b: StandInCall): boolean =>
    a.name === b.name && sameValue(a.args, b.args, language);
  const sameEffect = (a: Effect, b: Effect): boolean =>
    a.kind === b.kind && sameValue(asValue(a), asValue(b), language);
  const differs = (a: StandInCall[], b: StandInCall[]): boolean => unmatched(a, b, sameCall).flat().length > 0;

  const calls = pairUp(unmatched(old.effect, now.effect, sameCall), ({ name }) => name);
  const effects = pairUp(unmatched(base.effects ?? [], head.effects ?? [], sameEffect), nameOf);
  const differences: Difference[] = [
    ...calls.flatMap((pair) => byPart({ kind: 'call', ...pair }, pair.base?.args, pair.head?.args, language)),
    ...effects.flatMap((pair) => {
      const [before, after] = [pair.base, pair.head].map((effect) => effect && asValue(effect));
      return byPart({ kind: 'effect', ...pair }, before, after, language);
    }),
  ];

  const notices: Notice[] = [];
  if (differs(old.log, now.log)) notices.push('output');
  if (differs(old.read, now.read)) notices.push('reads');
  if (calls.length === 0 && old.effect.some(({ name }, index) => name !== now.effect[index]?.name)) {
    notices.push('effect-order');
  }

  const threwAlone = (own: StandInCall[], other: StandInCall[]): boolean =>
    own.some((call) => call.threw && !other.some((twin) => sameCall(call, twin)));
  return {
    differences,
    notices,
    unevenThrow: threwAlone(old.read, now.read) || threwAlone(now.read, old.read),
  };
}

type SortedCalls = Record<StandInCall['role'], StandInCall[]>;

/** A read whose result the base ignores is made for its effect; so is a new one whose result the head ignores. */
function sortCalls(base: readonly StandInCall[], head: readonly StandInCall[]): [SortedCalls, SortedCalls] {
  const known = new Set(base.map(({ name }) => name));
  const ignoring = [...base, ...head.filter(({ name }) => !known.has(name))].filter(({ ignored }) => ignored);
  const effectNames = new Set(ignoring.map(({ name }) => name));
  const sort = (calls: readonly StandInCall[]): SortedCalls => {
    const sorted: SortedCalls = { effect: [], read: [], log: [] };
    for (const call of calls)
      sorted[call.role === 'read' && effectNames.has(call.name) ? 'effect' : call.role].push(call);
    return sorted;
  };
  return [sort(base), sort(head)];
}

/** A dropped and an added one of the same name are one that was altered. */
function pairUp<T>([dropped, added]: [T[], T[]], name: (item: T) => string): { name: string; base?: T; head?: T }[] {
  const pairs = dropped.map((base) => {
    const index = added.findIndex((head) => name(head) === name(base));
    return { name: name(base), base, head: index === -1 ? undefined : added.splice(index, 1)[0] };
  });
  return [...pairs, ...added.map((head) => ({ name: name(head), head }))];
}

/** An altered effect is one difference for each part of it, so that a part that moves hides none that holds still. */
function byPart(
  difference: Extract<Difference, { kind: 'call' | 'effect' }>,
  base: Snapshot | undefined,
  head: Snapshot | undefined,
  language: Language,
): Difference[] {
  if (base === undefined || head === undefined) return [difference];
  return contrast(base, head, language).mismatches.map((at) => ({ ...difference, at }));
}

function nameOf(effect: Effect): string {
  return effect.kind === 'file' ? `file ${effect.path}` : effect.kind;
}

function asValue(effect: Effect): Snapshot {
  switch (effect.kind) {
    case 'file':
      return [effect.path, effect.content];
    case 'request':
      return [effect.method, effect.url, { $: 'object', entries: effect.headers }, effect.body];
    case 'subprocess':
      return effect.command;
    case 'refused':
      return effect.what;
  }
}
