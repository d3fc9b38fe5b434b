import { expect, test } from '@jest/globals';
import { renderReport } from './render.js';
import { entry, failure, reportOf } from './testing/sample.js';

const report = reportOf(
  [
    entry('a.ts::fine'),
    entry('a.ts::unsure', { status: 'inconclusive' }),
    entry('a.ts::fresh', { status: 'skipped', presence: 'added', base: undefined }),
    entry('a.ts::caller', { status: 'error', edited: false }),
  ],
  {
    verdict: 'pass',
    files: [
      { path: 'a.ts', source: true, unchecked: [{ reason: 'outside any function', what: 'LIMIT', line: 7 }] },
      { path: 'a.test.ts', source: false, unchecked: [{ reason: 'excluded' }] },
    ],
  },
);
const GAPS = '2 edited functions got no verdict (1 added or removed), and changes in 1 file are not checked';

test.each(['terminal', 'markdown'] as const)(
  '%s says first what got no verdict, and then names each place',
  (format) => {
    const text = renderReport(report, format);
    expect(text.split('\n')[0]).toContain(GAPS);
    expect(text.split('\n')[0]).not.toContain('✅');
    expect(text).toMatch(/outside any function\W+a\.ts:7 \(LIMIT\)\W+excluded\W+a\.test\.ts/);
  },
);

test('the formats for machines say it first too', () => {
  expect(renderReport(report, 'json').split('\n')[0]).toBe('{ "editedWithoutVerdict": 2,');
  expect(JSON.parse(renderReport(report, 'sarif')).runs[0].results[0].message.text).toContain(GAPS);
  expect(JSON.parse(renderReport(report, 'gitlab'))[0].description).toContain(GAPS);
});

test('a module that no longer loads comes before the differences', () => {
  const broken = reportOf([failure('a.ts::f', 'f()'), failure('b.ts::g', 'import "./b.ts"', { brokenOnHead: true })]);
  expect(renderReport(broken, 'terminal')).toMatch(/No longer loads\n.*\n +b\.ts::g\n\nBehaviour changed/);
  expect(JSON.parse(renderReport(broken, 'gitlab'))[0].check_name).toBe('no-longer-loads');
});
