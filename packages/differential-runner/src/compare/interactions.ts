import {
  commandValue,
  type Dialect,
  type Effect,
  type Fields,
  HAS_OWN,
  LOOKS_AT,
  type Outcome,
  type Snapshot,
  type StandInCall,
} from '@confidence-scorer/executor-api';
import { underBaseNames } from './aliases.js';
import type { Difference, Notice } from './difference.js';
import { contrast, sameValue, unmatched } from './equality.js';
import { effectsThatCount, missingTarget } from './removals.js';

/** How the versions' dealings with stand-ins and the outside world compare. */
export interface Interactions {
  readonly differences: readonly Difference[];
  readonly notices: readonly Notice[];
  /** A read threw on one side that the other never made: all that follows is only "how often a read is called". */
  readonly unevenThrow: boolean;
}

const NONE: Interactions = { differences: [], notices: [], unevenThrow: false };

export function compareInteractions(base: Outcome, head: Outcome, dialect: Dialect): Interactions {
  if (!base.calls && !head.calls && !base.effects && !head.effects) return NONE;
  const aliased = underBaseNames(head.calls ?? [], base.calls ?? []);
  const [old, now] = sortCalls(base.calls ?? [], aliased.calls);
  const sameCall = (a: StandInCall, b: StandInCall): boolean => a.name === b.name && sameValue(a.args, b.args, dialect);
  const sameEffect = (a: Effect, b: Effect): boolean => a.kind === b.kind && sameValue(asValue(a), asValue(b), dialect);
  const differs = (a: StandInCall[], b: StandInCall[]): boolean => unmatched(a, b, sameCall).flat().length > 0;

  const calls = pairUp(unmatched(old.effect, now.effect, sameCall), ({ name }) => name);
  const [oldEffects, newEffects] = [effectsThatCount(base, head), effectsThatCount(head, base)];
  const effects = pairUp(unmatched(oldEffects, newEffects, sameEffect), nameOf);
  const differences: Difference[] = [
    ...calls.flatMap((pair) => byPart({ kind: 'call', ...pair }, pair.base?.args, pair.head?.args, dialect)),
    ...effects.flatMap((pair) => {
      const [before, after] = [pair.base, pair.head].map((effect) => effect && asValue(effect));
      return byPart({ kind: 'effect', ...pair }, before, after, dialect);
    }),
  ];

  const notices: Notice[] = [];
  if (differs(old.log, now.log)) notices.push('output');
  if (differs(old.read, now.read)) notices.push('reads');
  const callsMoved = calls.length === 0 && old.effect.some(({ name }, index) => name !== now.effect[index]?.name);
  const [oldOrder = [], newOrder = []] = [oldEffects, newEffects].map((all) =>
    all.filter(({ kind }) => kind !== 'file'),
  );
  const effectsMoved = effects.length === 0 && oldOrder.some((one, index) => !sameEffect(one, newOrder[index] ?? one));
  if (callsMoved || effectsMoved) notices.push('effect-order');

  const threwAlone = (own: StandInCall[], other: StandInCall[]): boolean => {
    const thrown = own.filter(({ threw }) => threw);
    // In a sequence the other version may make that read too, but in another step, so each needs a twin of its own.
    if (base.later?.length) return unmatched(thrown, other, sameCall)[0].length > 0;
    return thrown.some((call) => !other.some((twin) => sameCall(call, twin)));
  };
  return {
    differences,
    notices,
    unevenThrow: aliased.threwUnderOneName || threwAlone(old.read, now.read) || threwAlone(now.read, old.read),
  };
}

type SortedCalls = Record<Exclude<StandInCall['role'], 'link'>, StandInCall[]>;

/** A read whose result the base ignores is made for its effect; so is a new one whose result the head ignores. */
function sortCalls(base: readonly StandInCall[], head: readonly StandInCall[]): [SortedCalls, SortedCalls] {
  const known = new Set(base.map(({ name }) => name));
  const ignoring = [...base, ...head.filter(({ name }) => !known.has(name))].filter(({ ignored }) => ignored);
  const effectNames = new Set(ignoring.map(({ name }) => name));
  const sort = (calls: readonly StandInCall[]): SortedCalls => {
    const sorted: SortedCalls = { effect: [], read: [], log: [] };
    const links = new Set<string>();
    const isNewLink = ({ name, args }: StandInCall): boolean =>
      links.size < links.add(JSON.stringify([name, args])).size;
    for (const call of calls.filter(({ name }) => name !== LOOKS_AT && name !== HAS_OWN)) {
      const role = call.role !== 'link' ? call.role : isNewLink(call) || call.ignored ? 'effect' : 'read';
      sorted[role === 'read' && effectNames.has(call.name) ? 'effect' : role].push(call);
    }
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
  dialect: Dialect,
): Difference[] {
  if (base === undefined || head === undefined) return [difference];
  return contrast(base, head, dialect).mismatches.map((at) => ({ ...difference, at }));
}

function nameOf(effect: Effect): string {
  if (missingTarget(effect) !== undefined) return 'removal';
  return effect.kind === 'file' ? `file ${effect.path}` : effect.kind;
}

/** Each effect is compared with many. */
const values = new WeakMap<Effect, Snapshot>();

function asValue(effect: Effect): Snapshot {
  const value = values.get(effect) ?? valueOf(effect);
  values.set(effect, value);
  return value;
}

function valueOf(effect: Effect): Snapshot {
  switch (effect.kind) {
    case 'file':
      return [effect.path, effect.content];
    case 'request':
      return [effect.method, effect.url, { $: 'object', entries: joinRepeats(effect.headers) }, effect.body];
    case 'subprocess':
      return commandValue(effect.command);
    case 'row':
      return effect.row;
    case 'refused':
      return effect.what;
  }
}

/** A header that is sent twice means the same as one with both values. */
function joinRepeats(headers: Fields): Fields {
  const joined = new Map<string, Snapshot>();
  for (const [name, value] of headers) {
    const earlier = joined.get(name);
    joined.set(name, typeof earlier === 'string' && typeof value === 'string' ? `${earlier}, ${value}` : value);
  }
  return [...joined];
}
