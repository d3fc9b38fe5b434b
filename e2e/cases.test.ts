import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Report } from '@confidence-scorer/report';
import { expect, test } from '@jest/globals';
import { readCase } from './testing/case-file.js';
import { PYTHON_TOOLS, score } from './testing/command.js';
import { expectToldApart } from './testing/intent.js';
import { providePackages } from './testing/packages.js';
import { expectReplayed } from './testing/replay.js';
import { withChange } from './testing/repository.js';

const FOLDER = fileURLToPath(new URL('cases', import.meta.url));
const names = readdirSync(FOLDER, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.case'));

/** Each word of an `expect:` line that is true of the entry. */
function wordsFor(entry: Report['functions'][number] | undefined): string[] {
  if (!entry) return ['absent'];
  if (entry.status === 'failed') return entry.counterexample?.call ? ['failed'] : [];
  return [entry.status, 'not-failed', ...(entry.status === 'passed' && entry.notices.length > 0 ? ['notice'] : [])];
}

test.concurrent.each(names.sort())('%s', async (name) => {
  const sample = readCase(join(FOLDER, name));
  await withChange(sample, async (repository) => {
    providePackages(repository.root, sample.npm, sample.prepare);
    repository.write(sample.ignored);
    const tree = repository.tree();
    const env = sample.needsPythonPackages ? { VIRTUAL_ENV: PYTHON_TOOLS } : {};

    const { report, status } = await score(repository.root, [], env);

    const misses = sample.expected.flatMap(({ id, allowed }) => {
      const entry = report.functions.find((candidate) => candidate.id === id);
      return wordsFor(entry).some((word) => allowed.includes(word)) ? [] : [{ id, allowed, entry }];
    });
    expect(misses).toEqual([]);
    expect({ gate: report.gate, status }).toEqual({ gate: sample.gate, status: sample.gate === 'failed' ? 1 : 0 });
    if (sample.differences !== undefined) expect(report.differences).toHaveLength(sample.differences);
    await expectReplayed(repository.root, report, env);
    expect(repository.tree()).toEqual(tree);
    if (Object.keys(sample.fixed).length > 0) await expectToldApart(repository, report, sample.fixed, env);
  });
});
