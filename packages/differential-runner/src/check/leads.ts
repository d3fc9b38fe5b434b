import type { Input } from '@confidence-scorer/input-generation';
import type { Target } from '../contract.js';
import { isWithin } from '../differences/edit-set.js';
import type { Approach } from '../search/corpus.js';
import { type Checked, type Examination, wasRun } from './examination.js';
import { withFindingsOf } from './join-findings.js';
import type { Relations } from './relations.js';

const HOSTS_PER_SITE = 2;
const MAX_HOSTS = 16;

/** Where a public function may yet show a difference that only non-public helpers or callers have shown. */
export interface Lead {
  /** Its own inputs that ran the changed code of those helpers, or any changed code. */
  readonly hosts: readonly Input[];
  /** Their counterexamples. */
  readonly donors: readonly Input[];
}

export function leadFor(target: Target, relations: Relations, checks: ReadonlyMap<Target, Checked>): Lead | undefined {
  const caller = checks.get(target);
  if (!target.public || !wasRun(caller) || caller.unrelatedReads) return undefined;
  if (caller.findings.some(({ origin }) => !origin)) return undefined;
  // Its other differences may be accepted, and must not hide these.
  const told = caller.findings.flatMap(({ origin }) => origin?.edits ?? []);
  const donorsOf = (checked: Checked | undefined): Input[] =>
    (wasRun(checked) ? checked.findings : [])
      .filter(({ origin }) => !origin || !isWithin(origin.edits, told))
      .map(({ trial }) => trial.input);
  const trails = relations.helpers(target).flatMap((helper) => {
    const donors = donorsOf(checks.get(helper));
    if (helper.public || donors.length === 0) return [];
    const hosts = (caller.goals.get(helper.id) ?? []).flatMap(({ site }) => hostsAt(site, caller.approaches));
    return hosts.length > 0 ? [{ hosts, donors }] : [];
  });
  // A caller that was not edited only passes the difference on, and may have had better inputs.
  const passedOn = relations
    .callers(target)
    .flatMap((other) => (other.public || other.edited ? [] : donorsOf(checks.get(other))));
  if (passedOn.length > 0) {
    const sites = new Set(caller.approaches.flatMap((approach) => approach.sites));
    trails.push({ hosts: [...sites].flatMap((site) => hostsAt(site, caller.approaches)), donors: passedOn });
  }
  if (trails.every((trail) => trail.hosts.length === 0)) return undefined;
  const hosts = [...new Set(trails.flatMap((trail) => trail.hosts))].slice(0, MAX_HOSTS);
  return { hosts, donors: trails.flatMap((trail) => trail.donors) };
}

/** The second search is too narrow to say anything but that the versions differ. */
export function withFollowed(first: Examination, second: Checked): Examination {
  if (!wasRun(second)) return first;
  const backstop = first.backstop || second.backstop;
  return { ...withFindingsOf(first, second), backstop, inputs: first.inputs + second.inputs };
}

/** An input that is refused anyway tends to be refused alike, so those that returned come first, and then the small. */
function hostsAt(site: number, approaches: readonly Approach[]): Input[] {
  return approaches
    .filter(({ sites }) => sites.includes(site))
    .map(({ input, returned }) => ({ input, returned, size: JSON.stringify(input).length }))
    .sort((a, b) => Number(b.returned) - Number(a.returned) || a.size - b.size)
    .slice(0, HOSTS_PER_SITE)
    .map(({ input }) => input);
}
