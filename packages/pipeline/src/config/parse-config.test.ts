import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { decodeText } from '../text.js';
import { DEFAULT_CONFIG } from './config.js';
import { STARTER_CONFIG } from './init.js';
import { configJsonSchema } from './json-schema.js';
import { parseConfig } from './parse-config.js';

const parse = (text: string | Buffer) => parseConfig(decodeText(Buffer.from(text)), 'confidence.yml');

const CLEAN = 'exclude:\n  - données/**\nthresholds:\n  pass_at: 90\nstrict_inputs: true\n';

describe('as people save it', () => {
  const expected = {
    ...DEFAULT_CONFIG,
    exclude: ['données/**'],
    thresholds: { pass_at: 90, warn_below: 65, fail_below: 40 },
    strict_inputs: true,
  };
  test.each<[string, string | Buffer]>([
    ['clean', CLEAN],
    ['a byte order mark', `\uFEFF${CLEAN}`],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
    ['UTF-16, big-endian', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from(CLEAN, 'latin1')],
    ['no-break spaces', CLEAN.replaceAll(' ', '\u00A0')],
    ['empty sections', `---\n${CLEAN}limits:\nenv:\nsetup:\nweights:\n  semantic_diff:\n`],
  ])('%s', (_title, text) => {
    expect(parse(text)).toEqual(expected);
  });

  test('or, for UTF-16 with no mark, a message that names the cause', () => {
    expect(() => parse(Buffer.from(CLEAN, 'utf16le'))).toThrow(
      /line \d+: this is not UTF-8 text. Save the file as UTF-8/,
    );
  });
});

test.each<[string, object]>([
  ['', {}],
  ['# nothing yet\n', {}],
  [STARTER_CONFIG, {}],
  ['version: "1"', { version: 1 }],
  ['max_examples: "500"', { max_examples: 500 }],
  ['max_examples: 10_000', { max_examples: 10_000 }],
  ['strict_inputs: Yes\nexecute_changed_code: "no"', { strict_inputs: true, execute_changed_code: false }],
  ['effort: DEEP\nsandbox: off', { effort: 'deep', sandbox: 'off' }],
  ['sandbox: false', { sandbox: 'off' }],
  ['seed: null', { seed: null }],
  [
    'providers:\n  strategy_generation: off\n  semantic_diff: { provider: OpenAI, context_window: "4096" }\n  second_reviewer:\n    - { provider: OpenAI-Compatible, model: 3.10, weight: 2 }',
    {
      providers: {
        strategy_generation: false,
        semantic_diff: { provider: 'openai', context_window: 4096 },
        second_reviewer: [{ provider: 'openai_compatible', model: '3.10', weight: 2 }],
      },
    },
  ],
  ['setup: boot.py', { setup: ['boot.py'] }],
  [
    'env: { VERSION: 3.10, DEBUG: True, ZIP: 01234, BLANK: "" }',
    { env: { VERSION: '3.10', DEBUG: 'True', ZIP: '01234', BLANK: '' } },
  ],
  [
    'inputs:\n  a.py::f: &shared\n    examples: [["1", yes]]\n  a.py::g: *shared',
    { inputs: { 'a.py::f': { examples: [['1', 'yes']] }, 'a.py::g': { examples: [['1', 'yes']] } } },
  ],
])('reads %j', (text, settings) => {
  expect(parse(text)).toEqual({ ...DEFAULT_CONFIG, ...settings });
});

const bomb = [...'bcdefghi']
  .map((name, index) => `${name}: &${name} [${`*${'abcdefgh'[index]},`.repeat(9)}]`)
  .join('\n');

test.each([
  ['seed: 1\ntreshold:\n  pass_at: 9', 'line 2: unknown key "treshold". Did you mean "thresholds"?'],
  ['thresholds:\n  warn_below: 60\n  passAt: 90', 'line 3: unknown key "thresholds.passAt". Did you mean "pass_at"?'],
  ['thresholds:\npass_at: 90', 'line 2: unknown key "pass_at". Did you mean "pass_at" under "thresholds"?'],
  ['limits:\n  seed: 1', 'Did you mean "seed" at the top level'],
  ['exlude:', 'Did you mean "exclude"?'],
  ['inputs:\n  a.ts::f:\n    example: []', 'line 3: unknown key "inputs.a.ts::f.example". Did you mean "examples"?'],
  ['inputs:\n  total:\n    examples: []', 'line 2: "inputs.total": expected a function id'],
  ['\neffort: thorough', 'line 2: "effort" must be one of quick, normal, deep, but is "thorough".'],
  ['weights:\n  semantic_diff: 0,25', 'line 2: "weights.semantic_diff" must be a number, but is "0,25".'],
  ['hard_fail:\n  cap: 135', 'line 2: "hard_fail.cap" must be at most 100, but is 135.'],
  ['exclude:\n  - a\n  - [b]', 'line 3: "exclude.1" must be text, but is a list.'],
  ['thresholds: { pass_at: 60 }', 'Keep fail_below (40) <= warn_below (65) <= pass_at (60).'],
  ['weights: { property_tests: 0, semantic_diff: 0, second_reviewer: 0 }', 'every weight is 0'],
  ['limits:\n\tmax_file_bytes: 1', 'line 2: YAML does not allow tabs'],
  ['seed: 1\nseed: 2', 'line 2: this key is given twice'],
  ['exclude:\n  - **/legacy/**', 'line 2: YAML reads * as an alias. Put the value in quotes.'],
  ['```yaml\nseed: 1\n```', 'line 1: this is a Markdown fence'],
  ['providers:\n  semantic_diff: openai', 'line 2: "providers.semantic_diff": expected a section such as'],
  ['providers:\n  semantic_diff:\n    provider: claude', 'line 3: "providers.semantic_diff.provider" must be one of'],
  [
    'providers:\n  second_reviewer:\n    - provider: Ollama\n      modle: a',
    'line 4: unknown key "providers.second_reviewer.0.modle". Did you mean "model"?',
  ],
  ['- a', 'the file must be a section'],
  [`a: &a [1]\n${bomb}`, 'past the limit of 1000'],
  ['env: &a { A: *a }', 'may not refer to themselves'],
  [`inputs: ${'['.repeat(200)}${']'.repeat(200)}`, 'limit of 64 levels'],
  [`inputs: ${'['.repeat(20_000)}${']'.repeat(20_000)}`, 'limit of 64 levels'],
])('refuses with the cause (%#)', (text, message) => {
  expect(() => parse(text)).toThrow(
    expect.objectContaining({ name: 'UsageError', message: expect.stringContaining(message) }),
  );
});

test('the examples in the starter file are valid', () => {
  const config = parse(STARTER_CONFIG.replace(/^# (?=[a-z_]+:| )/gm, ''));
  expect(config).toMatchObject({
    entry_points: ['src/index.ts'],
    inputs: { 'src/pricing.ts::applyDiscount': { examples: [[1999, 15]] } },
  });
});

test('the JSON Schema is shipped; "confidence-score schema config" prints it anew', async () => {
  const shipped = readFileSync(new URL('../../assets/confidence.schema.json', import.meta.url), 'utf8');
  expect(JSON.parse(shipped)).toEqual(await configJsonSchema());
});
