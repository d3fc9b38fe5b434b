import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { listDifferences, plainLine, type Counterexample, type Report } from '@confidence-scorer/report';
import { expect } from '@jest/globals';
import { command, type Environment } from './command.js';

/** On a busy machine the clock may end an endless loop before the count of steps does. */
const steady = (text: string): string => text.replaceAll(/\bblocks\b/g, 'does not return');

/** How `replay` prints one that still differs, below its heading. */
function printed({ call, before, after }: Counterexample): string {
  const lines = [call, `before  ${before}`, `after   ${after}`].flatMap((text) => text.split('\n'));
  return lines.map((line) => plainLine(`    ${line}`)).join('\n');
}

/** Replays a report's differences in one command. Each must differ again, just as the report says. */
export async function expectReplayed(root: string, report: Report, env: Environment): Promise<void> {
  const counterexamples = listDifferences(report).flatMap((one) => (one.accepted ? [] : one.counterexamples));
  if (counterexamples.length === 0) return;
  const folder = mkdtempSync(join(tmpdir(), 'replay-'));
  try {
    const file = join(folder, 'report.json');
    writeFileSync(file, JSON.stringify(report));
    const { stdout, stderr } = await command(root, ['replay', file, '--head', 'HEAD'], env);
    expect(stdout + stderr).toContain(`Still differing: ${counterexamples.length} of `);
    for (const counterexample of counterexamples) expect(steady(stdout)).toContain(steady(printed(counterexample)));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
