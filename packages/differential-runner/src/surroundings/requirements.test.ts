import { expect, test } from '@jest/globals';
import { reachedFrom, requiresVariable, testsKind } from './requirements.js';

test.each([
  ['key = os.environ["KEY"]', true],
  ['client = Client(os.getenv("KEY"))', true],
  ['key = os.getenv("KEY")\nif not key:\n    raise RuntimeError()', true],
  ['const url = new URL(process.env.KEY);', true],
  ["const key = requireEnv('KEY');", true],
  ['key = os.environ.get("KEY", "a")', false],
  ['key = os.getenv("KEY") or "a"', false],
  ['key = os.getenv("KEY")\nif key:\n    use(key)', false],
  ['if "KEY" in os.environ:\n    use(os.environ["KEY"])', false],
  ['try:\n    key = os.environ["KEY"]\nexcept KeyError:\n    key = "a"', false],
  ["const key = process.env.KEY ?? 'a';", false],
  ["const on = process.env.KEY === '1';", false],
  ['// Set KEY in the environment.', false],
  ['key = os.environ["OTHER_KEY"]', false],
])('%j requires KEY: %s', (code, expected) => {
  expect(requiresVariable(code.split('\n'), 'KEY')).toBe(expected);
});

test('a function reaches what it names, and not its neighbours', () => {
  const lines = ['def key():', '    return 1', 'def other():', '    return 2', 'def send():', '    return key()'];
  expect(reachedFrom(lines, [5])).toEqual([...lines.slice(4), ...lines.slice(0, 2)]);
});

test.each([
  ['if not isinstance(data, dict):', true],
  ['const data = JSON.parse(text) ?? {};', true],
  ['except (ValueError, AttributeError):', true],
  ['const data = JSON.parse(text);', false],
])('%j is ready for another kind: %s', (line, expected) => {
  expect(testsKind([line])).toBe(expected);
});
