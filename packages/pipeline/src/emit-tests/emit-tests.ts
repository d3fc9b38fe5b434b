import { mkdir, readFile, realpath, writeFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { resolveRange } from '@confidence-scorer/diff-extraction';
import type { Report } from '@confidence-scorer/report';
import { messageOf, UsageError } from '../errors.js';
import { hostOf } from '../host.js';
import type { ScoreOptions } from '../options.js';
import {
  distinctCounterexamples,
  hasCounterexample,
  NOT_SAVED,
  savedCounterexamples,
} from '../replay/saved-counterexamples.js';
import { Sources } from './sources.js';
import type { TestFile } from './test-file.js';

export interface EmitOptions extends Pick<ScoreOptions, 'repo' | 'head' | 'staged' | 'env' | 'signal'> {
  /** Where the test files go. */
  readonly folder: string;
  /** Only this difference's counterexample, by its id. */
  readonly difference?: string;
}

export interface EmittedTests {
  /** `existed` marks a file that was already there with just this text. */
  readonly files: readonly { readonly path: string; readonly tests: number; readonly existed: boolean }[];
  /** The counterexamples for which no faithful test can be written. */
  readonly leftOut: readonly { readonly id: string; readonly reason: string }[];
}

/** Writes the counterexamples that are not accepted as tests in the project's own framework. It never overwrites a file. */
export async function emitTests(report: Report, options: EmitOptions): Promise<EmittedTests> {
  const all =
    options.difference === undefined
      ? savedCounterexamples(report).filter(({ accepted }) => !accepted)
      : distinctCounterexamples(report, options.difference);
  const saved = all.filter(hasCounterexample);
  const unsaved = new Set(all.filter(({ owner }) => !owner.counterexample).map(({ owner }) => owner.id));
  const withheld = [...unsaved].map((id) => ({ id, reason: NOT_SAVED }));
  if (saved.length === 0) return { files: [], leftOut: withheld };
  const { repo, head, staged, env, signal, folder } = options;
  const range = await resolveRange({ repo, base: head ?? 'HEAD', head, staged, env, signal });
  const realFolder = await mkdir(folder, { recursive: true }).then(() => realpath(folder), refuse(folder));
  const { draftTests } = await import('./draft-tests.js');
  const { drafts, leftOut } = await draftTests(saved, {
    sources: new Sources(range),
    folder: relative(range.root, realFolder).replaceAll(sep, '/'),
    host: hostOf(options),
  });
  const files = [];
  for (const { file, tests } of drafts) files.push({ ...(await writeNew(folder, file)), tests });
  return { files, leftOut: [...leftOut, ...withheld] };
}

async function writeNew(folder: string, file: TestFile): Promise<{ path: string; existed: boolean }> {
  const text = file.text();
  for (let count = 1; ; count++) {
    const path = join(folder, file.fileName(count === 1 ? '' : String(count)));
    const isNew = await writeFile(path, text, { flag: 'wx' }).then(
      () => true,
      (error: NodeJS.ErrnoException) => (error.code === 'EEXIST' ? false : refuse(folder)(error)),
    );
    if (isNew || (await readFile(path, 'utf8').catch(() => undefined)) === text) return { path, existed: !isNew };
  }
}

function refuse(folder: string): (cause: unknown) => never {
  return (cause) => {
    const [why] = messageOf(cause).split(',');
    throw new UsageError(`Cannot write tests to ${JSON.stringify(folder)} (${why}). Give a writable folder.`, {
      cause,
    });
  };
}
