import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { resolveRange } from '@confidence-scorer/diff-extraction';
import type { ListedDifference, Report } from '@confidence-scorer/report';
import { emitTests, type EmitOptions, type EmittedTests } from '../emit-tests/emit-tests.js';
import { UsageError } from '../errors.js';
import { git, hostOf } from '../host.js';
import { recordAnswer, type Answer, type RecordedAnswer } from './answers.js';
import { editedLines } from './edited-lines.js';

export interface ReviewOptions extends Omit<EmitOptions, 'folder' | 'difference'> {
  /** By default the repository's `tests`, `test` or `__tests__`. */
  readonly testFolder?: string;
}

/** What can be done with each of a report's differences. It writes to the working tree only, and never commits. */
export interface Review {
  /** The lines that its edits removed and added, each with its sign. Empty where the report's commits are not here. */
  linesOf(difference: ListedDifference): Promise<string[]>;
  record(difference: ListedDifference, answer: Answer): Promise<RecordedAnswer>;
  /** A test of what the base did. */
  writeTest(difference: ListedDifference): Promise<EmittedTests>;
}

const TEST_FOLDERS = ['tests', 'test', '__tests__'];
const DIFF = ['diff', '--unified=0', '--no-color', '--no-ext-diff', '--no-textconv'];

export async function openReview(report: Report, options: ReviewOptions): Promise<Review> {
  if (!report.differences) throw new UsageError('This report is too old to have ids. Run "review" without it.');
  const { repo, env, signal } = options;
  const host = hostOf(options);
  const { root } = await resolveRange({ repo, env, signal, base: 'HEAD' });
  const { base, head } = report.run;
  const revisions = {
    commit: [base.commit, head.commit],
    index: ['--cached', base.commit],
    'working-tree': [base.commit],
  };
  const usual = TEST_FOLDERS.map((name) => join(root, name));
  const folder = options.testFolder ?? usual.find((path) => existsSync(path)) ?? join(root, 'tests');
  return {
    async linesOf({ edits }) {
      const lines: string[] = [];
      for (const file of new Set(edits.map((edit) => edit.file))) {
        const args = [...DIFF, ...revisions[head.kind], '--', `:(literal)${file}`];
        const patch = await git(args, root, host).then(String, () => '');
        lines.push(
          ...editedLines(
            patch,
            edits.filter((edit) => edit.file === file),
          ),
        );
      }
      return lines;
    },
    record: (difference, answer) => recordAnswer(report, difference, answer, root, host),
    writeTest: ({ id }) => emitTests(report, { ...options, folder, difference: id }),
  };
}
