/** Compares which mutable parts two equal results have in common with other values. */
import type { Outcome, Snapshot } from '@confidence-scorer/executor-api';
import type { Difference, Notice } from './difference.js';

/** The difference holds only if the base makes deep copies, which takes more than one input to tell. */
export function compareSharing(base: Outcome, head: Outcome): { differences: Difference[]; notices: Notice[] } {
  const notices: Notice[] = head.reused && !base.reused ? ['shared-result'] : [];
  const added = head.shares?.filter(({ path }) => !base.shares?.some((old) => path.startsWith(old.path))) ?? [];
  const lost = base.shares ? undefined : added.find(({ nested }) => nested);
  if (!lost) return { differences: [], notices: added.length > 0 ? [...notices, 'shared-argument'] : notices };

  const owner = lost.argument < 0 ? 'the object' : `argument ${lost.argument + 1}`;
  const whole: [Snapshot, Snapshot] = [
    { $: 'named', name: 'a copy' },
    { $: 'named', name: `shared with ${owner}` },
  ];
  const at = { path: lost.path, base: whole[0], head: whole[1] };
  return { differences: [{ kind: 'value', area: 'result', index: 0, whole, at, aspect: { of: 'sharing' } }], notices };
}
