import type { Difference, FunctionReport } from '@confidence-scorer/report';
import type { Claim, Intent } from './declarations.js';

export interface Found {
  readonly functions: readonly FunctionReport[];
  readonly differences: readonly Difference[];
}

/** Marks the accepted differences, and the functions that have no others. `unmatched` has a note for each stray id. */
export function applyAcceptance(
  { functions, differences }: Found,
  intent: Intent,
  announcementsCount: boolean,
): Found & { unmatched: string[] } {
  const passed = new Set(functions.filter(({ status }) => status === 'passed').map(({ id }) => id));
  const acceptanceOf = (difference: Difference, isRejected: boolean): Difference['accepted'] => {
    // The author has said both, and the answer that blocks is the safe one. A maintainer's word stands.
    const claims = intent.claims.filter(
      ({ through }) => !isRejected || through === 'flag' || through === 'pull-request',
    );
    const claim = claims.find(({ name }) => name === difference.id) ?? claimOnCauses(difference, claims, passed);
    if (claim) return { through: claim.through, ...(claim.by !== undefined && { by: claim.by }) };
    if (intent.acceptsAll) return { through: 'flag' };
    const isAnnounced = announcementsCount && !isRejected && difference.announcement?.quote !== undefined;
    return isAnnounced ? { through: 'announcement' } : undefined;
  };
  const judged = differences.map((difference): Difference => {
    const rejected = intent.rejected.includes(difference.id);
    const accepted = acceptanceOf(difference, rejected);
    return { ...difference, ...(accepted ? { accepted } : rejected && { rejected }) };
  });
  const accepted = new Set(judged.filter((difference) => difference.accepted).map(({ id }) => id));
  const isIntended = ({ status, differences: ids = [] }: FunctionReport): boolean =>
    status === 'failed' && ids.length > 0 && ids.every((id) => accepted.has(id));
  return {
    functions: functions.map((entry) => (isIntended(entry) ? { ...entry, status: 'accepted' } : entry)),
    differences: judged,
    unmatched: intent.claims.flatMap(({ name, ifUnmatched }) =>
      ifUnmatched === undefined || differences.some(({ id }) => id === name) ? [] : ifUnmatched,
    ),
  };
}

/** Something behind the difference was declared intended, and all else behind it has passed. */
function claimOnCauses(
  { causes }: Difference,
  claims: readonly Claim[],
  passed: ReadonlySet<string>,
): Claim | undefined {
  const isClear = (cause: string): boolean => passed.has(cause) || claims.some(({ name }) => name === cause);
  return causes.every(isClear) ? claims.find(({ name }) => causes.includes(name)) : undefined;
}
