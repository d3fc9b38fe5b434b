import type { Examination } from '../check/examination.js';
import { Renderer } from '../compare/render.js';
import type { FunctionResult } from '../contract.js';
import type { Doubt } from '../search/evidence.js';
import { type Goal, missingGoals } from '../search/goals.js';
import { inline, printCall, summarise } from './counterexample.js';
import { whatTheWorldLacked } from './lacks.js';
import { sentence } from './refusals.js';

export interface Standing extends Pick<FunctionResult, 'status' | 'reason'> {
  /** The goals that no agreeing input ran. */
  readonly missing: readonly Goal[];
  /** All that it lacks is inputs, which its callers may have had. */
  readonly viaCallers?: boolean;
}

const GIVE_INPUTS = 'Give it a spec or example arguments under `inputs:`.';

/** Whether the trials in which the versions agreed add up to a pass. */
export function weighAgreement(examination: Examination): Standing {
  const { target, evidence, moving, unexamined, unrelatedReads, agreedOn, typing } = examination;
  const isNew = new Set(examination.newOptions.flatMap(({ goals }) => goals.map(({ key }) => key)));
  const unrun = missingGoals(examination.goals.get(target.id) ?? [], ({ key }) => agreedOn.has(key), !typing.guessed);
  const missing = unrun.filter(({ key }) => !isNew.has(key));
  if (moving) {
    const reason = `nondeterministic: the versions differ only in parts that change from run to run, as in ${summarise(moving, target)}. Pass the source of randomness or order as an argument to have it checked.`;
    return { status: 'skipped', reason, missing };
  }
  if (unrelatedReads) {
    const [old, now] = [unrelatedReads.base, unrelatedReads.head].map((names) => names.join(', ') || 'no stand-in');
    const reason = `the old version reads through ${old} and the new one through ${now}, and a stand-in's answers to those are unrelated. Test it against the real collaborator, or name a real one under \`inputs:\`.`;
    return { status: 'inconclusive', reason, missing };
  }
  if (unexamined) {
    const reason = `the versions differed on more inputs than could be confirmed, as in ${summarise(unexamined, target)}. Give that call under \`inputs:\` to have it checked first.`;
    return { status: 'inconclusive', reason, missing };
  }
  if (examination.lopsided) {
    const reason = `only one version failed, ${typing.dialect.imitation?.explainShortfall(inline(printCall(examination.lopsided, target)))}`;
    return { status: 'inconclusive', reason, missing };
  }
  const unresolved = evidence.doubts.get('unresolved')?.first.input;
  if (unresolved) return { ...explain('unresolved', inline(printCall(unresolved, target))), missing };
  const gap = evidence.doubts.get('gap')?.first;
  const lacked = gap && (missing.length > 0 || !hasEvidence(examination)) && whatTheWorldLacked(gap, typing.dialect);
  if (lacked) return { status: 'inconclusive', reason: lacked, missing, viaCallers: true };
  if (!hasEvidence(examination)) return { ...whyNoEvidence(examination), missing, viaCallers: true };
  if (missing.length === 0) return { status: 'passed', missing };
  const crashes = evidence.doubts.has('blind') ? ' with a result that can be looked into' : '';
  const reason = `some changed lines never ran${crashes} (${listLines(missing)}). Give arguments that reach them under \`inputs:\`.`;
  return { status: 'inconclusive', reason, missing, viaCallers: true };
}

/** Two versions that throw alike on every input have passed only if throwing is all that the function does. */
export function hasEvidence({ evidence, onlyThrows }: Examination): boolean {
  return evidence.returned > 0 || (evidence.agreed > 0 && onlyThrows);
}

export function linesOf(goals: readonly Goal[]): FunctionResult['unreached'] {
  const lines = (side: Goal['side']): number[] =>
    [...new Set(goals.filter((goal) => goal.side === side).map(({ line }) => line))].sort((a, b) => a - b);
  return { base: lines('base'), head: lines('head') };
}

export function listLines(goals: readonly Goal[]): string {
  const { base, head } = linesOf(goals);
  const list = (lines: readonly number[]): string =>
    `${lines.slice(0, 10).join(', ')}${lines.length > 10 ? ' and more' : ''}`;
  return head.length > 0 ? list(head) : `${list(base)} of the old version`;
}

function whyNoEvidence({ evidence, typing: { dialect }, slow }: Examination): Pick<Standing, 'status' | 'reason'> {
  const render = new Renderer(dialect);
  const commonest = [...evidence.doubts].sort(([, a], [, b]) => b.count - a.count)[0];
  const inconclusive = (reason: string): Pick<Standing, 'status' | 'reason'> => ({ status: 'inconclusive', reason });
  if (evidence.thrown && evidence.agreed >= (commonest?.[1].count ?? 0)) {
    const ending = sentence(does(render.result(evidence.thrown.base.result)));
    return inconclusive(
      `no input was a valid one: each version ${ending} ${GIVE_INPUTS} If it needs its surroundings prepared, use \`setup:\` or \`env:\`.`,
    );
  }
  if (!commonest) {
    const why = slow
      ? 'one version ran out of steps on every input'
      : 'no input gave an answer that could be confirmed';
    return inconclusive(`${why}. ${GIVE_INPUTS}`);
  }
  const [doubt, { first }] = commonest;
  const unbuilt = [first.base.result, first.head.result].find((result) => result.kind === 'unbuilt');
  const ending = sentence(unbuilt?.reason ?? does(render.result(first.base.result)));
  if (unbuilt?.reason.startsWith('the executor died'))
    return {
      status: 'error',
      reason: `${ending} Raise \`limits.memory_megabytes\`, or narrow its arguments under \`inputs:\`.`,
    };
  const unprovided = dialect.imitation?.explainUnprovided(first.base) ?? dialect.imitation?.explainUnprovided(first.head);
  if (doubt === 'gap' && unprovided) return inconclusive(`no input was a valid one: ${unprovided}`);
  return explain(doubt, ending);
}

/** A rejection is rendered as a noun, and the sentence needs a verb. */
function does(ending: string): string {
  return ending.replace(/^a \w+ that /, 'returns $&');
}

function explain(doubt: Doubt, ending: string): Pick<Standing, 'status' | 'reason'> {
  switch (doubt) {
    case 'both-hang':
      return {
        status: 'error',
        reason: `both versions hang on every input. If some arguments make it end, give them under \`inputs:\`.`,
      };
    case 'later-hang':
      return {
        status: 'inconclusive',
        reason: 'a later call on its object or its result hangs in one version only. Settle that call first.',
      };
    case 'unbuilt':
      return { status: 'skipped', reason: `no way to build an input: ${ending} ${GIVE_INPUTS}` };
    case 'blind':
      return {
        status: 'inconclusive',
        reason: `its result or an argument cannot be looked into: it gives ${ending} Check a caller that uses the value, with \`inputs:\` if needed.`,
      };
    case 'unresolved':
      return {
        status: 'inconclusive',
        reason: `a value differs where it is too large to tell a difference from rounding or a new field, in ${ending}. Compare that call by hand, or keep to smaller arguments under \`inputs:\`.`,
      };
    case 'diverged':
      return {
        status: 'inconclusive',
        reason: `the two versions of its object or its module's state differ before it is called. Settle the other members first, or give it \`inputs:\`.`,
      };
    case 'uneven-throw':
    case 'gap':
      return {
        status: 'inconclusive',
        reason: `no input was a valid one: it needs more of a collaborator than a stand-in has. ${GIVE_INPUTS}`,
      };
    case 'wrong-type':
    case 'crash':
      return {
        status: 'inconclusive',
        reason: `no input was a valid one: the old version ${ending} ${GIVE_INPUTS} If it needs its surroundings prepared, use \`setup:\` or \`env:\`.`,
      };
  }
}
