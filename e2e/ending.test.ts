import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { COMMAND, plainEnvironment } from './testing/command.js';
import { withChange } from './testing/repository.js';

// Both get stuck inside a regular expression, where no step counter runs and no closed pipe is noticed.
const stuck = (comparison: string) => ({
  'confidence.yml': 'limits:\n  call_timeout_seconds: 100\n',
  'stuck.js': `export const stuck = () => /^(a+)+$/.test('a'.repeat(60) + '!') ${comparison} true;\n`,
  'stuck.py': `import re\ndef stuck() -> bool:\n    return re.match(r"(a+)+$", "a" * 60 + "!") ${comparison} None\n`,
});

function read(path: string): string {
  try {
    return readFileSync(path, 'latin1');
  } catch {
    return '';
  }
}

/** The CPU ticks of each process below this one, by id. */
function descendants(pid: number): Map<number, number> {
  const children = read(`/proc/${pid}/task/${pid}/children`).split(' ').filter(Boolean).map(Number);
  const ticks = (child: number) => Number(read(`/proc/${child}/stat`).split(') ')[1]?.split(' ')[11]);
  return new Map(children.flatMap((child) => [[child, ticks(child)] as const, ...descendants(child)]));
}

const isAlive = (pid: number) => /\) [^Z]/.test(read(`/proc/${pid}/stat`));

async function until(holds: () => boolean): Promise<void> {
  for (let tries = 0; tries < 1000 && !holds(); tries++) await sleep(100);
}

(process.platform === 'linux' ? test.concurrent : test.skip).each([
  ['SIGTERM', 'auto'],
  ['SIGKILL', 'auto'],
  ['SIGKILL', 'off'],
] as const)('%s leaves no executor behind with sandbox: %s', async (signal, sandbox) => {
  const files = (comparison: string) => {
    const all = stuck(comparison);
    return { ...all, 'confidence.yml': `${all['confidence.yml']}sandbox: '${sandbox}'\n` };
  };
  await withChange({ base: files('=='), head: files('!=') }, async ({ root }) => {
    const temporary = mkdtempSync(join(tmpdir(), 'ending-'));
    const args = [COMMAND, 'run', '--base', 'HEAD~1', '--workers', '2'];
    const child = spawn(process.execPath, args, {
      cwd: root,
      env: plainEnvironment({ TMPDIR: temporary }),
      stdio: 'ignore',
    });
    const spinning = () => [...descendants(child.pid!)].filter(([, ticks]) => ticks > 35);
    await until(() => spinning().length >= 4);
    const started = [...descendants(child.pid!).keys()];

    child.kill(signal);
    await once(child, 'exit');
    await until(() => !started.some(isAlive));

    const [left, folders] = [started.filter(isAlive), readdirSync(temporary)];
    for (const pid of left) process.kill(pid, 'SIGKILL');
    rmSync(temporary, { recursive: true });
    expect(started.length).toBeGreaterThanOrEqual(4);
    expect(left).toEqual([]);
    if (signal === 'SIGTERM') expect(folders).toEqual([]);
  });
});
