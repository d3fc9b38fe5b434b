import { conformanceCases } from '@confidence-scorer/executor-api/conformance';
import { test } from '@jest/globals';
import { javascript } from './index.js';

const sources = {
  doubles: 'export function f(n: number) { return n * 2; }',
  throws: "export function f() { throw new RangeError('no'); }",
  hangs: 'export function f(endless: boolean) { while (endless) {} return 0; }',
  writes: "export function f() { appendFileSync('out.txt', 'x'); }\nimport { appendFileSync } from 'node:fs';",
  counts: 'export function f(n: number) { return (total += n); }\nlet total = 0;',
  lacksImport: "export function f() {}\nimport 'not_installed';",
};

test.each(conformanceCases({ language: javascript, extension: '.ts', sources }))('%s', (_title, run) => run());
