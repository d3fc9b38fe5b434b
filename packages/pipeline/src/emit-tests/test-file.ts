import type { Claim, Hop } from '@confidence-scorer/differential-runner';
import type { CallbackRecipe, Circumstance, Reference } from '@confidence-scorer/input-generation';

/** No faithful test can be written. The message says why. */
export class Unwritable extends Error {}

/** The tests of one source file, in one language and framework. Whatever a test names, the file imports. */
export interface TestFile {
  /** `suffix` sets it apart from a file that is already there. */
  fileName(suffix: string): string;
  /** What tests call the function under test, or a class that an input needs. */
  nameOf(reference: Reference): string;
  isTaken(name: string): boolean;
  /** The name of a function that the file then defines, for a framework with no test client. */
  helper?(name: 'send'): string;

  declare(name: string, expression: string): string;
  statement(expression: string): string;
  /** Evaluates it, and goes on even if it throws. */
  tolerate(expression: string): string[];
  hop(expression: string, hop: Hop): string;
  /** For a factory's result, which may be a promise. */
  settled(expression: string): string;
  /** Lets the work that a call started and did not wait for finish. */
  flush(): string[];
  pinClock(now: string): string[];
  /** The body, run with these variables, this zone and this command line. */
  surround(surroundings: readonly Circumstance[], body: readonly string[]): string[];

  /** The variable for the calls of a stand-in's member. */
  logName(member: string): string;
  clearLog(log: string): string;
  record(log: string, standIn: CallbackRecipe, source: string): string;

  assert(expression: string, claim: Claim): string[];
  assertPromise(expression: string): string;

  add(name: string, reason: string, body: readonly string[]): void;
  text(): string;
}

export const HEADER = 'Regression tests from confidence-score. Each asserts what the code did before the change.';

/** `wanted`, or with a number after it. */
export function freeName(wanted: string, isTaken: (name: string) => boolean, separator = ''): string {
  let name = wanted;
  for (let count = 2; isTaken(name); count++) name = `${wanted}${separator}${count}`;
  return name;
}

export function indented(lines: readonly string[], width: number): string[] {
  return lines.map((line) => ' '.repeat(width) + line);
}
