import { expect, test } from '@jest/globals';
import { start } from '../testing/project.js';

const withSlips = (source: string, file = 'main.ts') => start({ [file]: source }, { slipLines: { [file]: [1] } });

test.each([
  ['return n < 3', { dropped: undefined, 'always-false': false, 'always-true': true, boundary: true, number: true }],
  ['return n * n', { dropped: undefined, arithmetic: 1 }],
  ['const m = [n]; const { length } = m; ', { dropped: 'threw' }],
  ['return [true, "a"]', { dropped: undefined, negated: [false, 'a'], text: [true, 'a~'] }],
  ['console.log("a", n + 1)', {}],
])('each slip of `%s` is on for one request', async (body, expected) => {
  const running = await withSlips(`export function f(n: number) { ${body} }`);
  const before = await running.value(3);
  const seen: Record<string, unknown> = {};
  for (const { site, slip } of running.probes) {
    if (!slip) continue;
    const { result } = await running.run({ args: [3] }, { slip: site });
    seen[slip] = result.kind === 'returned' ? result.value : result.kind;
    expect(await running.value(3)).toEqual(before);
  }
  const snapshots = Object.entries(expected).map(([kind, value]) => [kind, value ?? { $: 'undefined' }]);
  expect(seen).toEqual(Object.fromEntries(snapshots));
});

test('slips that are off change no count, no trace and no message of a type error', async () => {
  const failing = ['rows[0].save()', '[...rows[1 + 1]]', '{ const { a } = rows[2] }', 'for (const a of rows[0]);'];
  const attempts = failing.map((code) => `try { ${code} } catch (error) { told.push(error.message) }`);
  const source = `class A { constructor(public n = 1) {} } class B extends A { m = 2; 'k'() {} constructor() { super(2) } }
    export function f(n) { const rows = [{}], told = []; ${attempts.join(' ')} return n > 2 && [told, new B(), { 'a': -0 }] }`;
  const [plain, slipped] = await Promise.all([start(source.replace('\n', '')), withSlips(source.replace('\n', ''))]);
  expect(slipped.probes.filter(({ slip }) => !slip)).toEqual(plain.probes);
  expect(slipped.probes.length).toBeGreaterThan(plain.probes.length);
  expect(await slipped.run({ args: [3] }, { trace: true })).toEqual(await plain.run({ args: [3] }, { trace: true }));
});

test('a text that is an attribute or an import takes no slip', async () => {
  const { probes } = await withSlips(`export function f() { return [<a href="x" />, require("./y")] }`, 'main.jsx');
  expect(probes.flatMap(({ slip }) => slip ?? [])).toEqual(['dropped']);
});
