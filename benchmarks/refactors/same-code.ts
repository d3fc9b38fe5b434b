import { join } from 'node:path';
import type { AffectedFunction } from '@confidence-scorer/diff-extraction';
import { transform } from 'esbuild';
import { execa } from 'execa';
import { BENCHMARKS } from '../shared/folders.js';

/** A function's text is a statement, an expression, a member of a class or one of an object. */
const SURROUNDINGS = [
  ['', ''],
  ['(', ')'],
  ['class A {', '}'],
  ['({', '})'],
] as const;

/** Leaves out those whose versions compile to the same code: comparing them would show nothing. */
export async function reallyRewritten(
  functions: readonly AffectedFunction[],
  python: string,
): Promise<AffectedFunction[]> {
  const sources = functions.flatMap(({ base, head }) => [base?.source ?? '', head?.source ?? '']);
  const compiled = await (functions[0]?.language === 'python'
    ? compilePython(sources, python)
    : Promise.all(sources.map(compileJavaScript)));
  return functions.filter((_, index) => compiled[2 * index] !== compiled[2 * index + 1]);
}

async function compileJavaScript(source: string): Promise<string> {
  for (const [before, after] of SURROUNDINGS) {
    const options = { loader: 'ts', minifyWhitespace: true, legalComments: 'none' } as const;
    const compiled = await transform(`${before}${source}\n${after}`, options).catch(() => undefined);
    if (compiled) return compiled.code;
  }
  return source;
}

async function compilePython(sources: readonly string[], python: string): Promise<string[]> {
  const script = join(BENCHMARKS, 'refactors', 'bytecode.py');
  return JSON.parse((await execa(python, ['-I', script], { input: JSON.stringify(sources) })).stdout) as string[];
}
