import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { buildReport } from '../metrics/report.js';
import { runReviewers } from '../run/run.js';
import { exportGrades, importGrades } from '../sheets/grades.js';
import { perfect, sampleBench, serveScripts } from '../testing/bench.js';
import { runJudges } from './judge.js';

const verdict = (right: boolean) => ({ reason: 'As arranged.', verdict: right ? 'right' : 'wrong' });

test('judges see each explanation once a repeat, and are measured against themselves, each other and the user', async () => {
  const dir = await sampleBench();
  const reviewers = await serveScripts({ castor: perfect, pollux: perfect });
  await runReviewers({ dir, engines: reviewers.engines, env: {} });
  const { engines, requests } = await serveScripts({
    lenient: ({ index }) => verdict(index < 6),
    strict: ({ index, time }) => verdict(index < (time === 1 ? 4 : 3)),
  });
  // Two reviewers in two modes said the same of the eight holes that have an input.
  expect(await runJudges({ dir, engines, env: {} })).toMatchObject({ asked: 8 * 2 * 2, faults: 0 });
  expect(requests[0]!.prompt).toContain('before: 11\nafter: 9');
  expect(JSON.stringify(requests)).not.toMatch(/castor|pollux/);

  const sheet = await exportGrades(dir, 6);
  expect(sheet).not.toMatch(/castor|pollux|lenient|strict/);
  const rows = parse<{ id: string; file: string }>(sheet, { columns: true, bom: true });
  // Two from each pair of verdicts, though half of all explanations have the first.
  expect(
    rows
      .map(({ file }) => file)
      .sort()
      .slice(2),
  ).toEqual(['hole_4.js', 'hole_5.js', 'hole_6.js', 'hole_7.js']);
  const graded = rows.map(({ id, file }) => `${id},${file < 'hole_6' ? 'Right' : 'wrong'}`);
  writeFileSync(join(dir, 'grades.csv'), ['id,grade', ...graded].join('\n'));
  expect(await importGrades(dir, join(dir, 'grades.csv'))).toEqual({ rows: 6, changed: 6 });

  const { explanations, judges } = await buildReport(dir);
  expect(explanations.filter(({ engine, mode }) => engine === 'pollux' && mode === 'blind')).toMatchObject([
    { judge: 'lenient', explained: { value: 6 / 8, cases: 8 } },
    { judge: 'strict', explained: { value: 4 / 8, cases: 8 } },
  ]);
  expect(judges).toMatchObject([
    { judge: 'lenient', against: 'itself', share: { value: 1 }, kappa: 1, stricter: null },
    { judge: 'strict', against: 'itself', share: { value: 7 / 8 }, kappa: 0.75 },
    { judge: 'lenient', otherJudge: 'strict', share: { value: 6 / 8 }, kappa: 0.5, stricter: 'second' },
    { judge: 'lenient', against: 'user', share: { value: 1, cases: 6 }, stricter: null },
    { judge: 'strict', against: 'user', share: { value: 4 / 6 }, stricter: 'first' },
  ]);
});
