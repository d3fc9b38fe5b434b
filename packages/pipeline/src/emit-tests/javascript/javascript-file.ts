import { join, posix, relative, sep } from 'node:path';
import type { Claim, Hop } from '@confidence-scorer/differential-runner';
import {
  printRecipe,
  type CallbackRecipe,
  type Circumstance,
  type Recipe,
  type Reference,
} from '@confidence-scorer/input-generation';
import type { Destination } from '../destination.js';
import { freeName, HEADER, indented, type TestFile, Unwritable } from '../test-file.js';
import { conventionsFor, type Conventions } from './conventions.js';
import { exportsOf, type Exports } from './exports.js';
import { FRAMEWORKS, type Syntax } from './frameworks.js';
import { HELPERS, type Helper } from './helpers.js';
import { Imports, quote } from './imports.js';

const BUILT_IN_ERROR = /^(Aggregate|Eval|Range|Reference|Syntax|Type|URI)?Error$/;
const AWAIT = 'await ';

const print = (recipe: Recipe): string => printRecipe(recipe, 'javascript');

/** Reads what the tests of `source` depend on, and gives a maker of empty test files. */
export async function prepareFile(
  source: string,
  modules: readonly string[],
  destination: Destination,
): Promise<() => TestFile> {
  const { sources, folder } = destination;
  const exports = new Map<string, Exports>();
  for (const path of new Set([source, ...modules].filter(Boolean))) {
    const text = await sources.read(path);
    if (text !== undefined) exports.set(path, exportsOf(path, text));
  }
  const conventions = await conventionsFor(source, exports.get(source), destination);
  const { root } = sources.range;
  const pathTo = (module: string): string => relative(join(root, folder), join(root, module)).replaceAll(sep, '/');
  return () => new JavaScriptFile(source, exports.get(source), conventions, new Imports(exports, conventions, pathTo));
}

class JavaScriptFile implements TestFile {
  readonly #syntax: Syntax;
  readonly #helpers = new Set<Helper>();
  readonly #tests = new Map<string, string>();
  #pinsClock = false;

  constructor(
    private readonly source: string,
    private readonly own: Exports | undefined,
    private readonly conventions: Conventions,
    private readonly imports: Imports,
  ) {
    this.#syntax = FRAMEWORKS[conventions.framework];
  }

  fileName(suffix: string): string {
    const stem = posix.parse(this.source).name.replace(/^\.|[^\w.-]/g, '_');
    return `${stem}.regression${suffix}.test${this.conventions.extension}`;
  }

  nameOf(reference: Reference): string {
    return this.imports.nameOf(reference);
  }

  isTaken(name: string): boolean {
    return this.imports.isTaken(name);
  }

  helper(name: Helper): string {
    return this.#use(name);
  }

  declare(name: string, expression: string): string {
    return `const ${name} = ${expression};`;
  }

  statement(expression: string): string {
    return `${expression};`;
  }

  tolerate(expression: string): string[] {
    return ['try {', `  ${expression};`, '} catch {', '  // It threw before the change too.', '}'];
  }

  hop(expression: string, hop: Hop): string {
    switch (hop.to) {
      case 'item':
        return `${expression}[${print(hop.key)}]`;
      case 'field':
        return /^[A-Za-z_$][\w$]*$/.test(hop.name) ? `${expression}.${hop.name}` : `${expression}[${quote(hop.name)}]`;
      case 'entry':
        return `${expression}.get(${print(hop.key)})`;
      case 'first':
        return `${hop.async ? AWAIT + this.#use('takeAsync') : this.#use('take')}(${expression}, ${hop.count})`;
      case 'awaited':
        return AWAIT + expression;
      case 'error':
        return expression.startsWith(AWAIT)
          ? `${expression}.then(() => ({}), (error) => error)`
          : `${this.#use('errorOf')}(() => ${expression})`;
      case 'list':
        return `[...${expression}]`;
      case 'set':
        return `new Set(${expression})`;
      case 'map':
        return `new Map(${expression})`;
      case 'iso':
        return `${expression}.toISOString()`;
    }
  }

  settled(expression: string): string {
    return AWAIT + expression;
  }

  flush(): string[] {
    return ['await new Promise((resolve) => setTimeout(resolve));'];
  }

  pinClock(now: string): string[] {
    this.#pinsClock = true;
    return [this.#syntax.pinClock(quote(now))];
  }

  surround(surroundings: readonly Circumstance[], body: readonly string[]): string[] {
    const variables: [string, string | null][] = [];
    const argv: string[] = [];
    for (const one of surroundings) {
      if (one.kind === 'zone' && this.conventions.framework === 'jest')
        throw new Unwritable(`it needs TZ=${one.value}, which jest takes only from its environment`);
      if (one.kind === 'argv') argv.push(print(one.value));
      else variables.push([one.kind === 'variable' ? one.name : 'TZ', one.value]);
    }
    const call = `${this.#use('surround')}(${[print({ $: 'object', entries: variables }), ...argv].join(', ')})`;
    return [this.declare('putBack', call), 'try {', ...indented(body, 2), '} finally {', '  putBack();', '}'];
  }

  logName(member: string): string {
    return freeName(/^[a-z]\w*$/i.test(member) ? `${member}Calls` : 'calls', (name) => this.isTaken(name));
  }

  clearLog(log: string): string {
    return `${log}.length = 0;`;
  }

  record(log: string, _standIn: CallbackRecipe, source: string): string {
    return `${this.#use('recorded')}(${log}, ${source})`;
  }

  assert(expression: string, claim: Claim): string[] {
    return [this.#assertion(expression, claim)];
  }

  assertPromise(expression: string): string {
    return this.#syntax.same(`typeof ${expression}?.then`, '"function"');
  }

  add(name: string, reason: string, body: readonly string[]): void {
    const title = freeName(`${name} behaves as before (${reason})`, (one) => this.#tests.has(one), ' ');
    const start = body.some((line) => /\bawait /.test(line)) ? 'async ' : '';
    const context = body[0]?.startsWith('t.') ? 't' : '';
    this.#tests.set(title, [`test(${quote(title)}, ${start}(${context}) => {`, ...indented(body, 2), '});'].join('\n'));
  }

  text(): string {
    const { system, extension } = this.conventions;
    const framework = this.#syntax
      .imports(this.conventions, this.#pinsClock)
      .map(([binding, module]) =>
        system === 'module'
          ? `import ${binding} from ${quote(module)};`
          : `const ${binding} = require(${quote(module)});`,
      );
    const unchecked =
      extension === '.ts' ? ['// @ts-nocheck: an input may have only the members that the code uses.'] : [];
    const parts = [
      [`// ${HEADER}`, ...unchecked, ...framework, ...this.imports.lines()].join('\n'),
      ...(this.#pinsClock ? [this.#syntax.clockSetUp.join('\n')] : []),
      ...this.#tests.values(),
      ...[...this.#helpers].map((helper) => HELPERS[helper]),
    ];
    return `${parts.join('\n\n')}\n`;
  }

  #assertion(expression: string, claim: Claim): string {
    const syntax = this.#syntax;
    const owner = expression.startsWith(AWAIT) ? `(${expression})` : expression;
    switch (claim.is) {
      case 'equal': {
        const { value } = claim;
        return syntax[typeof value === 'object' && value !== null ? 'equal' : 'same'](expression, print(value));
      }
      case 'close': {
        const value = Number(print(claim.value));
        if (!Number.isFinite(value)) return syntax.same(expression, String(value));
        return syntax.close(expression, value, (helper) => this.#use(helper));
      }
      case 'length':
      case 'size':
        return syntax.same(`${owner}.${claim.is}`, String(claim.count));
      case 'keys':
        return syntax.equal(`Object.keys(${expression}).sort()`, print(claim.keys));
      case 'lacking':
        return syntax.same(`${quote(claim.name)} in ${owner}`, 'false');
      case 'class':
        return syntax.same(`${owner}.constructor.name`, quote(claim.name));
      case 'error':
        return syntax.contains(`${this.#use('classesOf')}(${expression})`, quote(claim.name));
      case 'thrown':
        return this.#thrown(expression, claim);
    }
  }

  /** By the class where a test can name it, and otherwise by the class's name. Whatever is thrown is an `Object`. */
  #thrown(expression: string, { name = 'Object', foreign }: Extract<Claim, { is: 'thrown' }>): string {
    const promise = expression.startsWith(AWAIT) ? expression.slice(AWAIT.length) : undefined;
    const builtIn = BUILT_IN_ERROR.test(name) && !foreign ? name : undefined;
    const known = this.own?.names.has(name) ? this.nameOf({ module: this.source, name }) : builtIn;
    if (known) return promise ? this.#syntax.rejects(promise, known) : this.#syntax.throws(expression, known);
    this.#use('classesOf');
    const classes = promise
      ? `await ${this.#use('rejectionOf')}(${promise})`
      : `${this.#use('thrownBy')}(() => ${expression})`;
    return this.#syntax.contains(classes, quote(name));
  }

  #use(helper: Helper): string {
    this.#helpers.add(helper);
    return helper;
  }
}
