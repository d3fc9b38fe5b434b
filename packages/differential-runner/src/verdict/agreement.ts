import type { Examination } from '../check/examination.js';
import { Renderer, sentence } from '../compare/render.js';
import type { FunctionResult } from '../contract.js';
import { tell } from '../doubts/consult.js';
import { whatTheWorldLacked } from '../doubts/lacks.js';
import { type DoubtName, DOUBTS, GIVE_INPUTS, GIVE_INPUTS_OR_SETUP } from '../doubts/table.js';
import { type Goal, missingGoals } from '../search/goals.js';
import { inline, printCall } from './counterexample.js';
import { barToPass, tellOf } from './doubted.js';

export interface Standing extends Pick<FunctionResult, 'status' | 'reason'> {
  /** The goals that no agreeing input ran. */
  readonly missing: readonly Goal[];
  /** All that it lacks is inputs, which its callers may have had. */
  readonly viaCallers?: boolean;
}

/** Whether the trials in which the versions agreed add up to a pass. */
export function weighAgreement(examination: Examination): Standing {
  const { target, evidence, agreedOn, typing } = examination;
  const isNew = new Set(examination.newOptions.flatMap(({ goals }) => goals.map(({ key }) => key)));
  const unrun = missingGoals(examination.goals.get(target.id) ?? [], ({ key }) => agreedOn.has(key), !typing.guessed);
  const missing = unrun.filter(({ key }) => !isNew.has(key));
  const bar = barToPass(examination);
  if (bar) return { status: statusOf(bar), reason: tellOf(bar, examination), missing };
  for (const [name, { first }] of evidence.doubts) {
    if (DOUBTS[name].effect === 'inconclusive')
      return { ...explain(name, inline(printCall(first.input, target))), missing };
  }
  const gap = evidence.doubts.get('stand-in-gap')?.first;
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

function whyNoEvidence({ evidence, typing: { dialect }, doubted }: Examination): Pick<Standing, 'status' | 'reason'> {
  const render = new Renderer(dialect);
  // What a stand-in lacks in the call, it lacks in the calls before it too.
  const causes = [...evidence.doubts].filter(([name]) => name !== 'diverged' || !evidence.doubts.has('stand-in-gap'));
  const commonest = causes.sort(([, a], [, b]) => b.count - a.count)[0];
  const inconclusive = (reason: string): Pick<Standing, 'status' | 'reason'> => ({ status: 'inconclusive', reason });
  // A route refuses most requests before they come to what is wrong.
  const crashesLater =
    evidence.thrown?.signature?.route !== undefined && /^(wrong-type|crash)$/.test(commonest?.[0] ?? '');
  if (evidence.thrown && evidence.agreed >= (commonest?.[1].count ?? 0) && !crashesLater) {
    const ending = sentence(does(render.result(evidence.thrown.base.result)));
    return inconclusive(`no input was a valid one: each version ${ending} ${GIVE_INPUTS_OR_SETUP}`);
  }
  if (!commonest) {
    const why = doubted.has('slow')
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
  const unprovided =
    dialect.imitation?.explainUnprovided(first.base) ?? dialect.imitation?.explainUnprovided(first.head);
  if (doubt === 'stand-in-gap' && unprovided) return inconclusive(`no input was a valid one: ${unprovided}`);
  return explain(doubt, ending);
}

/** A rejection is rendered as a noun, and the sentence needs a verb. */
function does(ending: string): string {
  return ending.replace(/^a \w+ that /, 'returns $&').replace(/^\d{3}\b/, 'answers $&');
}

function explain(name: DoubtName, example: string): Pick<Standing, 'status' | 'reason'> {
  return { status: statusOf(name), reason: tell(name, example) };
}

function statusOf(name: DoubtName): Standing['status'] {
  return DOUBTS[name].status ?? 'inconclusive';
}
