/** Surroundings that no deployment could have. A difference that needs them accuses nobody. */
import { posix } from 'node:path';
import {
  type Ask,
  type Dialect,
  type Effect,
  hasTag,
  type Outcome,
  type Result,
} from '@confidence-scorer/executor-api';
import { type Circumstance, keyOf, overlaid } from '@confidence-scorer/input-generation';
import { crashed } from '../compare/endings.js';
import type { Trial } from '../sessions/session-pair.js';
import type { Sources } from './sources.js';

type Facts = Pick<Sources, 'committed' | 'baseRequires' | 'baseTestsKind'>;
type File = Extract<Circumstance, { kind: 'file' }>;

export const isFailure = ({ kind }: Result): boolean => kind === 'threw' || kind === 'exited';

const filesOf = ({ asked = [] }: Outcome): Ask[] => asked.filter(({ kind }) => kind === 'file');

export function isImpossible(trial: Trial, facts: Facts, dialect: Dialect): boolean {
  const isImpossibleFile = ({ name, value, unreadable }: File): boolean => {
    if (facts.committed(name)) return isNeeded(name, trial);
    if (value === null) return false;
    return (
      isMisplaced(name, trial) ||
      hasOtherMode(name, trial) ||
      (!unreadable && isMisshapen(value, trial, facts, dialect))
    );
  };
  const files = trial.input.surroundings?.filter((one) => one.kind === 'file') ?? [];
  return requiresEarlier(trial, facts) || files.some(isImpossibleFile);
}

/** The head stops for want of a variable that the base needs too, only on other paths. */
function requiresEarlier({ input, base, head, startedIn }: Trial, facts: Facts): boolean {
  const last = head.asked?.findLast(({ atLoad }) => !atLoad);
  if (!isFailure(head.result) || last?.kind !== 'variable' || last.name === undefined) return false;
  if (overlaid(startedIn, input.surroundings).some((one) => keyOf(one) === keyOf(last) && one.value)) return false;
  const asks = base.asked?.some((ask) => keyOf(ask) === keyOf(last));
  const steps = [...(base.before ?? []), ...(base.onResult ?? []), ...(base.later ?? [])];
  return asks ? steps.some(isFailure) : facts.baseRequires(last.name);
}

/** A file that ships with the code is there, unless both versions look for it and the base can do without. */
function isNeeded(name: string, { base, head }: Trial): boolean {
  return isFailure(base.result) || [base, head].some((side) => !filesOf(side).some((ask) => ask.name === name));
}

/** It stands where the code may expect a folder, or its folder where the code may expect a file. */
function isMisplaced(name: string, { base, head }: Trial): boolean {
  const asked = [...filesOf(base), ...filesOf(head)];
  const uses = asked.filter((ask) => ask.name === name).map(({ use }) => use);
  const above = asked.filter((ask) => name.startsWith(`${ask.name}/`)).map(({ use }) => use);
  if (uses.includes('folder') || uses.includes('list')) return true;
  if (asked.some((ask) => ask.name?.startsWith(`${name}/`))) return true;
  if (above.includes('read') || above.includes('write')) return true;
  const isOnlyLookedAt = (all: readonly Ask['use'][]): boolean => all.length > 0 && all.every((use) => use === 'look');
  return uses.length > 0 ? isOnlyLookedAt(uses) && posix.extname(name) === '' : isOnlyLookedAt(above);
}

/** The base would have left it with the mode that it gives it. */
function hasOtherMode(name: string, { base }: Trial): boolean {
  const setsMode = (effect: Effect): boolean =>
    effect.kind === 'file' && effect.path.startsWith('the mode of ') && effect.path.endsWith(posix.basename(name));
  return base.effects?.some(setsMode) ?? false;
}

/** What a file holds is a guess, as an untyped argument is, and a type error may say no more than that. */
function isMisshapen(text: string, { base, head: { result } }: Trial, facts: Facts, dialect: Dialect): boolean {
  if (crashed(base.result)) return true;
  if (!crashed(result) || !isJson(text)) return false;
  const error = result.kind === 'threw' ? result.error : undefined;
  const asksAnotherKind = hasTag(error, 'error') && dialect.errors.asksAnotherKind(error.message);
  const opening = text.trimStart()[0];
  if (opening === '{') return asksAnotherKind;
  // A base that tests the kind expects any. A list is as usual a content as an object is.
  return !facts.baseTestsKind() && (opening !== '[' || asksAnotherKind);
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
