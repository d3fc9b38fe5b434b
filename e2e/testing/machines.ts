import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { detectIsolation, type Isolation } from '@confidence-scorer/differential-runner';
import { afterAll } from '@jest/globals';
import type { Environment } from './command.js';

/** One isolation level with one version of Node. */
export interface Machine {
  readonly name: string;
  readonly isolation: Isolation;
  readonly nodeMajor: number;
  /** For `command` and `score`. */
  readonly env: Environment;
  /** The line that confidence.yml needs. */
  readonly config: string;
}

const folders: string[] = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true })));

/** A PATH with git, Python and only these of the sandboxes' programs. */
function pathWith(...programs: string[]): string {
  const folder = mkdtempSync(join(tmpdir(), 'confidence-path-'));
  folders.push(folder);
  const find = (script: string): string => execFileSync('sh', ['-c', script], { encoding: 'utf8' }).trim();
  for (const name of ['git', ...programs]) {
    const program = find(`command -v ${name} || :`);
    if (program) symlinkSync(program, join(folder, name));
  }
  symlinkSync(find(`python3 -c 'import sys; print(sys.executable)'`), join(folder, 'python3'));
  return folder;
}

const paths = [process.env.PATH, ...(process.platform === 'linux' ? [pathWith('setpriv', 'unshare'), pathWith()] : [])];
const levels = new Map<Isolation, string | undefined>();
for (const searchPath of paths.toReversed()) levels.set(await detectIsolation({ searchPath }), searchPath);
levels.set('none', process.env.PATH);

const nodes = [process.execPath, ...(process.env.CONFIDENCE_TEST_NODES?.split(delimiter) ?? [])].filter(Boolean);

/** Every isolation level that works here, with this Node and each that CONFIDENCE_TEST_NODES lists. */
export const MACHINES: readonly Machine[] = nodes.flatMap((NODE) => {
  const nodeMajor = parseInt(execFileSync(NODE, ['-p', 'process.versions.node'], { encoding: 'utf8' }));
  return [...levels].map(([isolation, PATH]) => ({
    name: `${isolation} on Node ${nodeMajor}`,
    isolation,
    nodeMajor,
    env: { PATH, NODE },
    config: `sandbox: '${isolation === 'none' ? 'off' : 'auto'}'\n`,
  }));
});
