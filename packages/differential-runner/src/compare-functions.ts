import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { attentionFor, isOpen, nearestCallers, origins } from './check/attention.js';
import { type Checked, wasRun } from './check/examination.js';
import { type Assignment, examine } from './check/examine.js';
import { isComparable } from './sessions/comparable.js';
import { withFindingsOf } from './check/join-findings.js';
import { leadFor, withFollowed } from './check/leads.js';
import { Relations } from './check/relations.js';
import { inWorkshop, type Workshop } from './sessions/workshop.js';
import type { RunnerOptions, RunnerResult, Target } from './contract.js';
import type { Known } from './differences/scene.js';
import { isMachineFault } from './errors.js';
import type { Attention } from './search/budget.js';
import { decide } from './verdict/decide.js';
import { listDifferences } from './verdict/list-differences.js';
import { incomparable, OUT_OF_TIME, refusalOf } from './verdict/refusals.js';
import { standingsOf } from './verdict/standings.js';

/** Runs the two versions of each function on the same inputs, and says for each whether they differ. */
export function compareFunctions(options: RunnerOptions): Promise<RunnerResult> {
  return inWorkshop(options, async (workshop) => {
    const { functions, signal } = options;
    const relations = new Relations(functions);
    const limit = pLimit(options.workers ?? availableParallelism());
    const checks = new Map<Target, Checked>();

    async function forEach(targets: readonly Target[], work: (target: Target) => Promise<void>): Promise<void> {
      // The functions of one file follow each other, so that they find its executors warm.
      const byFile = targets.toSorted((a, b) => a.id.localeCompare(b.id));
      const settled = await Promise.allSettled(byFile.map((target) => limit(work, target)));
      signal?.throwIfAborted();
      for (const one of settled) if (one.status === 'rejected') throw one.reason;
    }
    const check = (
      target: Target,
      extra: Pick<Assignment, 'advice' | 'attention' | 'known'> = {},
    ): Promise<Checked> | Checked =>
      isComparable(target) ? checkOne({ target, relations, options, ...extra }, workshop) : incomparable(target);
    const checkNew = (targets: readonly Target[], attentionOf?: (target: Target) => Attention): Promise<void> => {
      // What other workers finish meanwhile must make no difference.
      const finished = new Map(checks);
      return forEach(
        [...new Set(targets)].filter((target) => !checks.has(target)),
        async (target) => {
          const known = differencesOf(relations.helpers(target), finished);
          checks.set(target, await check(target, { attention: attentionOf?.(target), known }));
          options.onProgress?.({ done: checks.size, total: functions.length, id: target.id });
        },
      );
    };

    const changed = origins(relations);
    await checkNew(changed);
    const first = standingsOf(changed, relations, checks, options.inputs);
    const nearestOf = (some: readonly Target[]): Target[] => some.flatMap((one) => nearestCallers(one, relations));
    const needed = new Set(nearestOf(changed.filter((one) => isOpen(first.get(one)))));
    await checkNew(nearestOf(changed), (caller) => (needed.has(caller) ? 'full' : 'some'));
    const standings = standingsOf(changed, relations, checks, options.inputs);
    await checkNew(functions, (caller) =>
      attentionFor(
        caller,
        relations.helpers(caller).flatMap((helper) => standings.get(helper) ?? []),
        relations,
      ),
    );

    // All leads are drawn before any is followed, so that none depends on which worker was first.
    const leads = new Map(functions.map((target) => [target, leadFor(target, relations, checks)]));
    await forEach(functions, async (target) => {
      const [first, lead] = [checks.get(target), leads.get(target)];
      if (!wasRun(first) || !lead) return;
      const maxExamples = options.maxExamples && options.maxExamples - first.inputs;
      if (maxExamples !== undefined && maxExamples <= 0) return;
      const known = differencesOf([target], checks);
      const second = await checkOne(
        { target: first.target, relations, options: { ...options, maxExamples }, lead, known },
        workshop,
      );
      checks.set(target, withFollowed(first, second));
    });

    const advice = new Map(Object.entries((await options.advise?.(decide(relations, checks))) ?? {}));
    const advised = functions.filter(({ id }) => advice.has(id));
    await forEach(advised, async (target) => {
      const [first, second] = [checks.get(target), await check(target, { advice: advice.get(target.id) })];
      checks.set(target, first ? better(first, second) : second);
    });

    const notes = functions.flatMap((target) => {
      const checked = checks.get(target);
      return wasRun(checked) ? checked.notes.map((note) => `${target.id}: ${note}`) : [];
    });
    return {
      ...listDifferences(decide(relations, checks, options.logger), relations, checks),
      isolation: workshop.isolation,
      notes,
    };
  });
}

async function checkOne(assignment: Assignment, workshop: Workshop): Promise<Checked> {
  const { target, options } = assignment;
  options.signal?.throwIfAborted();
  if (options.deadline?.aborted) return OUT_OF_TIME;
  const started = performance.now();
  try {
    return await examine(assignment, await workshop.loaderFor(target.language));
  } catch (error) {
    options.signal?.throwIfAborted();
    if (isMachineFault(error)) throw error;
    options.logger?.debug({ id: target.id, err: error }, 'could not check a function');
    return options.deadline?.aborted ? OUT_OF_TIME : refusalOf(error);
  } finally {
    options.logger?.debug({ id: target.id, ms: Math.round(performance.now() - started) }, 'checked a function');
  }
}

function differencesOf(helpers: readonly Target[], checks: ReadonlyMap<Target, Checked>): Known[] {
  return helpers
    .map((helper) => checks.get(helper))
    .filter(wasRun)
    .flatMap(({ target, findings }) =>
      findings.flatMap(({ origin }) => (origin ? [{ origin, isPublic: target.public }] : [])),
    );
}

/** Advice can add a fact, and never take one away. */
function better(first: Checked, second: Checked): Checked {
  if (!wasRun(second)) return first;
  if (!wasRun(first)) return second;
  const worth = ({ findings, agreedOn }: typeof second): number => (findings.length > 0 ? Infinity : agreedOn.size);
  const best = worth(second) > worth(first) || second.advised?.includes('reproduced') ? second : first;
  return { ...withFindingsOf(best, best === first ? second : first), advised: second.advised, notes: second.notes };
}
