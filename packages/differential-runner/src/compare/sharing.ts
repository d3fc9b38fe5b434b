/** Compares which mutable parts two equal results have in common with other values. */
import type { Outcome, Share, Snapshot } from '../protocol/outcome.js';
import { sameValue } from './equality.js';
import type { Findings } from './findings.js';

export function compareSharing(base: Outcome, head: Outcome, findings: Findings): void {
  const { result, shares: known = [] } = base;
  if (result.kind !== 'returned' || findings.differences.length > 0) return;
  if (head.reused && !base.reused) findings.notices.push('shared-result');
  const added = head.shares?.filter(({ path }) => !known.some((old) => path.startsWith(old.path))) ?? [];
  if (added.length === 0) return;

  const wasCopied = ({ argument, nested }: Share): boolean => {
    const original = argument < 0 ? base.state : base.args?.[argument];
    return nested === true && original !== undefined && sameValue(result.value, original, findings.language);
  };
  const lost = known.length === 0 ? added.find(wasCopied) : undefined;
  if (!lost) return void findings.notices.push('shared-argument');
  const owner = lost.argument < 0 ? 'the object' : `argument ${lost.argument + 1}`;
  const whole: [Snapshot, Snapshot] = [
    { $: 'named', name: 'a copy' },
    { $: 'named', name: `shared with ${owner}` },
  ];
  const at = { path: lost.path, base: whole[0], head: whole[1] };
  findings.differences.push({ kind: 'value', area: 'result', index: 0, whole, at, aspect: { of: 'sharing' } });
}
