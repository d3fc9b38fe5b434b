import { readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { describe, expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import { FORMATS, parseReport, renderReport, reportJsonSchema } from './index.js';
import { entry, failure, reportOf, reportQuoting, SAMPLE } from './testing/sample.js';

describe('the terminal report', () => {
  test('leads with the verdict and the counterexample, and ends with the arithmetic', () => {
    expect(renderReport(SAMPLE, 'terminal')).toMatchSnapshot();
  });

  test('puts a module that no longer loads first, once', () => {
    const broken = { status: 'error' as const, brokenOnHead: true, reason: 'import failed: no x' };
    const text = renderReport(
      reportOf([failure('a.ts::f', 'f()'), entry('b.ts::g', broken), entry('b.ts::h', broken)]),
      'terminal',
    );
    expect(text).toContain('No longer loads\n  ! import failed: no x\n    b.ts::g\n    b.ts::h\n\nBehaviour changed');
  });

  test.each(['terminal', 'markdown'] as const)('tells a failed import once in %s, with all its functions', (format) => {
    const fault = { status: 'error' as const, reason: 'import failed: no such package' };
    const text = renderReport(reportOf([entry('b.ts::g', fault), entry('c.ts::h', fault), entry('a.ts::f')]), format);
    expect(text.match(/no such package/g)).toHaveLength(1);
    expect(text).toMatch(/Could not be run[^]*b\.ts::g[^]*c\.ts::h/);
  });

  test('says once for each open cause how to accept it', () => {
    const causes = ['a b.ts::RATE', 'c.ts::agreed', 'c.ts::same'];
    const functions = [
      failure('d.ts::f', 'f()', { causes: [...causes, 'd.ts::f'] }),
      failure('d.ts::g', 'g()', { causes }),
    ];
    const report = reportOf([...functions, entry('c.ts::same')], { causes: [{ id: 'c.ts::agreed', accepted: true }] });
    expect(renderReport(report, 'terminal').match(/--accept .*/g)).toEqual([
      "--accept 'a b.ts::RATE'",
      '--accept d.ts::f',
    ]);
  });

  test('offers no trailer where trailers do not count', () => {
    const report = { ...SAMPLE, run: { ...SAMPLE.run, acceptsTrailers: false } };
    expect(renderReport(report, 'terminal') + renderReport(report, 'markdown')).not.toContain('Behavior-Change');
  });

  test('explains why a clean change stops short of a pass', () => {
    const text = renderReport(reportOf([entry('a.ts::f')]), 'terminal');
    expect(text).toContain('No difference was found. The score is capped because semantic_diff gave no result.');
    const partly = reportOf([entry('a.ts::f'), entry('a.ts::g', { status: 'error' })]);
    expect(renderReport(partly, 'terminal')).not.toContain('No difference was found');
  });

  test('colour changes no word', () => {
    const coloured = renderReport(SAMPLE, 'terminal', { color: true });
    expect(coloured).toContain('\u001B[1;31mHARD FAIL');
    expect(stripVTControlCharacters(coloured)).toBe(renderReport(SAMPLE, 'terminal'));
  });
});

describe.each(FORMATS)('%s is safe to print in a log', (format) => {
  test.each([
    '\u001B[2J\u009B31m\u202E',
    'a\n::error::x\r::stop-commands::y',
    '::notice::x',
    '###[group]x ##vso[task.x]',
  ])('with %j', (text) => {
    const output = renderReport(reportQuoting(text), format);
    expect(output.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202E]|##(vso)?\[/u);
    expect(output).not.toMatch(/^\s*::/m);
  });
});

describe('a saved report', () => {
  test('comes back as it was', async () => {
    const report = reportQuoting('##[x] \u009B \u2028 \uD800 é😀');
    expect(await parseReport(renderReport(report, 'json'))).toEqual({ ...report, editedWithoutVerdict: 2 });
  });

  test.each([
    ['{"schemaVersion": 1, "sco', 'is not JSON, or is cut short'],
    ['null', 'is not a report'],
    ['{"schemaVersion": 2}', 'version 2, and 1 is supported'],
    [JSON.stringify({ ...SAMPLE, verdict: 'fine' }), 'is not a report (verdict: '],
  ])('is refused with its cause (%#)', async (text, message) => {
    await expect(parseReport(text)).rejects.toThrow(message);
  });

  test('has its JSON Schema shipped; "confidence-score schema report" prints it anew', async () => {
    const shipped: unknown = JSON.parse(readFileSync(new URL('../assets/report.schema.json', import.meta.url), 'utf8'));
    expect(shipped).toEqual(await reportJsonSchema());
    const validate = new Ajv().compile(shipped as object);
    expect([validate(SAMPLE), validate({ ...SAMPLE, gate: 'open' })]).toEqual([true, false]);
  });
});
