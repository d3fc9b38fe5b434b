import type { Conventions, Framework } from './conventions.js';
import type { Helper } from './helpers.js';
import { quote } from './imports.js';

/** How one framework spells a test's parts. All arguments are source, but for numbers. */
export interface Syntax {
  same(actual: string, expected: string): string;
  equal(actual: string, expected: string): string;
  close(actual: string, expected: number, use: (helper: Helper) => string): string;
  contains(list: string, item: string): string;
  throws(expression: string, errorClass: string): string;
  rejects(promise: string, errorClass: string): string;
  pinClock(now: string): string;
  /** What it takes from which module. */
  imports(conventions: Conventions, pinsClock: boolean): [binding: string, module: string][];
  /** Lines at the top of a file that pins the clock. */
  readonly clockSetUp: readonly string[];
}

const IN_UTC = 'process.env.TZ = "UTC";';
const REAL_TIMERS = ['nextTick', 'queueMicrotask', 'setImmediate', 'clearImmediate', 'setTimeout', 'clearTimeout'];

/** `toBeCloseTo` allows half a unit of this digit: the most that lies within the check's own tolerance. */
function digitsFor(expected: number): number {
  return Math.ceil(-Math.log10(2 * Math.max(1e-12, 1e-9 * Math.abs(expected))));
}

const EXPECT: Omit<Syntax, 'pinClock' | 'imports' | 'clockSetUp'> = {
  same: (actual, expected) => `expect(${actual}).toBe(${expected});`,
  equal: (actual, expected) => `expect(${actual}).toEqual(${expected});`,
  close: (actual, expected) => `expect(${actual}).toBeCloseTo(${expected}, ${digitsFor(expected)});`,
  contains: (list, item) => `expect(${list}).toContain(${item});`,
  throws: (expression, errorClass) => `expect(() => ${expression}).toThrow(${errorClass});`,
  rejects: (promise, errorClass) => `await expect(${promise}).rejects.toThrow(${errorClass});`,
};

export const FRAMEWORKS: Readonly<Record<Framework, Syntax>> = {
  jest: {
    ...EXPECT,
    pinClock: (now) => `jest.useFakeTimers({ now: new Date(${now}), doNotFake: REAL_TIMERS });`,
    imports: ({ importsJest }, pinsClock) =>
      importsJest ? [[`{ ${pinsClock ? 'afterEach, expect, jest' : 'expect'}, test }`, '@jest/globals']] : [],
    clockSetUp: [
      '// The dates here are those of TZ=UTC, which jest takes only from its environment.',
      `const REAL_TIMERS = [${REAL_TIMERS.map(quote).join(', ')}];`,
      'afterEach(() => void jest.useRealTimers());',
    ],
  },
  vitest: {
    ...EXPECT,
    // Vitest would take a string of digits, or null, for a number.
    close: (actual, expected) => `expect(${actual}).toEqual(expect.closeTo(${expected}, ${digitsFor(expected)}));`,
    pinClock: (now) => `vi.setSystemTime(new Date(${now}));`,
    imports: (_conventions, pinsClock) => [
      [pinsClock ? '{ afterEach, expect, test, vi }' : '{ expect, test }', 'vitest'],
    ],
    clockSetUp: [IN_UTC, 'afterEach(() => void vi.useRealTimers());'],
  },
  node: {
    same: (actual, expected) => `assert.equal(${actual}, ${expected});`,
    // The copy has a prototype, which the result may lack.
    equal: (actual, expected) =>
      `assert.deepEqual(${expected.startsWith('{ ') ? `{ ...${actual} }` : actual}, ${expected});`,
    close: (actual, expected, use) => `${use('assertClose')}(${actual}, ${expected});`,
    contains: (list, item) => `assert.ok((${list}).includes(${item}));`,
    throws: (expression, errorClass) => `assert.throws(() => ${expression}, ${errorClass});`,
    rejects: (promise, errorClass) => `await assert.rejects(${promise}, ${errorClass});`,
    pinClock: (now) => `t.mock.timers.enable({ apis: ["Date"], now: new Date(${now}) });`,
    imports: () => [
      ['assert', 'node:assert/strict'],
      ['{ test }', 'node:test'],
    ],
    clockSetUp: [IN_UTC],
  },
};
