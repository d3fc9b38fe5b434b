import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isFunction, type Node } from '@babel/types';
import { execa } from 'execa';
import { childrenOf, parseJavaScript, spanOf } from '../../packages/reviewer-bench/src/mutants/javascript-syntax.js';
import { fitReplacement, listNodeMutants } from '../../packages/reviewer-bench/src/mutants/javascript.js';
import { applyMutant, type Mutant } from '../../packages/reviewer-bench/src/mutants/mutant.js';
import { pythonMutants } from '../../packages/reviewer-bench/src/mutants/python.js';
import type { Corpus } from '../corpus/corpus.js';
import { folderOf, type Library } from '../corpus/libraries.js';
import { BENCHMARKS } from '../shared/folders.js';
import { cachedFolder } from '../shared/install.js';
import { shuffle } from '../shared/sampling.js';

export interface Sampled {
  readonly id: string;
  readonly library: Library;
  readonly file: string;
  readonly mutant: Mutant;
}

/** Every mutant inside a function of the library's sources, in the seed's order. */
export async function listMutants(corpus: Corpus, library: Library, python: string, seed: number): Promise<Sampled[]> {
  const list = library.language === 'python' ? listPython : listJavaScript;
  const folder = await cachedFolder(`mutants-${folderOf(library)}`, library, async (into) => {
    const found: Pick<Sampled, 'file' | 'mutant'>[] = [];
    for (const file of await corpus.find(library, library.sources)) {
      for (const mutant of await list(file, await corpus.read(file), python)) found.push({ file, mutant });
    }
    await writeFile(join(into, 'list.json'), JSON.stringify(found));
  });
  const found = JSON.parse(await readFile(join(folder, 'list.json'), 'utf8')) as Pick<Sampled, 'file' | 'mutant'>[];
  const all = found.map((one, index) => ({ ...one, library, id: `${one.file}:${one.mutant.line}#${index}` }));
  return shuffle(all, seed, ({ id }) => id);
}

export async function mutatedText(corpus: Corpus, { library, file, mutant }: Sampled): Promise<string> {
  const source = await corpus.read(file);
  const fitted = library.language === 'javascript' ? fitReplacement(file, source, mutant) : undefined;
  return applyMutant(source, fitted ?? mutant);
}

async function listJavaScript(file: string, source: string): Promise<Mutant[]> {
  const functionsIn = (node: Node): Node[] => (isFunction(node) ? [node] : childrenOf(node).flatMap(functionsIn));
  const tree = parseJavaScript(file, source);
  const spans = (tree ? functionsIn(tree) : []).map(spanOf);
  const mutants = await listNodeMutants(file, source);
  return mutants.filter((mutant) => spans.some(({ start, end }) => start <= mutant.start && mutant.end <= end));
}

async function listPython(_file: string, source: string, python: string): Promise<Mutant[]> {
  const { stdout } = await execa(python, ['-I', join(BENCHMARKS, 'mutants', 'function_lines.py')], { input: source });
  const spans = JSON.parse(stdout) as [number, number][];
  const mutants = await pythonMutants(source, { python });
  return mutants.filter(({ line }) => spans.some(([first, last]) => first <= line && line <= last));
}
