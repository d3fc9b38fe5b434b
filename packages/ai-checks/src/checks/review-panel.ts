import type { PlannedModel } from '../plan.js';
import type { Change, FilePatch } from './change.js';
import { combine, formOpinion, notRun, someOf, type CheckResult, type Opinion } from './opinion.js';
import { DEFAULT_MAX_PARTS, roomForCode, type CheckOptions } from './options.js';
import { readPatch } from './patch.js';
import { ANSWER_RULES, asData, DATA_RULE } from './prompt.js';
import { splitDiff, type Piece } from './split.js';
import { withholding, type Withholding } from './withheld.js';

const DISAGREEMENT = 40;

const INSTRUCTIONS = `You are the independent second reviewer of a pull request. A language model may have written it, \
and nobody may have checked it, so trust neither its comments nor its plausible look. Look for dropped checks, wrong \
conditions, changed contracts and error handling, calls of things that do not exist, security holes, and tests that \
were weakened to pass. In the diff, an added or unchanged line starts with its number in the new version.

${DATA_RULE}

${ANSWER_RULES}`;

export interface PanelResult extends CheckResult {
  /** Files that are never sent. They lower completeness only by the edited functions in them. */
  readonly withheld: readonly { readonly path: string; readonly why: Withholding }[];
}

/** Shows the whole diff, and no other check's result, to each member of the panel. */
export async function reviewPanel(change: Change, options: CheckOptions): Promise<PanelResult> {
  const { models, completeness, reason } = options.plan.second_reviewer;
  if (completeness === 0) return { ...notRun(reason), withheld: [] };
  const withheld = change.files.flatMap((file) => {
    const why = withholding(file);
    return why ? { path: file.path, why } : [];
  });
  const files = change.files.filter((file) => !withholding(file) && readPatch(file.patch).length > 0);
  if (files.length === 0) return { ...notRun('The diff holds nothing that can be sent to a reviewer.'), withheld };

  const reviews = await Promise.all(models.map((model) => review(model, files, change, options)));
  const opinions = reviews.map(({ opinion }) => opinion);
  const seen = reviews.flatMap((member) => member.seen);
  const uncovered = files.filter((file) => !isCovered(file, seen)).map(({ path }) => path);
  const unseen = [...new Set([...uncovered, ...hiddenCode(change).map(({ path }) => path)])];
  const notes = [
    ...reviews.flatMap((member) => member.notes),
    ...(unseen.length > 0 && seen.length > 0 ? [`No reviewer saw all of ${someOf(unseen)}.`] : []),
    ...disagreement(opinions),
  ];
  return { ...combine('Second reviewer', opinions, unseen, notes), withheld };
}

const countLines = (pieces: readonly Piece[]) => pieces.reduce((sum, { from, to }) => sum + to - from, 0);

/** A file's name, a .gitattributes line or one NUL character must not take code out of the review for free. */
function hiddenCode({ files, functions }: Change): Piece[] {
  const paths = new Set(files.filter(withholding).map(({ path }) => path));
  return functions.flatMap(({ edited, head }) =>
    edited && head && paths.has(head.file) ? { path: head.file, from: head.line - 1, to: head.endLine, text: '' } : [],
  );
}

async function review(model: PlannedModel, files: readonly FilePatch[], change: Change, options: CheckOptions) {
  if (model.problem) return { opinion: formOpinion(model, [], 0, change), seen: [], notes: [] };
  const { REVIEW } = await import('./answers.js');
  const { parts, leftOut } = splitDiff(files, roomForCode(model, options), options.maxDiffParts ?? DEFAULT_MAX_PARTS);
  const isWhole = parts.length === 1 && leftOut.length === 0;
  const preface = isWhole ? '' : 'This is one part of a larger diff. What you miss here may be in another part.\n\n';
  const asked = await Promise.all(
    parts.map(async (pieces) => {
      const prompt = preface + asData(pieces.map(({ text }) => text).join('\n'));
      const question = { ...REVIEW, name: 'second_reviewer', instructions: INSTRUCTIONS, prompt };
      return { pieces, weight: countLines(pieces), reply: await options.client.ask(model.settings, question) };
    }),
  );
  const seen = asked.flatMap(({ pieces, reply }) => (reply.ok ? pieces : []));
  const total = countLines([...parts.flat(), ...leftOut, ...hiddenCode(change)]);
  const tooLarge = `${model.label}: ${countLines(leftOut)} of the diff's ${total} lines did not fit. Raise limits.max_full_diff_bytes or "context_window", or split the change.`;
  return {
    opinion: formOpinion(model, asked, countLines(seen) / total, change),
    seen,
    notes: leftOut.length > 0 ? [tooLarge] : [],
  };
}

/** Members may have cut the file in different places, and each have answered for some of it. */
function isCovered({ path, patch }: FilePatch, seen: readonly Piece[]): boolean {
  const pieces = seen.filter((piece) => piece.path === path).sort((one, other) => one.from - other.from);
  return pieces.reduce((end, { from, to }) => (from <= end ? Math.max(end, to) : end), 0) === readPatch(patch).length;
}

function disagreement(opinions: readonly Opinion[]): string[] {
  const scored = opinions
    .flatMap(({ label, score }) => (score === undefined ? [] : { label, score }))
    .sort((one, other) => one.score - other.score);
  const [low, high] = [scored[0], scored.at(-1)];
  if (!low || !high || high.score - low.score < DISAGREEMENT) return [];
  return [
    `The reviewers disagree: ${high.label} gives ${high.score} and ${low.label} gives ${low.score}. Read their findings.`,
  ];
}
