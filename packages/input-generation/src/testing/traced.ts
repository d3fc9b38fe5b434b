import { runInNewContext } from 'node:vm';
import { printRecipe } from '../print/print.js';
import type { Input } from '../recipe.js';
import type { Comparison, Operand } from '../spec.js';

/** Comparisons that record themselves, as an executor's instrumentation would. Sites are numbered by the caller. */
export class Probe {
  readonly comparisons: Comparison[] = [];

  eq(site: number, left: Operand | undefined, right: Operand): boolean {
    this.comparisons.push([site, '==', left ?? null, right]);
    return left === right;
  }

  lt(site: number, left: number, right: number): boolean {
    this.comparisons.push([site, '<', left, right]);
    return left < right;
  }

  text(site: number, subject: string, op: 'startsWith' | 'endsWith' | 'includes', part: string): boolean {
    this.comparisons.push([site, op, subject, part]);
    return subject[op](part);
  }

  split(site: number, subject: string, separator: string): string[] {
    this.comparisons.push([site, 'split', subject, separator]);
    return subject.split(separator);
  }

  has(site: number, key: Operand, among: readonly Operand[]): boolean {
    this.comparisons.push([site, 'in', key, among]);
    return among.includes(key);
  }

  match(site: number, subject: string, pattern: RegExp): RegExpExecArray | null {
    this.comparisons.push([site, 'matches', subject, pattern.source]);
    return pattern.exec(subject);
  }

  parses(site: number, subject: string, format: 'json' | 'url' | 'date' | 'integer'): string {
    this.comparisons.push([site, 'parses', subject, format]);
    return subject;
  }
}

export type Guard = (probe: Probe, ...args: never[]) => unknown;

const build = runInNewContext('(source) => eval(source)', { URL, Buffer }) as (source: string) => never[];

/** A guard that throws is not passed. */
export function runGuard(guard: Guard, input: Input): { passed: boolean; comparisons: Comparison[] } {
  const probe = new Probe();
  const args = build(printRecipe(input.args, 'javascript'));
  try {
    return { passed: Boolean(guard(probe, ...args)), comparisons: probe.comparisons };
  } catch {
    return { passed: false, comparisons: probe.comparisons };
  }
}
