/** What `confidence-score review` was told: one file for each answer, so that two branches never conflict over them. */
import { lstat, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { changedPaths, readFileAt, type Range } from '@confidence-scorer/diff-extraction';
import { plainLine, type ListedDifference, type Report } from '@confidence-scorer/report';
import { UsageError } from '../errors.js';
import { writeWhole } from '../files.js';
import { git, type Host } from '../host.js';

const FOLDER = '.confidence';
const ANSWER_FILE = /^\.confidence\/([0-9a-f]{6,16})\.(accepted|rejected)$/;
const VERDICTS = ['accepted', 'rejected'] as const;

export type Answer = (typeof VERDICTS)[number];

export interface Answers extends Record<Answer, readonly { readonly id: string; readonly path: string }[]> {
  readonly notes: readonly string[];
}

export interface RecordedAnswer {
  /** From the repository's root. */
  readonly path: string;
  /** Git ignores the file, so it would not reach CI. */
  readonly isIgnored: boolean;
}

export const isAnswerFile = (path: string): boolean => ANSWER_FILE.test(path);

/** Only those that the change adds or edits count: what the base holds was said of an earlier change. */
export async function readAnswers(range: Range, host: Host): Promise<Answers> {
  const changed = (await changedPaths(range)).filter(isAnswerFile);
  const contents = await Promise.all(changed.map((path) => readFileAt(range, 'head', path)));
  const ofHead = changed.filter((_, index) => contents[index]);
  const local = (await uncommittedAnswers(range, host)).filter((path) => !ofHead.includes(path));
  const parse = (path: string) => ({ id: ANSWER_FILE.exec(path)?.[1] ?? '', path });
  const later = local.map(parse);
  const all = [...ofHead.map(parse).filter(({ id }) => !later.some((one) => one.id === id)), ...later];
  return {
    accepted: all.filter(({ path }) => path.endsWith('.accepted')),
    rejected: all.filter(({ path }) => path.endsWith('.rejected')),
    notes: local.length > 0 ? [`The new answers in ${FOLDER}/ count in CI only once they are committed.`] : [],
  };
}

/** They count where the head is what is checked out, so that the run after a review need not wait for a commit. */
async function uncommittedAnswers({ root, head }: Range, host: Host): Promise<string[]> {
  if ((await readdir(join(root, FOLDER)).catch(() => [])).length === 0) return [];
  const ask = (...args: string[]): Promise<string> => git(args, root, host).then(String, () => '');
  if (head.kind === 'commit' && (await ask('rev-parse', 'HEAD')).trim() !== head.commit) return [];
  const lists = await Promise.all([
    ask('ls-files', '-z', '--others', '--', FOLDER),
    ask('diff-index', '-z', '--cached', '--name-only', '--diff-filter=A', head.commit, '--', FOLDER),
  ]);
  return lists.flatMap((list) => list.split('\0')).filter(isAnswerFile);
}

/** Writes the answer into the working tree in place of any other. */
export async function recordAnswer(
  report: Report,
  difference: ListedDifference,
  answer: Answer,
  root: string,
  host: Host,
): Promise<RecordedAnswer> {
  const pathOf = (verdict: Answer): string => `${FOLDER}/${difference.id}.${verdict}`;
  const path = pathOf(answer);
  if ((await lstat(join(root, FOLDER)).catch(() => undefined))?.isDirectory() === false) {
    throw new UsageError(`Cannot record the answer, as ${FOLDER} is a file or a link. Move it away.`);
  }
  await writeWhole(join(root, path), describeAnswer(report, difference, answer));
  for (const other of VERDICTS) if (other !== answer) await rm(join(root, pathOf(other)), { force: true });
  const isIgnored = await git(['check-ignore', '--quiet', '--', path], root, host).then(
    () => true,
    () => false,
  );
  return { path, isIgnored };
}

/** For those who read the pull request. The base's commit makes a later answer to the same difference an edit. */
function describeAnswer({ run }: Report, difference: ListedDifference, answer: Answer): string {
  const lines = [
    `${difference.function}: ${difference.summary}`,
    ...difference.counterexamples.flatMap(({ call, before, after }) => [
      '',
      call,
      `before  ${before}`,
      `after   ${after}`,
    ]),
    '',
    `"confidence-score review" ${answer} this against ${run.base.commit.slice(0, 7)}. Once merged, the file can be deleted.`,
  ];
  return `${lines.flatMap((text) => text.split('\n').map(plainLine)).join('\n')}\n`;
}
