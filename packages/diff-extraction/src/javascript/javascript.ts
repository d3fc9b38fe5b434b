import type { Language } from '../core/language.js';
import { MAX_NESTING } from '../core/summary.js';
import { decodeText } from '../core/text.js';
import { indexImporters } from './resolution/importers.js';
import { createResolver } from './resolution/resolver.js';
import { SCRIPT_EXTENSION } from './resolution/source-files.js';
import { summarizeJson } from './summary/json.js';
import { parseProgram } from './summary/parse.js';
import { scanScript } from './summary/scan.js';
import { summarizeProgram } from './summary/statements.js';

const isData = (file: string): boolean => file.endsWith('.json');

export const javascript: Language = {
  name: 'javascript',
  isSource: (file) => SCRIPT_EXTENSION.test(file),
  isData,
  async summarize(file, content, { syntax }) {
    const text = decodeText(content);
    try {
      return { summary: isData(file) ? summarizeJson(text) : summarizeProgram(parseProgram(file, text), text, syntax) };
    } catch (error) {
      const { name, message } = error as Error;
      if (name === 'SyntaxError') return { problem: `${file} does not parse: ${message}. Fix the syntax error.` };
      if (name !== 'RangeError') throw error;
      return { problem: `${file} is nested deeper than the limit of ${MAX_NESTING} levels. Simplify or exclude it.` };
    }
  },
  scan: (file, content) => scanScript(isData(file) ? '' : decodeText(content)),
  createResolver,
  indexImporters,
  close: async () => undefined,
};
