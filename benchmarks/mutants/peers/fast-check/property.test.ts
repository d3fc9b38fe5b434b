import { expect, test } from '@jest/globals';
import type { Signature } from '@confidence-scorer/input-generation';
import { attempt } from './property.js';

const parameter = { name: 'n', spec: { kind: 'floats' }, passing: 'position', origin: 'declared' } as const;
const signature: Signature = {
  forms: [{ access: 'call', parameters: [parameter] }],
  ...{ definitions: {}, examples: [], caught: [], constants: { numbers: [], strings: [], patterns: [] } },
};
const subject = { file: 'a.js', name: 'f', kind: 'function', line: 1, mentionedIn: [] } as const;
const moduleOf = (body: string): string => `exported['a.js'] = { f(n) { ${body} } };`;

test.each([
  ['another result is a kill', 'return n < 0;', 'return n > 0;', true],
  ['so is a dropped error', 'if (n < 0) throw new RangeError("negative");', '', true],
  ['another message is not', 'throw new Error("a");', 'throw new Error("b");', false],
  ['nor is minus zero', 'return 0;', 'return -0;', false],
  ['nor is an input that crashes the base', 'return n.a.b;', 'return 1;', false],
])('%s', (_title, base, head, killed) => {
  const code = { base: moduleOf(base), head: moduleOf(head) };
  expect(attempt({ subject, signature, seed: 1, code })).toMatchObject({ killed });
});
