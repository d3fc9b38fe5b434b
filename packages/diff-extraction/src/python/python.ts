import type { Language } from '../core/language.js';
import { indexImporters } from './importers.js';
import { PythonParser } from './parser-process.js';
import { createResolver } from './resolver.js';
import { scanPython } from './scan.js';

export interface PythonOptions {
  readonly interpreter?: string;
  /** Why there is no interpreter, with the remedy. */
  readonly fault?: string;
  /** The path of `confidence_extract/__main__.py`. */
  readonly script: string;
  readonly signal?: AbortSignal;
}

const NO_INTERPRETER =
  'No Python interpreter was found. Install Python 3.9 or later, or name one in the "python" setting.';

export function createPython({ interpreter, fault = NO_INTERPRETER, script, signal }: PythonOptions): Language {
  const parser = interpreter === undefined ? undefined : new PythonParser(interpreter, script, signal);
  return {
    name: 'python',
    extensions: ['.py'],
    isSource: (file) => file.endsWith('.py'),
    isData: () => false,
    summarize: async (file, content, { syntax }) =>
      (await parser?.summarize(file, content, syntax)) ?? { problem: fault },
    scan: scanPython,
    createResolver: async (revision) => createResolver(revision),
    indexImporters,
    close: async () => parser?.close(),
  };
}
