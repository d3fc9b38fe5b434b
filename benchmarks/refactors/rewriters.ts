import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Language } from '@confidence-scorer/input-generation';
import { transform } from 'esbuild';
import { execa } from 'execa';
import { NPM_TOOLS, PYTHON_TOOLS } from '../corpus/libraries.js';
import { installNpm, installPython } from '../shared/install.js';

/** An outside tool, in the settings under which it promises to keep behaviour. */
export interface Rewriter {
  readonly name: string;
  readonly language: Language;
  rewrite(file: string, source: string): Promise<string>;
}

interface Terser {
  minify(source: string, options: object): Promise<{ code: string }>;
}
interface Babel {
  transform(source: string, options: object): { code: string };
}

/** Classes stay: lowered, their methods would be other functions under other names. */
const LOWERINGS = [
  ...['arrow-functions', 'block-scoping', 'computed-properties', 'destructuring', 'exponentiation-operator', 'for-of'],
  ...['logical-assignment-operators', 'nullish-coalescing-operator', 'object-rest-spread', 'optional-chaining'],
  ...['parameters', 'shorthand-properties', 'spread', 'template-literals'],
];
/** The families of rules whose fixes rewrite logic, and not imports, comments or layout. */
const RUFF_RULES = 'B,C4,E7,F5,F6,FLY,FURB,PERF,PIE,PLC,PLR,PLW,RET,RSE,RUF,SIM,UP';

async function tool<Api>(name: string): Promise<Api> {
  return createRequire(join(await installNpm(NPM_TOOLS), 'package.json'))(name) as Api;
}

async function withoutTypes(file: string, source: string): Promise<string> {
  return file.endsWith('.ts') ? (await transform(source, { loader: 'ts' })).code : source;
}

export const REWRITERS: readonly Rewriter[] = [
  {
    name: 'esbuild',
    language: 'javascript',
    rewrite: async (file, source) => (await transform(await withoutTypes(file, source), { minifySyntax: true })).code,
  },
  {
    name: 'terser',
    language: 'javascript',
    async rewrite(file: string, source: string): Promise<string> {
      const options = { keep_fnames: true, keep_classnames: true, mangle: false, format: { beautify: true } };
      return (await (await tool<Terser>('terser')).minify(await withoutTypes(file, source), options)).code;
    },
  },
  {
    name: 'babel',
    language: 'javascript',
    async rewrite(file: string, source: string): Promise<string> {
      const options = { sourceType: 'unambiguous', plugins: LOWERINGS.map((name) => `transform-${name}`) };
      return (await tool<Babel>('@babel/standalone')).transform(await withoutTypes(file, source), options).code;
    },
  },
  {
    name: 'ruff',
    language: 'python',
    async rewrite(file: string, source: string): Promise<string> {
      const ruff = join(await installPython(PYTHON_TOOLS), '..', 'ruff');
      const settings = ['--isolated', '--no-cache', '--target-version=py39', `--select=${RUFF_RULES}`];
      const args = ['check', '--fix-only', '--no-unsafe-fixes', ...settings, `--stdin-filename=${file}`];
      return (await execa(ruff, args, { input: source, stripFinalNewline: false })).stdout;
    },
  },
  {
    name: 'python-minifier',
    language: 'python',
    async rewrite(_file: string, source: string): Promise<string> {
      const minify = join(await installPython(PYTHON_TOOLS), '..', 'pyminify');
      // Renaming alone would count nearly every function as rewritten.
      const args = ['--no-rename-locals', '--no-remove-annotations', '-'];
      return (await execa(minify, args, { input: source, stripFinalNewline: false })).stdout;
    },
  },
];
