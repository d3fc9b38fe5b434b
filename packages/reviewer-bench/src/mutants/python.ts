import { parse } from 'node:path';
import { execa } from 'execa';
import { PYTHON_SCRIPT } from '../python-script.js';
import { mutantAt, type Mutant } from './mutant.js';

export interface PythonOptions {
  /** The interpreter's path or command. */
  readonly python: string;
  readonly signal?: AbortSignal;
}

type Edits = Omit<Mutant, 'line' | 'original'>[];

/** The mutants of a Python text, each ready for `applyMutant`. Rejects where the text does not parse. */
export async function pythonMutants(source: string, options: PythonOptions): Promise<Mutant[]> {
  const [mutants] = await pythonEdits('mutants', [source], options);
  if (!mutants) throw new SyntaxError(`The text does not parse in ${options.python}.`);
  return mutants;
}

/** One interpreter for many texts. A text that does not parse gives undefined; `parse` lists no edits. */
export async function pythonEdits(
  task: 'mutants' | 'decoys' | 'parse',
  sources: readonly string[],
  { python, signal }: PythonOptions,
): Promise<(Mutant[] | undefined)[]> {
  if (sources.length === 0) return [];
  const { stdout } = await execa(python, ['-I', '-S', '-B', PYTHON_SCRIPT, task], {
    input: JSON.stringify(sources),
    // Windows looks for a command in the current folder first, and a version manager reads its files.
    cwd: parse(PYTHON_SCRIPT).root,
    cancelSignal: signal,
  });
  const answers = JSON.parse(stdout) as (Edits | null)[];
  return sources.map((source, index) => answers[index]?.map((edit) => mutantAt(source, edit)));
}
