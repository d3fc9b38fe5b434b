import type { Input } from '@confidence-scorer/input-generation';
import {
  type Effect,
  keysOf,
  type Result,
  type Snapshot,
  snapshotsOfEffect,
  snapshotsOfResult,
  type StandInCall,
} from '@confidence-scorer/executor-api';
import type { Nuance } from './equality.js';
import type { Mismatch } from './mismatch.js';

/** Where in a trial a difference shows. `index` counts the arguments or the steps. */
export interface Place {
  readonly area: 'result' | 'argument' | 'onResult' | 'later' | 'state';
  readonly index: number;
}

/** What a difference between two values is about, where it is not simply the value at its place. */
export type Aspect =
  /** The data of what both versions throw. */
  | { readonly of: 'error' }
  | { readonly of: 'sharing' | 'aftermath' | 'given' | 'listeners' }
  | { readonly of: 'module'; readonly view: string };

export interface ValueDifference extends Place {
  readonly kind: 'value';
  readonly whole: readonly [Snapshot, Snapshot];
  readonly at: Mismatch;
  readonly aspect?: Aspect;
}

/** One part of an outcome in which the versions differ. */
export type Difference =
  /** They end in different ways. */
  | (Place & { readonly kind: 'ending'; readonly base: Result; readonly head: Result })
  | ValueDifference
  | Interaction<'call', StandInCall>
  | Interaction<'effect', Effect>;

/** Dropped where there is no `head`, added where there is no `base`, and otherwise altered `at` some part. */
interface Interaction<Kind, T> {
  readonly kind: Kind;
  readonly name: string;
  readonly base?: T;
  readonly head?: T;
  readonly at?: Mismatch;
}

export type Notice =
  Nuance | 'output' | 'reads' | 'effect-order' | 'shared-argument' | 'shared-result' | 'steps' | 'sql' | 'queries-grow';

/** Names the part, whatever it holds. */
export function partOf(difference: Difference): string {
  switch (difference.kind) {
    case 'ending':
      return `${difference.area} ${difference.index} ending`;
    case 'value':
      return `${difference.area} ${difference.index} ${viewOf(difference)}${difference.at.path}`;
    case 'call':
    case 'effect':
      return `${difference.kind} ${difference.name} ${difference.at?.path ?? ''}`;
  }
}

function viewOf({ aspect }: ValueDifference): string {
  return aspect?.of === 'module' ? aspect.view : '';
}

/** Names the part and what each version has there: equal for a difference that holds still. */
export function fingerprint(difference: Difference): string {
  return JSON.stringify([partOf(difference), holdings(difference)]);
}

function holdings(difference: Difference): unknown[] {
  if (difference.kind === 'ending') return [howItEnds(difference.base), howItEnds(difference.head)];
  if (difference.at) return [steady(difference.at.base), steady(difference.at.head)];
  return ['base' in difference && difference.base !== undefined];
}

/** Two containers that differ as wholes, as a list and `null` do, differ whatever moves inside them. */
function steady(value: Snapshot | undefined): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (!('$' in value)) return 'list';
  if (value.$ === 'error') return value.classes[0];
  if (value.$ === 'instance' && value.ordered) return keysOf(value.content);
  return value.$ === 'object' || value.$ === 'instance' ? value.$ : value;
}

function howItEnds(result: Result): unknown {
  if (result.kind === 'threw') return [result.kind, result.promise, steady(result.error)];
  return result.kind === 'returned' ? [result.kind, result.promise] : result.kind;
}

/** All that either version showed in the part that differs. */
export function snapshotsOf(difference: Difference): readonly Snapshot[] {
  switch (difference.kind) {
    case 'ending':
      return [difference.base, difference.head].flatMap(snapshotsOfResult);
    case 'value':
      return difference.whole;
    case 'call':
      return [difference.base, difference.head].flatMap((call) => call?.args ?? []);
    case 'effect':
      return [difference.base, difference.head].flatMap((effect) => (effect ? snapshotsOfEffect(effect) : []));
  }
}

export function isSharing(difference: Difference): boolean {
  return difference.kind === 'value' && difference.aspect?.of === 'sharing';
}

export function isHang(difference: Difference): boolean {
  return difference.kind === 'ending' && (difference.base.kind === 'hung' || difference.head.kind === 'hung');
}

/** Names the part alike for all inputs: without the positions and keys that follow from one input's data. */
export function kindOfPart(difference: Difference): string {
  const general = (path = ''): string => /^(?:\.\w+|\["\w+"\]){0,2}/.exec(path)?.[0] ?? '';
  switch (difference.kind) {
    case 'ending':
      return `${difference.area} ${difference.base.kind} ${difference.head.kind}`;
    case 'value': {
      const { base, head, path } = difference.at;
      return `${difference.area} ${base === undefined || head === undefined ? '' : general(path)}`;
    }
    case 'call':
    case 'effect':
      return `${difference.kind} ${difference.name} ${difference.at?.path.replace(/(?<=.)\[\d+\]/g, '') ?? ''}`;
  }
}

/** As `kindOfPart`, but it tells apart the fields of a list's items, such as `[0].id` and `[0].total`. */
export function slotOf(difference: Difference): string {
  const at = difference.kind === 'value' ? difference.at : undefined;
  const inBoth = at !== undefined && at.base !== undefined && at.head !== undefined;
  return `${kindOfPart(difference)} ${inBoth ? at.path.replace(/\[\d+\]/g, '[]') : ''}`;
}

/** Whether it shows only in what is done with an object afterwards, and not in the call under test itself. */
export function isIndirect(difference: Difference, input: Input): boolean {
  if ('area' in difference) return difference.area !== 'result' && (difference.area !== 'argument' || hasSteps(input));
  return hasSteps(input);
}

function hasSteps({ later = [], onResult = [] }: Input): boolean {
  return later.length + onResult.length > 0;
}
