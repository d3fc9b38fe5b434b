import { printRecipe, type Reference } from '@confidence-scorer/input-generation';
import { freeName, Unwritable } from '../test-file.js';
import { isTypeScript, type Conventions } from './conventions.js';
import type { Exports } from './exports.js';
import { HELPERS } from './helpers.js';

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
const MEMBERS = /^(?:\.[A-Za-z_$][\w$]*|\.?\[Symbol\.\w+\])*$/;
/** What a test's own source uses, and the keywords that are common as the names of exports. */
const RESERVED = new Set([
  ...Object.keys(HELPERS),
  ...'test expect assert jest vi afterEach t args x i it delete new catch function class import switch'.split(' '),
]);

export const quote = (text: string): string => printRecipe(text, 'javascript');

/** The names that one test file takes from other modules. */
export class Imports {
  /** For each module, the local name of each export. */
  readonly #modules = new Map<string, Map<string, string>>();
  readonly #names = new Set<string>();

  constructor(
    private readonly exports: ReadonlyMap<string, Exports>,
    private readonly conventions: Conventions,
    /** From the tests' folder to a file of the repository. */
    private readonly pathTo: (module: string) => string,
  ) {}

  isTaken(name: string): boolean {
    return this.#names.has(name) || RESERVED.has(name);
  }

  nameOf({ name, module: baseModule, headModule: module = baseModule }: Reference): string {
    const [, root = '', members = ''] =
      /^([^.[]*)(.*)$/s.exec(name.replace(/^(module\.)?exports(\.|$)/, '') || 'default') ?? [];
    if (members.includes('.#')) throw new Unwritable(`${name} is private`);
    if (!IDENTIFIER.test(root) || !MEMBERS.test(members)) throw new Unwritable(`${quote(name)} is not a plain name`);
    if (module === '') return name;
    const own = this.exports.get(module);
    if (!own && /^[./]|\.[cm]?[jt]sx?$/.test(module))
      throw new Unwritable(`it needs ${module}, which cannot be imported here`);
    const exported = own ? own.names.get(root) : root;
    if (exported === undefined || !IDENTIFIER.test(exported)) throw new Unwritable(`${module} does not export ${root}`);

    const locals = this.#modules.get(module) ?? new Map<string, string>();
    const local = locals.get(exported) ?? this.#claim(root === 'default' ? 'defaultExport' : root);
    this.#modules.set(module, locals.set(exported, local));
    return local + members;
  }

  lines(): string[] {
    return [...this.#modules].flatMap(([module, locals]) => {
      const from = quote(this.#specifier(module));
      const isCommon = this.exports.get(module)?.system === 'commonjs';
      const main = locals.get('default');
      const named = [...locals].filter(([exported]) => exported !== 'default');
      const list = (separator: string): string =>
        `{ ${named.map(([exported, local]) => (exported === local ? local : exported + separator + local)).join(', ')} }`;
      const bindings = (separator: string): string[] => [
        ...(main ? [main] : []),
        ...(named.length > 0 ? [list(separator)] : []),
      ];
      if (this.conventions.system === 'commonjs')
        return bindings(': ').map((one) => `const ${one} = require(${from});`);
      if (!isCommon || named.length === 0) return [`import ${bindings(' as ').join(', ')} from ${from};`];
      // Node finds only some of a CommonJS module's names.
      const whole = main ?? `${named[0]?.[1]}Module`;
      return [`import ${whole} from ${from};`, `const ${list(': ')} = ${whole};`];
    });
  }

  #claim(wanted: string): string {
    const name = freeName(wanted, (one) => this.isTaken(one));
    this.#names.add(name);
    return name;
  }

  #specifier(module: string): string {
    if (!this.exports.has(module)) return module;
    const path = this.pathTo(module);
    const relative = path.startsWith('../') ? path : `./${path}`;
    const style = this.conventions.typescriptImports;
    if (!isTypeScript(module) || style === 'source') return relative;
    return style === 'bare' && /\.tsx?$/.test(module)
      ? relative.replace(/\.tsx?$/, '')
      : relative.replace(/tsx?$/, 'js');
  }
}
