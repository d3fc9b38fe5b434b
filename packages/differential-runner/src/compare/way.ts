/**
 * The way in which two outcomes differ. It is a part of a difference's id, so it holds nothing that follows from one
 * input's data, and is coarse enough for any search to meet the same few ways.
 */
import { hasTag, type Result, type Snapshot, statusOf } from '@confidence-scorer/executor-api';
import type { Difference, ValueDifference } from './difference.js';
import { crashed } from './endings.js';

export interface Way {
  readonly key: string;
  /** "threw, now returns" */
  readonly words: string;
  /** What worked now ends in a type error or not at all, throws, or is turned down. Or what was turned down now passes. */
  readonly turn?: 'breaks' | 'throws' | 'refuses' | 'admits';
  /** It shows in what the call itself returns or throws, or only in what is done afterwards. */
  readonly isOfResult?: boolean;
  readonly isIndirect?: boolean;
}

const told = (words: string, turn?: Way['turn']): Way => ({ key: words, words, turn });

const ANOTHER_RESULT = told('gives another result');

/** In words that are true of all the ways, which have its key. */
export function summedUp(way: Way, all: readonly (Way | undefined)[]): Way {
  const isUniform = all.every((other) => other?.key !== way.key || other.words === way.words);
  return isUniform || way.key !== ANOTHER_RESULT.key ? way : { ...way, words: ANOTHER_RESULT.words };
}

export const newlyFails = (way: Way | undefined): boolean => way?.turn === 'breaks' || way?.turn === 'throws';

/** Alike for the ways in which a caller may pass on one difference. A crash is only ever passed on as it is. */
export function failureOf(way: Way): string {
  return way.turn === 'breaks' ? way.key.replace(/^afterwards /, '') : String(newlyFails(way));
}

/** Whether what differs in `way` may be no more than an echo of what is `known`. */
export function accountsFor(known: Way, way: Way): boolean {
  return way.turn === 'breaks' ? failureOf(known) === failureOf(way) : !newlyFails(way) || newlyFails(known);
}

/** The one that says most. */
export function leadAmong(differences: readonly Difference[]): Difference | undefined {
  return differences.reduce((best, one) => (rankOf(one) < rankOf(best ?? one) ? one : best), differences[0]);
}

function rankOf(difference: Difference): number {
  if (!('area' in difference)) return 2;
  if (difference.area === 'result') return Number(difference.kind !== 'ending');
  return difference.area === 'argument' ? 3 : difference.kind === 'ending' ? 4 : 5;
}

export function wayAmong(differences: readonly Difference[]): Way | undefined {
  const lead = leadAmong(differences);
  return lead && wayOf(lead);
}

export function wayOf(difference: Difference): Way {
  if (!('area' in difference)) {
    const { kind, name, base, head } = difference;
    const what =
      kind === 'call' ? `a call of \`${name}\`` : name.startsWith('file ') ? 'a write to a file' : `a ${name}`;
    return told(`${what} is ${!head ? 'dropped' : !base ? 'added' : 'altered'}`, head ? undefined : 'refuses');
  }
  if (difference.kind === 'ending') {
    const way = ofEndings(difference.base, difference.head);
    if (difference.area === 'result') return { ...way, isOfResult: true };
    const key = `afterwards ${newlyFails(way) ? way.key : ''}`;
    return { ...way, key, words: `a later call ${way.words}`, isIndirect: true };
  }
  const { area, aspect } = difference;
  if (aspect?.of === 'sharing') return told('the result is no longer a deep copy');
  if (area === 'result' && aspect?.of === 'error') return told('throws with other data');
  if (area === 'result' && !aspect) return { ...ofValues(difference), isOfResult: true };
  if (area === 'argument') return told('leaves an argument in another state');
  return { key: 'afterwards ', words: 'later calls see another state', isIndirect: true };
}

function ofEndings(base: Result, head: Result): Way {
  const old = { returned: 'returned', threw: 'threw', exited: 'exited', hung: 'never ended', unbuilt: 'failed' }[
    base.kind
  ];
  const worked = base.kind === 'returned';
  switch (head.kind) {
    case 'threw': {
      const name = hasTag(head.error, 'error') ? head.error.classes[0] : 'a value';
      return told(
        `${old}, now throws ${name}`,
        !worked ? undefined : crashed(head) || head.lookup ? 'breaks' : 'throws',
      );
    }
    case 'returned':
      return worked
        ? told(`${head.promise ? 'now' : 'no longer'} has to be awaited`)
        : told(`${old}, now returns`, 'admits');
    case 'exited':
      return told(`${old}, now exits with code ${head.code}`, worked ? 'throws' : undefined);
    default:
      return told(`${old}, now never ends`, 'breaks');
  }
}

function ofValues({ whole: [base, head] }: ValueDifference): Way {
  const [old, now] = [statusOf(base), statusOf(head)];
  if (old && now && old !== now)
    return told(`answered ${old}, now ${now}`, old < 400 && now >= 400 ? 'refuses' : undefined);
  if (typeof base === 'boolean' && typeof head === 'boolean')
    return told(`was ${base}, now ${head}`, base ? 'refuses' : 'admits');
  if (isNothing(base) !== isNothing(head))
    return isNothing(head) ? told('gave a value, now nothing', 'refuses') : told('gave nothing, now a value');
  const [before, after] = [lengthOf(base), lengthOf(head)];
  if (before === undefined || after === undefined || before === after) return ANOTHER_RESULT;
  // A new rule for a filter gives more on one input and fewer on the next.
  return { ...ANOTHER_RESULT, words: `gives ${after > before ? 'more' : 'fewer'} items` };
}

const isNothing = (value: Snapshot): boolean => value === null || hasTag(value, 'undefined');

function lengthOf(value: Snapshot): number | undefined {
  if (Array.isArray(value)) return value.length;
  return hasTag(value, 'iterator') || hasTag(value, 'set') ? value.items.length : undefined;
}
