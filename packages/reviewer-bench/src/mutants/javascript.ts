import { hasNode, parseJavaScript } from './javascript-syntax.js';
import { applyMutant, mutantAt, type Mutant } from './mutant.js';

/** A place as Stryker's instrumenter gives it: both counted from 0. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

const ignore = () => undefined;
const never = () => false;
const SILENT = {
  ...{ trace: ignore, debug: ignore, info: ignore, warn: ignore, error: ignore, fatal: ignore },
  ...{ isTraceEnabled: never, isDebugEnabled: never, isInfoEnabled: never },
  ...{ isWarnEnabled: never, isErrorEnabled: never, isFatalEnabled: never },
};

/**
 * Stryker's mutants of a TypeScript or JavaScript text. Rejects where the text does not parse. Their replacements stand
 * for syntax nodes: pass each through `fitReplacement` before it is applied.
 */
export async function listNodeMutants(file: string, source: string): Promise<Mutant[]> {
  const { Instrumenter } = await import('@stryker-mutator/instrumenter');
  // For a .js name Stryker would run whatever Babel configuration it finds on the disk.
  const name = /\.[cm]?ts$/.test(file) ? 'source.ts' : 'source.tsx';
  const { mutants } = await new Instrumenter(SILENT).instrument([{ name, content: source, mutate: true }], {
    plugins: null,
    excludedMutations: [],
    ignorers: [],
  });
  const offsetOf = offsetsIn(source);
  return mutants
    .filter(({ status }) => status !== 'Ignored')
    .map(({ mutatorName: operator, location, replacement }) =>
      mutantAt(source, { operator, start: offsetOf(location.start), end: offsetOf(location.end), replacement }),
    );
}

/** NaN for a position outside the text. */
export function offsetsIn(source: string): (position: Position) => number {
  const breaks = source.matchAll(/\r\n|[\n\r\u2028\u2029]/g);
  const starts = [0, ...Array.from(breaks, (match) => match.index + match[0].length), source.length + 1];
  return ({ line, column }) => {
    const offset = (starts[line] ?? NaN) + column;
    return column >= 0 && offset < (starts[line + 1] ?? NaN) ? offset : NaN;
  };
}

/**
 * Pasted into `a && b && c`, the node `a || b` would mean `a || (b && c)`. This adds parentheses only where the
 * replacement would not stay one node, as they would give a mutant away. Undefined where neither form parses.
 */
export function fitReplacement(file: string, source: string, mutant: Mutant): Mutant | undefined {
  const text = source.includes('\r\n') ? mutant.replacement.replace(/\r?\n/g, '\r\n') : mutant.replacement;
  const bare = { ...mutant, replacement: text };
  const tree = parseJavaScript(file, applyMutant(source, bare));
  if (tree && hasNode(tree, mutant.start, mutant.start + text.length)) return bare;
  const wrapped = { ...mutant, replacement: `(${text})` };
  if (parseJavaScript(file, applyMutant(source, wrapped))) return wrapped;
  // What is neither a node nor an expression, such as a piece of a template.
  return tree && bare;
}
