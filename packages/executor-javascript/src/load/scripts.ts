/** Compiled modules outlive their function, so that the next one only has to run them. */
import type { Callable } from '../realm/kinds.js';
import { builtin } from '../realm/patching.js';

const COMMONJS_NAMES = ['exports', 'require', 'module', '__filename', '__dirname'];
const IMPORT_CALL = /(?<![^.]\.)\bimport(?=\s*\()/g;
const EVALUATED_IMPORT = /\b(Function|eval)\s*\([^;]{0,200}\bimport\s*\(/;

const { compileFunction } = builtin('vm');
const compiled = new Map<string, { readonly source: string; readonly script: Callable }>();

/** `bodyOf` must depend on nothing but the file and its source. */
export function scriptOf(filename: string, source: string, names: string[], bodyOf = () => source): Callable {
  const known = compiled.get(filename);
  if (known?.source === source) return known.script;
  const script = compileFunction(bodyOf(), names, { filename }) as Callable;
  compiled.set(filename, { source, script });
  return script;
}

/** Undefined for a file that may load ES modules, which only Node can run. */
export function commonJsScript(filename: string, source: string): Callable | undefined {
  try {
    if (compiled.get(filename)?.source !== source && source.includes('import') && source.search(IMPORT_CALL) !== -1) {
      if (EVALUATED_IMPORT.test(source)) return undefined;
      // Two words compile in a comment or a string, and nowhere else.
      compileFunction(source.replace(IMPORT_CALL, 'im port'));
    }
    return scriptOf(filename, source, COMMONJS_NAMES);
  } catch {
    return undefined;
  }
}
