/** Spends a run on its edits. Every choice rests on ids and on finished searches, so neither order nor workers matter. */
import type { Target } from '../contract.js';
import type { Attention } from '../search/budget.js';
import type { Relations } from './relations.js';

/** Callers often give a function better inputs than its own signature does, so this many get a search in full. */
const NEAREST_CALLERS = 4;

/** What is known of a function that is itself changed. */
export type Standing =
  /** Its change shows in a public function, so it fails the gate unless it is accepted. */
  | 'exposed'
  /** It differs, and only a public caller can show whether that matters. */
  | 'suspect'
  /** It is public, and agreed on inputs of its declared types, which are all that callers can give it. */
  | 'cleared'
  /** No difference has shown, and a caller may have better inputs. */
  | 'quiet';

/** Whether its nearest callers may yet change its verdict. */
export const isOpen = (standing: Standing | undefined): boolean => standing !== 'exposed' && standing !== 'cleared';

/** The functions that are edited, or that are the first to meet a changed constant, file or import. */
export function origins(relations: Relations): Target[] {
  return relations.targets.filter((target) => {
    const helpers = relations.helpers(target).filter((helper) => !relations.helpers(helper).includes(target));
    const passedOn = new Set(helpers.flatMap(({ id, causes = [] }) => [id, ...causes]));
    return target.edited || helpers.length === 0 || target.causes?.some((cause) => !passedOn.has(cause)) === true;
  });
}

/** The public ones first, and of those the nearest. */
export function nearestCallers(origin: Target, relations: Relations): Target[] {
  const callers = relations.callers(origin);
  const byId = new Map(callers.map((caller) => [caller.id, caller]));
  const distances = new Map([[origin, 0]]);
  for (const [target, distance] of distances) {
    for (const caller of target.callers?.flatMap(({ id }) => byId.get(id) ?? []) ?? []) {
      if (!distances.has(caller)) distances.set(caller, distance + 1);
    }
  }
  const distanceOf = (target: Target): number => distances.get(target) ?? callers.length;
  return callers
    .sort((a, b) => Number(b.public) - Number(a.public) || distanceOf(a) - distanceOf(b) || (a.id < b.id ? -1 : 1))
    .slice(0, NEAREST_CALLERS);
}

/** For a caller that is not among the nearest, from the standings of the origins that it calls. */
export function attentionFor(caller: Target, standings: readonly Standing[], relations: Relations): Attention {
  // It may read a changed constant itself, besides calling a helper that does.
  const restsOnValue = caller.causes?.some((cause) => !relations.targets.some(({ id }) => id === cause));
  if (restsOnValue && !standings.includes('exposed')) return 'full';
  return caller.public && standings.includes('suspect') ? 'full' : 'little';
}
