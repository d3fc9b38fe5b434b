import type { Change, ChangedFunction } from './change.js';
import { describeFunction } from './describe-function.js';
import { combine, formOpinion, notRun, someOf, type CheckResult } from './opinion.js';
import { DEFAULT_MAX_FUNCTIONS, roomForCode, type CheckOptions } from './options.js';
import { ANSWER_RULES, asData, DATA_RULE } from './prompt.js';

const INSTRUCTIONS = `You write the semantic diff of one function: you compare its old and new version, and report \
where its behaviour changed in a way that could break a caller. Look at boundaries, empty and missing values, error \
paths, the order and arguments of outside calls, mutation of arguments, and promises made by its name or \
documentation. Each line of source starts with its number.

${DATA_RULE}

${ANSWER_RULES}`;

/** Asks one model about each function whose own text changed. */
export async function semanticDiff(change: Change, options: CheckOptions): Promise<CheckResult> {
  const { plan, client, maxFunctions = DEFAULT_MAX_FUNCTIONS } = options;
  const [model] = plan.semantic_diff.models;
  if (!model || model.problem) return notRun(plan.semantic_diff.reason);
  const comparable = change.functions.filter(({ base, head }) => base && head);
  const edited = comparable.filter((subject) => subject.edited);
  if (edited.length === 0) return notRun('No function that exists on both sides was edited.');

  const { REVIEW } = await import('./answers.js');
  const questions = edited.slice(0, maxFunctions).flatMap((subject) => {
    const description = describeFunction(subject, change, roomForCode(model, options));
    return description ? { subject, ...description } : [];
  });
  const asked = await Promise.all(
    questions.map(async ({ subject, text, shown }) => {
      const question = { ...REVIEW, name: 'semantic_diff', instructions: INSTRUCTIONS, prompt: asData(text) };
      return { subject, shown, weight: 1, reply: await client.ask(model.settings, question) };
    }),
  );

  const answered = asked.filter(({ reply }) => reply.ok);
  const judged = new Set(answered.map(({ subject }) => subject.id));
  const seen = new Set(answered.flatMap(({ shown }) => shown));
  // A function that was not edited is answered for once every change behind it has been looked at.
  const isCovered = ({ id, edited, causes = [] }: ChangedFunction) =>
    edited ? judged.has(id) : causes.length > 0 && causes.every((cause) => seen.has(cause));
  const unseen = comparable.filter((subject) => !isCovered(subject)).map(({ id }) => id);

  const unsent = edited
    .filter((subject) => !questions.some((question) => question.subject === subject))
    .map(({ id }) => id);
  const notes = [
    ...(unsent.length > 0
      ? [`Not sent, as too large, in a secret or untracked file or past the limit on functions: ${someOf(unsent)}.`]
      : []),
    ...(unseen.length > unsent.length && answered.length > 0 ? [`No answer covers ${someOf(unseen)}.`] : []),
  ];
  const opinion = formOpinion(model, asked, 1 - unseen.length / comparable.length, change);
  return combine('Semantic diff', [opinion], unseen, notes);
}
