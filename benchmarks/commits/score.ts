import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Report } from '@confidence-scorer/report';
import { execa } from 'execa';
import { CACHE, ROOT } from '../shared/folders.js';
import { type Entry, idOf } from './list.js';
import type { CommitRow } from './summary.js';

export const REPORTS = join(CACHE, 'commit-reports');

/** Runs the built command on one commit, at its default settings, and keeps the report for reading. */
export async function score(entry: Entry, clone: string): Promise<CommitRow> {
  const id = idOf(entry);
  const range = ['--repo', clone, '--base', `${entry.commit}^`, '--head', entry.commit];
  // No provider's key reaches the command, so only the differential check runs.
  const env = { PATH: process.env.PATH, HOME: process.env.HOME, LANG: 'C.UTF-8' };
  const { stdout, stderr, exitCode } = await execa(
    process.execPath,
    [join(ROOT, 'dist', 'cli.js'), 'run', ...range, '--format', 'json'],
    { cwd: clone, env, extendEnv: false, reject: false },
  );
  if (exitCode !== 0 && exitCode !== 1) return { id, blocked: false, edited: [], fault: stderr.split('\n').at(-1) };

  await mkdir(REPORTS, { recursive: true });
  await writeFile(join(REPORTS, `${id.replace(/[/ ]/g, '+')}.json`), stdout);
  const { gate, functions } = JSON.parse(stdout) as Report;
  const edited = functions.filter((one) => one.edited && one.presence === 'both').map(({ status }) => status);
  return { id, blocked: gate === 'failed', edited };
}
