import { renderReport, type Report } from '@confidence-scorer/report';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { score } from './testing/command.js';
import { withChange } from './testing/repository.js';

const files = (name: string) => ({
  'prices.ts': `export function fee(${name}: number): number {
  return ${name} * 3 + 1 < 301 ? 25 : 0;
}
export function larger(${name}: number, other: number): number {
  return ${name} > other ? ${name} : other;
}
const known = new Map<number, number>();
export function remembered(size: number): number {
  const old = known.get(size);
  if (old !== undefined) return old;
  const ${name} = size * 2 + 7;
  known.set(size, ${name});
  return ${name};
}
export function countDown(steps: number): number {
  let [${name}, turns] = [Math.min(Math.floor(steps), 20), 0];
  while (${name} > 0) { ${name} -= 1; turns++; }
  return turns;
}
export const unedited = (cents: number): number => fee(cents);
`,
  'prices.py': `from functools import lru_cache

def fee(cents: int) -> int:
    ${name} = cents * 3 + 1
    return 25 if ${name} < 301 else 0

def larger(one: int, other: int) -> int:
    ${name} = one
    return ${name} if ${name} > other else other

@lru_cache(maxsize=None)
def remembered(size: int) -> int:
    ${name} = size * 2
    return ${name} + 7
`,
});

const change = { base: files('value'), head: files('amount') };
let normal: Report;
let quick: Report;

beforeAll(async () => {
  await withChange(change, async ({ root }) => {
    normal = (await score(root)).report;
    quick = (await score(root, ['--effort', 'quick'])).report;
  });
}, 120_000);

const strengthOf = (id: string) => normal.functions.find((entry) => entry.id === id)?.strength;

describe.each([
  ['prices.ts', 5],
  ['prices.py', 9],
])('%s', (file, lineOfLarger) => {
  test('inputs that meet a computed boundary notice every slip', () => {
    expect(strengthOf(`${file}::fee`)).toEqual({ tried: 6, noticed: 6, missed: [] });
  });

  test('a slip that no input can notice is given with its line', () => {
    expect(strengthOf(`${file}::larger`)?.missed).toEqual([{ line: lineOfLarger, kind: 'boundary' }]);
  });

  test('a cache does not hide slips', () => {
    expect(strengthOf(`${file}::remembered`)?.noticed).toBeGreaterThan(0);
    // No caller can tell whether a result was stored.
    expect(strengthOf(`${file}::remembered`)?.missed.filter(({ kind }) => kind !== 'dropped')).toEqual([]);
  });
});

test('slips that loop for ever or poison a cache accuse nobody', () => {
  expect(strengthOf('prices.ts::countDown')?.noticed).toBeGreaterThan(3);
  const troubled = normal.functions.filter((it) => it.status !== 'passed' || it.notices.length > 0 || it.backstop);
  expect(troubled).toEqual([]);
});

test('only edited functions get slips, and none does at quick effort', () => {
  expect(normal.functions.filter(({ strength }) => !strength).map(({ id }) => id)).toEqual(['prices.ts::unedited']);
  expect(quick.functions.map(({ status, strength }) => strength ?? status)).toEqual(
    normal.functions.map(() => 'passed'),
  );
});

test.each(['terminal', 'markdown'] as const)('the %s form has the count and the lines', (format) => {
  expect(renderReport(normal, format)).toMatch(/\d of \d slips noticed, missed on line 5\b/);
});
