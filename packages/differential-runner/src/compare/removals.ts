/** Removals of what was not there, which count by their target. */
import { type Effect, EVERYWHERE, IF_THERE, LOOKS_AT, type Outcome } from '@confidence-scorer/executor-api';

const isWithin = (folder: string, path: string): boolean => path === folder || path.startsWith(`${folder}/`);

export function missingTarget(effect: Effect): string | undefined {
  return effect.kind === 'file' && effect.path.endsWith(IF_THERE) ? effect.path.slice(0, -IF_THERE.length) : undefined;
}

const targetsOf = ({ effects = [] }: Outcome): string[] => effects.flatMap((effect) => missingTarget(effect) ?? []);

/** Leaves out the removals that a wider one covers, and those that the other version may make where it finds something. */
export function effectsThatCount(own: Outcome, other: Outcome): readonly Effect[] {
  const { effects = [] } = own;
  const [targets, otherTargets] = [targetsOf(own), targetsOf(other)];
  if (targets.length === 0) return effects;
  // A library looks at what it is about to remove.
  const looks = (other.calls ?? [])
    .flatMap(({ name, args: [path] }) => (name === LOOKS_AT && typeof path === 'string' ? [path] : []))
    .filter((path) => !otherTargets.includes(path));
  const isLookedFor = (target: string): boolean =>
    looks.some((path) => path === EVERYWHERE || isWithin(path, target) || isWithin(target, path));
  return effects.filter((effect) => {
    const target = missingTarget(effect);
    if (target === undefined) return true;
    if (targets.some((wider) => wider !== target && isWithin(wider, target))) return false;
    return otherTargets.includes(target) || !isLookedFor(target);
  });
}
