import type { Language } from '../core/language.js';
import { MAX_NESTING } from '../core/summary.js';
import { decodeText } from '../core/text.js';
import { indexImporters } from './resolution/importers.js';
import { createResolver } from './resolution/resolver.js';
import { EXTENSIONS, SCRIPT_EXTENSION } from './resolution/source-files.js';
import { summarizeWithRoutes } from './routes/summarize-routes.js';
import { summarizeJson } from './summary/json.js';
import { parseDialect } from './summary/parse.js';
import { scanScript } from './summary/scan.js';

/** A bundler imports all but JSON as text. */
const isData = (file: string): boolean => /\.(json|txt|md|html?|sql|csv|xml|graphql|gql|hbs|ejs|mustache)$/.test(file);
/** What the parser knows, and has not been asked to take: a proposal that the project's own compiler may. */
export const PROPOSAL = /experimental syntax requires enabling (?!.*"(jsx|flow|typescript)")/;

export const javascript: Language = {
  name: 'javascript',
  extensions: EXTENSIONS,
  isSource: (file) => SCRIPT_EXTENSION.test(file),
  isData,
  async summarize(file, content, { syntax }) {
    if (isData(file) && !file.endsWith('.json')) return { problem: `${file} is text.` };
    const text = decodeText(content);
    try {
      if (isData(file)) return { summary: summarizeJson(text) };
      const { program, isFlow } = parseDialect(file, text);
      return {
        summary: {
          ...summarizeWithRoutes(program, { file, text, withSyntax: syntax }),
          annotations: isFlow ? 'flow' : '',
        },
      };
    } catch (error) {
      const { name, message } = error as Error;
      if (PROPOSAL.test(message))
        return { problem: `${file} has syntax that is not supported: ${message}. Exclude it.` };
      if (name === 'SyntaxError')
        return { problem: `${file} does not parse: ${message}. Fix the syntax error.`, invalid: true };
      if (name !== 'RangeError') throw error;
      return { problem: `${file} is nested deeper than the limit of ${MAX_NESTING} levels. Simplify or exclude it.` };
    }
  },
  scan: (file, content) => scanScript(isData(file) ? '' : decodeText(content)),
  createResolver,
  indexImporters,
  close: async () => undefined,
};
