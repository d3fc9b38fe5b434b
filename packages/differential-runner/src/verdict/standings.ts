import type { Standing } from '../check/attention.js';
import { type Checked, wasRun } from '../check/examination.js';
import type { Relations } from '../check/relations.js';
import type { RunnerOptions, Target } from '../contract.js';
import { isOnlyCause, Testimony } from './callers.js';
import { decide } from './decide.js';

/** What the searches so far say of each of these functions, which decides how much their callers get. */
export function standingsOf(
  targets: readonly Target[],
  relations: Relations,
  checks: ReadonlyMap<Target, Checked>,
  specs: RunnerOptions['inputs'] = {},
): Map<Target, Standing> {
  const statuses = new Map(decide(relations, checks).map(({ id, status }) => [id, status]));
  const fails = (target: Target): boolean => target.public && statuses.get(target.id) === 'failed';

  /** A caller that fails for another cause says nothing of this one, and that cause may yet be accepted. */
  function failsThrough(target: Target, caller: Target): boolean {
    const examination = checks.get(caller);
    if (!fails(caller) || !wasRun(examination)) return false;
    return (
      isOnlyCause(target, caller) || !!new Testimony(target, [{ examination, findings: examination.findings }]).against
    );
  }

  function standingOf(target: Target): Standing {
    if (fails(target) || relations.callers(target).some((caller) => failsThrough(target, caller))) return 'exposed';
    const checked = checks.get(target);
    if (!wasRun(checked)) return 'quiet';
    if (checked.findings.length > 0) return 'suspect';
    // A caller may make an exotic value of an ordinary one, or pass what the user's spec leaves out.
    const agreedOnAll = !checked.typing.loose && checked.doubted.size === 0 && !Object.hasOwn(specs, target.id);
    return target.public && agreedOnAll && statuses.get(target.id) === 'passed' ? 'cleared' : 'quiet';
  }
  return new Map(targets.map((target) => [target, standingOf(target)]));
}
