import { posix } from 'node:path';
import type { Claim, Hop } from '@confidence-scorer/differential-runner';
import {
  printRecipe,
  type CallbackRecipe,
  type Circumstance,
  type Recipe,
  type Reference,
} from '@confidence-scorer/input-generation';
import type { Destination } from '../destination.js';
import { freeName, HEADER, indented, type TestFile } from '../test-file.js';
import { HELPERS, type Helper } from './helpers.js';
import { importNameOf, Imports } from './imports.js';

const BUILT_IN_ERROR =
  /^((Arithmetic|Assertion|Attribute|Index|Key|Lookup|NotImplemented|OS|Overflow|Runtime|Type|Value|ZeroDivision)Error|Exception)$/;
const FIXTURES = ['pin_clock', 'set_zone', 'monkeypatch'];

/** Reads what the tests of `source` depend on, and gives a maker of empty test files. */
export async function prepareFile(
  source: string,
  modules: readonly string[],
  { sources }: Destination,
): Promise<() => TestFile> {
  const importNames = new Map<string, string>();
  for (const path of new Set([source, ...modules].filter((module) => /\.pyw?$/.test(module)))) {
    if ((await sources.read(path)) !== undefined) importNames.set(path, await importNameOf(path, sources));
  }
  const classes = [...((await sources.read(source)) ?? '').matchAll(/^class (\w+)/gm)].map(([, name = '']) => name);
  return () => new PytestFile(source, classes, new Imports(importNames));
}

class PytestFile implements TestFile {
  readonly #helpers = new Set<Helper>();
  readonly #tests = new Map<string, string>();

  constructor(
    private readonly source: string,
    private readonly ownClasses: readonly string[],
    private readonly imports: Imports,
  ) {}

  fileName(suffix: string): string {
    const { name } = posix.parse(this.source.replace(/\/__init__\.py$/, ''));
    return `test_${name.replace(/\W/g, '_')}_regression${suffix}.py`;
  }

  nameOf(reference: Reference): string {
    return this.imports.nameOf(reference);
  }

  isTaken(name: string): boolean {
    return this.imports.isTaken(name);
  }

  declare(name: string, expression: string): string {
    return `${name} = ${expression}`;
  }

  statement(expression: string): string {
    return expression;
  }

  tolerate(expression: string): string[] {
    return [
      `with ${this.#module('contextlib')}.suppress(Exception):  # It raised before the change too.`,
      `    ${expression}`,
    ];
  }

  hop(expression: string, hop: Hop): string {
    switch (hop.to) {
      case 'item':
      case 'entry':
        return `${expression}[${this.#print(hop.key)}]`;
      case 'field':
        return /^[A-Za-z_]\w*$/.test(hop.name)
          ? `${expression}.${hop.name}`
          : `getattr(${expression}, ${this.#print(hop.name)})`;
      case 'first': {
        const taken = `${this.#use(hop.async ? 'take_async' : 'take')}(${expression}, ${hop.count})`;
        return hop.async ? this.hop(taken, { to: 'awaited' }) : taken;
      }
      case 'awaited':
        return `${this.#module('asyncio')}.run(${expression})`;
      case 'error':
        return `${this.#module('pytest')}.raises(BaseException, lambda: ${expression}).value`;
      case 'list':
      case 'set':
        return `${hop.to}(${expression})`;
      case 'map':
        return `dict(${expression})`;
      case 'iso':
        return `${expression}.isoformat()`;
    }
  }

  settled(expression: string): string {
    return expression;
  }

  flush(): string[] {
    return [];
  }

  pinClock(now: string): string[] {
    return [`${this.#use('pin_clock')}(${Date.parse(now) / 1000})  # ${now}`];
  }

  surround(surroundings: readonly Circumstance[], body: readonly string[]): string[] {
    const lines = surroundings.map((one) => {
      const value = this.#print(one.value);
      if (one.kind === 'argv') return `monkeypatch.setattr('sys.argv', ${this.#print(['program', ...one.value])})`;
      if (one.kind !== 'variable') return `${this.#use('set_zone')}(${value})`;
      const name = this.#print(one.name);
      return one.value === null
        ? `monkeypatch.delenv(${name}, raising=False)`
        : `monkeypatch.setenv(${name}, ${value})`;
    });
    return [...lines, ...body];
  }

  logName(member: string): string {
    return freeName(/^[a-z]\w*$/i.test(member) ? `${member}_calls` : 'calls', (name) => this.isTaken(name));
  }

  clearLog(log: string): string {
    return `${log}.clear()`;
  }

  record(log: string, { parameters = [] }: CallbackRecipe, source: string): string {
    const entries = parameters.flatMap((one, index) =>
      one.default === undefined ? [] : [[index, one.default] as const],
    );
    const binding: Recipe[] = [
      ...(parameters.length > 0 ? [parameters.map(({ name }) => name)] : []),
      ...(entries.length > 0 ? [{ $: 'map', entries } as const] : []),
    ];
    return `${this.#use('recorded')}(${[log, source, ...binding.map((one) => this.#print(one))].join(', ')})`;
  }

  assert(expression: string, claim: Claim): string[] {
    switch (claim.is) {
      case 'equal': {
        const { value } = claim;
        return [
          `assert ${expression} ${value === null || typeof value === 'boolean' ? 'is' : '=='} ${this.#print(value)}`,
        ];
      }
      case 'close': {
        const value = this.#print(claim.value);
        const tolerance = value.includes('nan') ? 'nan_ok=True' : 'rel=1e-9, abs=1e-12';
        return [`assert ${expression} == ${this.#module('pytest')}.approx(${value}, ${tolerance})`];
      }
      case 'length':
      case 'size':
        return [`assert len(${expression}) == ${claim.count}`];
      case 'keys':
        return [`assert set(${expression}.keys()) == ${this.#print({ $: 'set', items: claim.keys })}`];
      case 'lacking':
        return [`assert not hasattr(${expression}, ${this.#print(claim.name)})`];
      case 'class':
        return [`assert type(${expression}).__name__ == ${this.#print(claim.name)}`];
      case 'error':
        return [`assert ${this.#print(claim.name)} in ${this.#use('classes_of')}(${expression})`];
      case 'thrown':
        return this.#raises(expression, claim.name ?? 'Exception');
    }
  }

  assertPromise(expression: string): string {
    return `assert ${this.#module('inspect')}.isawaitable(${expression})`;
  }

  add(name: string, reason: string, body: readonly string[]): void {
    const words = name
      .replace(/(?<=[a-z\d])(?=[A-Z])/g, '_')
      .replace(/[\W_]+/g, '_')
      .replace(/^_|_$/g, '');
    const title = freeName(`test_${words.toLowerCase()}_behaves_as_before`, (one) => this.#tests.has(one), '_');
    const fixtures = FIXTURES.filter((one) => body.some((line) => line.split(/[.(]/)[0] === one)).join(', ');
    const note = this.#print(`What the change did: ${reason}.`);
    this.#tests.set(title, [`def ${title}(${fixtures}):`, ...indented([note, ...body], 4)].join('\n'));
  }

  text(): string {
    const top = [`"""${HEADER}"""`, ...this.imports.groups().map((lines) => lines.join('\n'))].join('\n\n');
    const helpers = [...this.#helpers].map((helper) => HELPERS[helper].source);
    return `${[top, ...this.#tests.values(), ...helpers].join('\n\n\n')}\n`;
  }

  /** By the class where a test can name it, and otherwise by the class's name. */
  #raises(expression: string, name: string): string[] {
    const raises = `${this.#module('pytest')}.raises`;
    const builtIn = BUILT_IN_ERROR.test(name) ? name : undefined;
    const known = this.ownClasses.includes(name) ? this.nameOf({ module: this.source, name }) : builtIn;
    if (known) return [`with ${raises}(${known}):`, `    ${expression}`];
    const check = this.assert('raised.value', { is: 'error', name });
    return [`with ${raises}(BaseException) as raised:`, `    ${expression}`, ...check];
  }

  #print(recipe: Recipe): string {
    return printRecipe(recipe, 'python', { nameOf: (reference) => this.nameOf(reference) });
  }

  #module(module: string): string {
    return this.nameOf({ module, name: '' });
  }

  #use(helper: Helper): string {
    this.#helpers.add(helper);
    for (const module of HELPERS[helper].modules) this.#module(module);
    return helper;
  }
}
