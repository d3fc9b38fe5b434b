/** Surroundings that no deployment could have. A difference that needs them accuses nobody. */
import { posix } from 'node:path';
import type { Ask, Effect, Outcome, Result } from '@confidence-scorer/executor-api';
import type { Circumstance } from '@confidence-scorer/input-generation';
import { crashed } from '../compare/endings.js';
import type { Trial } from '../sessions/session-pair.js';
import type { Sources } from './sources.js';

type Facts = Pick<Sources, 'committed' | 'baseNames'>;
type File = Extract<Circumstance, { kind: 'file' }>;

export const isFailure = ({ kind }: Result): boolean => kind === 'threw' || kind === 'exited';

export function isImpossible(trial: Trial, facts: Facts): boolean {
  const files = trial.input.surroundings?.filter((one) => one.kind === 'file') ?? [];
  return requiresEarlier(trial, facts) || files.some((file) => isImpossibleFile(file, trial, facts));
}

/** The head stops at a variable that the base reads too, only on other paths. It has to be set for those. */
function requiresEarlier({ base, head }: Trial, facts: Facts): boolean {
  const last = head.asked?.findLast(({ atLoad }) => !atLoad);
  if (!isFailure(head.result) || last?.kind !== 'variable' || last.name === undefined) return false;
  const asks = base.asked?.some(({ name }) => name === last.name);
  const steps = [...(base.before ?? []), ...(base.onResult ?? []), ...(base.later ?? [])];
  return asks ? steps.some(isFailure) : facts.baseNames(last.name);
}

function isImpossibleFile({ name, value, unreadable }: File, { base, head }: Trial, facts: Facts): boolean {
  const filesOf = ({ asked = [] }: Outcome): Ask[] => asked.filter(({ kind }) => kind === 'file');
  const asked = [...filesOf(base), ...filesOf(head)];
  const uses = asked.filter((ask) => ask.name === name).map(({ use }) => use);
  // A file that ships with the code is there, unless the base has a way to do without it.
  if (facts.committed(name))
    return isFailure(base.result) || [base, head].some((side) => !filesOf(side).some((ask) => ask.name === name));
  if (value === null) return false;
  // What it holds is a guess, as an untyped argument is.
  if (!unreadable && crashed(base.result)) return true;
  // The base would have left it with the mode that it gives it.
  const setsMode = (effect: Effect): boolean =>
    effect.kind === 'file' && effect.path.startsWith('the mode of ') && effect.path.endsWith(posix.basename(name));
  if (base.effects?.some(setsMode)) return true;
  const isFolder =
    uses.includes('folder') || uses.includes('list') || asked.some((ask) => ask.name?.startsWith(`${name}/`));
  const isOnlyLookedAt = uses.length > 0 && uses.every((use) => use === 'look') && posix.extname(name) === '';
  // It was made for other arguments, and these open the folder that it is in.
  const isInTheWay = asked.some(
    (ask) => name.startsWith(`${ask.name}/`) && (ask.use === 'read' || ask.use === 'write'),
  );
  return isFolder || isOnlyLookedAt || isInTheWay;
}
