import type { Finding } from '../confirm/finding.js';
import { isWithin } from '../differences/edit-set.js';
import { originOf } from '../differences/identity.js';
import type { Examination } from './examination.js';

/** One search of a function, with the differences that only another search of it has met. */
export function withFindingsOf(kept: Examination, other: Examination): Examination {
  if (other.findings.length === 0) return kept;
  if (kept.findings.length === 0) return { ...kept, findings: other.findings, goals: other.goals };
  const origins = kept.findings.map((finding) => originOf(finding, kept.target));
  const isTold = (finding: Finding): boolean => {
    const { edits, way, exit, needsClock } = originOf(finding, kept.target);
    const alike = origins.filter(
      (one) => one.way.key === way.key && one.exit?.key === exit?.key && one.needsClock === needsClock,
    );
    const told = alike.flatMap((one) => one.edits);
    return isWithin(edits, told);
  };
  // Each load numbers its sites anew.
  const siteByKey = new Map([...kept.goals.values()].flat().map(({ key, site }) => [key, site]));
  const goals = [...other.goals.values()].flat();
  const renumbered = (finding: Finding): Finding => {
    const sites = goals.flatMap(({ key, site }) => (finding.sites.has(site) ? (siteByKey.get(key) ?? []) : []));
    return { ...finding, sites: new Set(sites) };
  };
  return { ...kept, findings: [...kept.findings, ...other.findings.filter((one) => !isTold(one)).map(renumbered)] };
}
