import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { marked } from 'marked';
import { renderReport } from '../render.js';
import { entry, failure, reportOf, reportQuoting, SAMPLE } from '../testing/sample.js';

const repositoryUrl = 'https://example.com/owner/name';

test('shows the verdict and each counterexample, and folds the rest away', () => {
  expect(renderReport(SAMPLE, 'markdown', { repositoryUrl })).toMatchSnapshot();
});

test('marks what came of each finding', () => {
  const report = reportOf([]);
  report.checks[1]!.findings = [
    { severity: 'high', summary: 'Drops the check', file: 'a.ts', line: 4, execution: 'confirmed' },
    { severity: 'low', summary: 'May overflow', execution: 'not-reproduced', outsideDiff: true },
  ];
  expect(renderReport(report, 'markdown')).toContain(
    '- (high, confirmed) in [`a.ts:4`](a.ts#L4): Drops the check\n- (low, not reproduced, outside the diff): May overflow',
  );
});

test('whatever the text, it makes no markup, mention, reference or link', () => {
  const pieces = [
    '@team',
    '#12',
    'GH-3',
    ':smile:',
    '<img src=x>',
    '</details>',
    '<!--',
    '![a](b)',
    '[a]: b',
    '](x)',
    '$x$',
  ]
    .concat(['https://other.example', 'www.other.example', 'a@other.example', '`', '``', '```', '~~a~~', '*a*', '_a_'])
    .concat([
      '|',
      '\\',
      '\n',
      '\r',
      '\n\n',
      ' ',
      '    ',
      '# ',
      '1. ',
      '- ',
      '> ',
      '---',
      '&amp;',
      '../',
      '//',
      '.',
      'a',
    ]);
  const texts = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 }).map((parts) => parts.join(''));
  const outsideCode = (text: string): string =>
    marked
      .parse(renderReport(reportQuoting(text), 'markdown', { repositoryUrl }), { async: false })
      .replace(/<code[^>]*>[^<]*<\/code>/g, '')
      .replace(/<a href="https:\/\/example\.com\/owner\/name\/blob\/b{40}\/[\w%./~-]+#L\d+(-L\d+)?"><\/a>/g, '');
  const tagsOf = (html: string): string[] => html.match(/<[^>]*>/g) ?? [];
  const ordinary = tagsOf(outsideCode('word'));
  const law = (text: string): void => {
    const html = outsideCode(`${text}z`);
    expect(tagsOf(html)).toEqual(ordinary);
    expect(html).not.toMatch(/@|(?<!&)#\d|GH-|:smile:|other\.example|\$/);
  };
  fc.assert(fc.property(texts, law), { seed: 1, numRuns: 150 });
});

test('a large report loses detail and keeps every verdict', () => {
  const functions = Array.from({ length: 400 }, (_, index) =>
    (index % 2 ? entry : (id: string) => failure(id, `f("${'é'.repeat(3000)}")`))(`src/file${index}.ts::f`),
  );
  const text = renderReport(reportOf(functions), 'markdown', { repositoryUrl });
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(65_000);
  expect(functions.filter(({ id }) => !text.includes(id))).toEqual([]);
  expect(text).toContain('before: throws RangeError');
  expect(text).toContain('Shortened to fit');
});

test('where even the names do not fit, their totals do', () => {
  const functions = Array.from({ length: 3000 }, (_, index) => failure(`src/file${index}.ts::f`, 'f()'));
  const text = renderReport(reportOf(functions), 'markdown');
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(65_000);
  expect(text).toMatch(/Hard fail.*3000 failed.*and 2500 more/s);
});
