import type { Environment } from '@confidence-scorer/ai-checks';
import { findPython, UsageError } from '@confidence-scorer/pipeline';
import { javascriptDecoys } from '../mutants/javascript-decoys.js';
import { parseJavaScript } from '../mutants/javascript-syntax.js';
import { fitReplacement, listNodeMutants } from '../mutants/javascript.js';
import { applyMutant, type Mutant } from '../mutants/mutant.js';
import { pythonEdits } from '../mutants/python.js';

export const JAVASCRIPT_FILE = /\.[cm]?[jt]sx?$/;
export const PYTHON_FILE = /\.py$/;

/** A file that does not parse has no edits. */
export interface Language {
  mutants(file: string, source: string): Promise<Mutant[]>;
  decoys(file: string, source: string): Promise<Mutant[]>;
  /** The edit as it is to be applied, or undefined where the result does not parse. */
  fit(file: string, source: string, edit: Mutant): Promise<Mutant | undefined>;
}

export interface LanguageOptions {
  /** The repository's. */
  readonly root: string;
  readonly python?: string;
  readonly env: Environment;
  readonly signal?: AbortSignal;
}

const javascript: Language = {
  mutants: async (file, source) =>
    listNodeMutants(file, source).catch((error: NodeJS.ErrnoException) => {
      if (error.code?.startsWith('ERR_')) throw error;
      // Stryker's own parser and placers give up on some valid files.
      return [];
    }),
  decoys: async (file, source) => javascriptDecoys(file, source),
  async fit(file, source, edit) {
    if (edit.operator !== 'ConstToLet' && edit.operator !== 'RedundantParentheses')
      return fitReplacement(file, source, edit);
    return parseJavaScript(file, applyMutant(source, edit)) && edit;
  },
};

export function createLanguages(options: LanguageOptions): (file: string) => Language {
  let interpreter: Promise<string> | undefined;
  const ask = async (task: Parameters<typeof pythonEdits>[0], source: string) => {
    const python = await (interpreter ??= findInterpreter(options));
    const [edits] = await pythonEdits(task, [source], { python, signal: options.signal });
    return edits;
  };
  const python: Language = {
    mutants: async (_file, source) => (await ask('mutants', source)) ?? [],
    decoys: async (_file, source) => (await ask('decoys', source)) ?? [],
    fit: async (_file, source, edit) => (await ask('parse', applyMutant(source, edit))) && edit,
  };
  return (file) => (PYTHON_FILE.test(file) ? python : javascript);
}

async function findInterpreter({ root, python: setting, env, signal }: LanguageOptions): Promise<string> {
  const found = await findPython({ root, setting, env, signal, mayRunRepository: setting !== undefined });
  if (found.path !== undefined) return found.path;
  throw new UsageError('Found no Python 3.9 or later. Name one with --python, or give --exclude "**/*.py".');
}
