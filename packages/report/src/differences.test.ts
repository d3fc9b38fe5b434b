import { expect, test } from '@jest/globals';
import { marked } from 'marked';
import { annotationsOf, FORMATS, readCheckbox, renderBacktest, renderReport, type Report } from './index.js';
import { entry, failure, OLD_SAMPLE, reportOf, SAMPLE, withDifferences } from './testing/sample.js';

const many = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, at) => make(at));

const FIVE = withDifferences(reportOf(many(5, (index) => failure(`src/fees.ts::fee${index}`, `fee${index}(0, -1)`))));

const caller = { edited: false, distance: 1, causes: ['src/round.ts::round'] };
const FAR = withDifferences(
  reportOf([
    failure('src/round.ts::round', 'round(0.5)'),
    ...many(90, (index) => failure(`src/a${index}.ts::differs${index}`, 'f(1)', caller)),
    ...many(40, (index) => entry(`src/b${index}.ts::agrees${index}`, caller)),
  ]),
);

test('five differences fit on a screen of 24 lines', () => {
  const lines = renderReport(FIVE, 'terminal').trimEnd().split('\n');
  expect(lines.length).toBeLessThanOrEqual(24);
  expect(lines.filter((line) => line.includes('throws RangeError: bad percent  →  0'))).toHaveLength(5);
  // The first is the likeliest accident, so the hint must not offer it.
  expect(lines.join('\n')).toContain('--accept ID');
});

test.each(FORMATS.filter((format) => format !== 'json'))(
  'an edit that reaches 90 callers is one entry in %s',
  (format) => {
    const text = renderReport(FAR, format);
    expect(text.match(/bad percent/g)).toHaveLength(1);
    expect(text).toContain('and 87 more');
  },
);

test('no hint offers to accept what a review rejected', () => {
  expect(
    renderReport(
      withDifferences(OLD_SAMPLE, () => ({ rejected: true })),
      'terminal',
    ),
  ).not.toContain('Intended?');
});

test('callers that fared alike take one line beside a difference', () => {
  expect(renderReport(FAR, 'terminal')).toMatch(/passed +src\/b0.ts::agrees0 and 39 more/);
});

test("a difference is marked on its edits' lines, not on its function's", () => {
  const edits = [20, 31].map((line) => ({ cause: 'src/rates.ts::VAT', file: 'src/rates.ts', line, endLine: line + 2 }));
  const report = withDifferences(reportOf([failure('a.ts::f', 'f()')]), () => ({ edits }));
  expect(annotationsOf(report)).toMatchObject([{ file: 'src/rates.ts', line: 20, endLine: 22, subject: '3f9a1c' }]);
  const [result] = JSON.parse(renderReport(report, 'sarif')).runs[0].results;
  expect(result.relatedLocations).toMatchObject([{ physicalLocation: { region: { startLine: 31, endLine: 33 } } }]);
  expect(JSON.parse(renderReport(report, 'gitlab'))[0].location.lines).toEqual({ begin: 20, end: 22 });
  expect(renderReport(report, 'terminal')).toContain('✗ 3f9a1c  src/rates.ts:20-22,31-33');
});

test('long values are cut around the place where they part', () => {
  const counterexample = {
    call: 'f()',
    before: `${'x'.repeat(900)}old`,
    after: `${'x'.repeat(900)}new`,
    reason: 'r',
    input: 0,
  };
  const text = renderReport(withDifferences(reportOf([failure('a.ts::f', '', { counterexample })])), 'terminal');
  expect(text).toMatch(/before +…x+old\n +after +…x+new/);
});

test('a comment has a checkbox for what a maintainer can decide, and says who did', () => {
  const decided = [
    {},
    { accepted: { through: 'pull-request', by: 'kim' } },
    { accepted: { through: 'trailer' } },
  ] as const;
  const three = withDifferences(reportOf(FIVE.functions.slice(0, 3)), (index) => decided[index]!);
  const report: Report = { ...three, run: { ...three.run, acceptsComments: true } };
  const page = renderReport(report, 'markdown', { checkboxes: true });
  expect(page.split('\n').flatMap((line) => readCheckbox(line) ?? [])).toEqual([
    { id: '3f9a1c', isTicked: false },
    { id: '3f9a1d', isTicked: true },
  ]);
  expect(marked.parse(page, { async: false }).match(/type="checkbox"/g)).toHaveLength(2);
  expect(page).toContain('accepted by kim');
  expect(renderReport(three, 'markdown', { checkboxes: true })).not.toContain('[ ]');
});

test('a report that lists no differences is told by cause', () => {
  const text = renderReport(OLD_SAMPLE, 'terminal');
  expect(text).toMatch(/applyDiscount\(0, -1\)[^]*also in total[^]*--accept src\/pricing.ts::applyDiscount/);
});

test('a backtest leads with the differences of each blocked commit', () => {
  const reach = { functions: 1, withVerdict: 1 };
  const commits = [{ commit: 'c'.repeat(40), subject: 'Tidy up', report: SAMPLE }];
  const totals = { blocked: 1, affected: reach, edited: reach, reasons: [], notes: [], timings: SAMPLE.timings };
  const text = renderBacktest({ schemaVersion: 1, ...totals, commits }, 'terminal');
  expect(text).toMatch(/ccccccc +Tidy up\n +✗ 3f9a1c +src\/pricing.ts:4-5[^]*\ncommit +gate/);
});
