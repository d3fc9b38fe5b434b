import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { BENCHMARKS, ROOT } from '../shared/folders.js';

export interface Usage {
  readonly seconds: number;
  readonly cpu: number;
  /** The peak of the largest process. */
  readonly megabytes: number;
  readonly stdout: string;
}

export class Meter {
  constructor(readonly python: string) {}

  async run(cwd: string, command: readonly string[]): Promise<Usage> {
    // Both sides start the same interpreter, and neither through a version manager's shim.
    const PATH = [dirname(this.python), process.env.PATH].join(delimiter);
    const env = { PATH, HOME: process.env.HOME, LANG: 'C.UTF-8' };
    const { stdout } = await execa(this.python, [join(BENCHMARKS, 'speed', 'usage.py'), ...command], {
      cwd,
      env,
      extendEnv: false,
    });
    return JSON.parse(stdout) as Usage;
  }

  /** Scores the last commit. A run that did not pass `expected` functions measures nothing. */
  async score(repo: string, expected: number, ...flags: string[]): Promise<Usage & { inputs: number }> {
    const command = [join(ROOT, 'dist', 'cli.js'), 'run', '--base', 'HEAD~1', '--head', 'HEAD', '--format', 'json'];
    const usage = await this.run(repo, [process.execPath, ...command, ...flags]);
    const { functions } = JSON.parse(usage.stdout) as { functions: { status: string; inputs: number }[] };
    const passed = functions.filter(({ status }) => status === 'passed');
    if (passed.length !== expected)
      throw new Error(`${passed.length} functions passed, not ${expected}: ${usage.stdout}`);
    return { ...usage, inputs: passed.reduce((sum, { inputs }) => sum + inputs, 0) };
  }
}

/** Each contender's median run by wall time. They take turns, after a round that is not counted. */
export async function race<Name extends string>(
  contenders: Readonly<Record<Name, () => Promise<Usage>>>,
  rounds: number,
): Promise<Record<Name, Usage>> {
  const entries = Object.entries<() => Promise<Usage>>(contenders).map(([name, run]) => ({
    name,
    run,
    runs: [] as Usage[],
  }));
  for (let round = 0; round <= rounds; round++) for (const { run, runs } of entries) runs.push(await run());
  const median = (runs: Usage[]): Usage | undefined => runs.slice(1).sort((a, b) => a.seconds - b.seconds)[rounds >> 1];
  return Object.fromEntries(entries.map(({ name, runs }) => [name, median(runs)])) as Record<Name, Usage>;
}
