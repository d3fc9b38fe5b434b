import { createRequire } from 'node:module';
import type * as Babel from '@babel/parser';
import type { Program } from '@babel/types';

const require = createRequire(import.meta.url);

const OPTIONS: Babel.ParserOptions = {
  sourceType: 'unambiguous',
  attachComment: false,
  errorRecovery: true,
  allowReturnOutsideFunction: true,
  allowAwaitOutsideFunction: true,
  allowUndeclaredExports: true,
};
const PROPOSALS: Babel.ParserPlugin[] = [
  'decoratorAutoAccessors',
  'deprecatedImportAssert',
  'explicitResourceManagement',
];

/** The plugins that a file may need, the likeliest first. */
function dialectsOf(file: string): Babel.ParserPlugin[][] {
  if (!/\.[cm]?tsx?$/.test(file))
    return [
      ['jsx', 'decorators'],
      ['jsx', 'flow', 'decorators-legacy'],
    ];
  const typescript: Babel.ParserPlugin[] = [['typescript', { dts: /\.d\.[cm]?ts$/.test(file) }]];
  if (file.endsWith('x')) typescript.push('jsx');
  return [
    [...typescript, 'decorators-legacy'],
    [...typescript, 'decorators'],
  ];
}

/** Throws a SyntaxError where the text does not parse, and a RangeError where it is nested too deeply. */
export function parseProgram(file: string, text: string): Program {
  return parseDialect(file, text).program;
}

export function parseDialect(file: string, text: string): { program: Program; isFlow: boolean } {
  // Loaded at the first parse, and by `require`, which is three times quicker for it than `import`.
  const { parse } = require('@babel/parser') as typeof Babel;
  const failures: unknown[] = [];
  for (const plugins of dialectsOf(file)) {
    try {
      const { program, errors } = parse(text, { ...OPTIONS, plugins: [...plugins, ...PROPOSALS] });
      // What only the type checker would refuse still runs.
      const error = errors?.find((each) => !('syntaxPlugin' in each && each.syntaxPlugin === 'typescript'));
      if (!error) return { program, isFlow: plugins.includes('flow') };
      failures.push(error);
    } catch (error) {
      failures.push(error);
    }
  }
  throw failures[0];
}
