import { createRequire } from 'node:module';
import { expect, test } from '@jest/globals';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { annotationsOf, renderReport, type Report } from '../index.js';
import { failure, reportOf, reportQuoting, SAMPLE } from '../testing/sample.js';

const ajv = new Ajv({ strict: false, unicodeRegExp: false });
addFormats(ajv);
const validate = ajv.compile(
  createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'),
);

const parsed = (report: Report, format: 'sarif' | 'gitlab') => JSON.parse(renderReport(report, format));

test('marks the changed lines, most serious first, and leaves clean functions alone', () => {
  expect(annotationsOf(SAMPLE).map(({ level, rule, file, line }) => `${level} ${rule} ${file}:${line}`)).toEqual([
    'warning incomplete src/tax.ts:7',
    'error behavior-changed src/pricing.ts:4',
    'warning not-checked src/tax.ts:7',
    'note notice src/tax.ts:4',
  ]);
});

test.each([
  ['a sample', SAMPLE],
  ['an empty report', reportOf([])],
  ['odd paths', reportQuoting('naïve "x" 100% #1 \uD800')],
])('the SARIF of %s validates', (_title, report) => {
  validate(parsed(report, 'sarif'));
  expect(validate.errors).toBeNull();
});

test('in SARIF a path is encoded, and a call is neither a placeholder nor a link', () => {
  const [result] = parsed(reportOf([failure('my app/é.ts::f', 'f({0}, "[a](b)")')]), 'sarif').runs[0].results;
  expect(result.locations[0].physicalLocation.artifactLocation.uri).toBe('my%20app/%C3%A9.ts');
  expect(result.message.text).toContain('f({{0}}, "\\[a\\](b)")');
});

test('a GitLab finding keeps its fingerprint when the counterexample changes', () => {
  const [first, other] = parsed(reportOf([failure('a.ts::f', 'f(1)'), failure('a.ts::g', 'g(1)')]), 'gitlab');
  const [again] = parsed(reportOf([failure('a.ts::f', 'f(2)')]), 'gitlab');
  expect(first).toEqual({
    description: 'a.ts::f: only the old version throws · f(1) · before: throws RangeError: bad percent · after: 0',
    check_name: 'behavior-changed',
    fingerprint: again.fingerprint,
    severity: 'critical',
    location: { path: 'a.ts', lines: { begin: 4 } },
  });
  expect(other.fingerprint).not.toBe(first.fingerprint);
});
