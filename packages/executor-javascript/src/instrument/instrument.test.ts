import { runInNewContext } from 'node:vm';
import { expect, test } from '@jest/globals';
import { start } from '../testing/project.js';
import { instrument } from './instrument.js';

const AWKWARD_BODIES = [
  'outer: for (const a of [1, 2]) for (const b of [1, 2]) { if (b > a) continue outer; else if (a == 2) return b }',
  'let a = 1\n;[a] = [2]\nif (a) a++\nelse a--\ndo a++; while (a < 5)\nreturn"a"==="a"?a:0',
  'const o = null; return [o?.a.includes("x"), o?.[String(1)].b, delete o?.a].join()',
  'const k = "m", o = { m() { return this === o } }; o[k](); return o[k]() && (o[k])()',
  'const k = "A", o = { A: class { x = 1 } }; return new o[k]().x',
  'let n = 0; const v = { valueOf: () => ++n }; v < 5; v == 5; return n',
  'let g; g ??= () => {}; const { h = function () {} } = {}; return g.name + h.name',
  'switch ((1, 3)) { case 1: case 3: let r = "a"; default: return r + "b"; case 4: }',
  'const o = {}, k = "a"; o[k] ||= 1; o[k]++; [o[k]] = [o[k] + 1]; for (o[k + k] in { z: 1 }); return JSON.stringify(o)',
  'class A { #p = 1; static has(o) { return #p in o } static{}} return A.has(new A()) && Object.getOwnPropertyNames(A).sort().join()',
  'return (function () { return this === undefined })() + "" + (function () { "use strict"; return this })()',
  'const g = (function* () { return (yield 1) < (yield 2) })(); g.next(); g.next(1); return g.next(2).value',
];

test.each([[[]], [[1]]])('instrumented code answers as the original does, with slips on lines %j', async (lines) => {
  const functions = `[${AWKWARD_BODIES.map((body) => `function () { ${body} }`).join()}]`;
  const running = await start(
    { 'main.js': `const all = ${functions}; exports.f = (n) => all[n]();` },
    { slipLines: { 'main.js': lines } },
  );
  expect(running.probes.some(({ slip }) => slip)).toBe(lines.length > 0);
  for (const [index, body] of AWKWARD_BODIES.entries()) {
    expect([body, await running.value(index)]).toEqual([body, runInNewContext(`${functions}[${index}]()`)]);
  }
});

test('branches that declared types may rule out are guards, and others are not', () => {
  const source = `function f(n: number, kind: 'a') {
    if (typeof n !== 'number') throw new Error();
    if (n < 0) throw new Error();
    switch (kind) {
      case 'a': return 1;
      default: throw new Error();
    }
  }`;
  const guarded = instrument('main.ts', source).probes.filter(({ guard }) => guard);
  expect([...new Set(guarded.map(({ start: [line] }) => line))]).toEqual([2, 6]);
});
