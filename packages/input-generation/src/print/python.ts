import { is, type Tagged } from '../model/recipes.js';
import type { Call, Recipe, ScalarType, Step } from '../recipe.js';
import { lastRun, Printer, quoted, ruleOf, type Plain } from './printer.js';
import { PythonStandIns } from './python-stand-ins.js';

const KEYWORDS = new Set(
  (
    'False None True and as assert async await break class continue def del elif else except finally for from global ' +
    'if import in is lambda nonlocal not or pass raise return try while with yield'
  ).split(' '),
);
const FLOATS = { NaN: "float('nan')", Infinity: "float('inf')", '-Infinity': "float('-inf')", '-0': '-0.0' };
const SCALARS: Partial<Record<ScalarType, readonly [module: string, maker: string]>> = {
  date: ['datetime', 'date.fromisoformat'],
  datetime: ['datetime', 'datetime.fromisoformat'],
  time: ['datetime', 'time.fromisoformat'],
  decimal: ['decimal', 'Decimal'],
  fraction: ['fractions', 'Fraction'],
  complex: ['', 'complex'],
  uuid: ['uuid', 'UUID'],
  path: ['pathlib', 'Path'],
};

/** What the source calls a name of the standard library; without one, the module. */
type Library = (module: string, name?: string) => string;

export class PythonPrinter extends Printer {
  readonly library: Library = (module, name = '') => this.reference({ module, name });
  readonly #standIns = new PythonStandIns(this);

  construct(className: string, call: Call): string {
    return this.call(className, call);
  }

  member(owner: string, name: string): string {
    if (/^\[(\d+|"[^"\\\p{C}]*")\]$/u.test(name)) return owner + name;
    return isIdentifier(name) ? `${owner}.${name}` : `getattr(${owner}, ${literal(name)})`;
  }

  protected primitive(value: null | boolean | number | string): string {
    if (value === null) return 'None';
    if (typeof value === 'boolean') return value ? 'True' : 'False';
    if (typeof value === 'number') return String(value);
    const run = lastRun(value);
    return run ? `${run.start && `${literal(run.start)} + `}${literal(run.unit)} * ${run.count}` : literal(value);
  }

  protected list(items: readonly Recipe[]): string {
    const [first = null] = items;
    const rule = is('instance', first) ? undefined : ruleOf(items);
    if (rule === 'counting') return `list(range(${items.length}))`;
    if (!rule) return `[${this.values(items)}]`;
    const item = this.value(first);
    return typeof first === 'object' ? `[${item} for _ in range(${items.length})]` : `[${item}] * ${items.length}`;
  }

  protected tagged(recipe: Plain): string {
    switch (recipe.$) {
      case 'undefined':
      case 'hole':
        return 'None';
      case 'float':
        return typeof recipe.value === 'string'
          ? FLOATS[recipe.value]
          : String(recipe.value).replace(/^-?\d+$/, '$&.0');
      case 'bigint':
        return recipe.value;
      case 'scalar':
        return scalar(recipe, this.library);
      case 'binary':
        return binary(recipe, this.library);
      case 'tuple':
        return `(${this.values(recipe.items)}${recipe.items.length === 1 ? ',' : ''})`;
      case 'set': {
        const members = recipe.items.length > 0 ? `{${this.values(recipe.items)}}` : '';
        return recipe.frozen ? `frozenset(${members})` : members || 'set()';
      }
      case 'object':
      case 'map':
        if (recipe.$ === 'object' && recipe.as === 'instance')
          return this.call(this.library('types', 'SimpleNamespace'), { args: [], kwargs: recipe.entries });
        return `{${recipe.entries.map(([key, value]) => `${this.value(key)}: ${this.value(value)}`).join(', ')}}`;
      case 'iterator':
        if (!recipe.async) return `iter(${this.list(recipe.items)})`;
        return `${this.library('unittest.mock', 'MagicMock')}(**{'__aiter__.return_value': ${this.list(recipe.items)}}).__aiter__()`;
      case 'promise':
        return `${this.library('asyncio')}.sleep(0, ${this.value(recipe.value)})`;
      case 'error':
        return `${this.reference(recipe.class)}(${literal(recipe.message)})`;
      case 'callback':
        return this.#standIns.callback(recipe);
      case 'collaborator':
        return this.#standIns.collaborator(recipe);
    }
  }

  protected keyword(key: string, value: string): string {
    return isIdentifier(key) ? `${key}=${value}` : `**{${literal(key)}: ${value}}`;
  }

  protected prepared(made: string, steps: readonly Step[]): string {
    const expression = (step: Step) =>
      step.access === 'set' ? `setattr(it, ${literal(step.member)}, ${this.values(step.args)})` : this.step('it', step);
    return `(lambda it: (${steps.map(expression).join(', ')}, it)[-1])(${made})`;
  }

  protected variableName(className: string): string {
    return className
      .replace(/^_+/, '')
      .replace(/(?<=[a-z\d])(?=[A-Z])/g, '_')
      .toLowerCase();
  }

  protected isReserved(name: string): boolean {
    return KEYWORDS.has(name);
  }

  protected declaration(name: string, expression: string): string {
    return `${name} = ${expression}`;
  }

  protected statement(expression: string): string {
    return expression;
  }

  protected comment(words: string): string {
    return `# ${words}`;
  }
}

function isIdentifier(name: string): boolean {
  return /^[A-Za-z_]\w*$/.test(name) && !KEYWORDS.has(name);
}

function literal(text: string): string {
  return quoted(text, "'", (digits) => `\\U${digits.padStart(8, '0')}`);
}

function scalar({ type, value }: Tagged<'scalar'>, library: Library): string {
  if (type === 'timedelta') return `${library('datetime', 'timedelta')}(seconds=${Number(value)})`;
  if (type === 'regexp') {
    const [, source = value, flags = ''] = /^\/([^]*)\/([a-z]*)$/.exec(value) ?? [];
    const known = flags.replace(/[^aimsx]/g, '');
    return `${library('re')}.compile(${literal((known && `(?${known})`) + source)})`;
  }
  const maker = SCALARS[type];
  return maker
    ? `${library(...maker)}(${literal(type === 'datetime' ? value.replace(/Z$/, '+00:00') : value)})`
    : literal(value);
}

function binary({ as, values }: Tagged<'binary'>, library: Library): string {
  if (as === 'StringIO') return `${library('io', as)}(${literal(new TextDecoder().decode(Uint8Array.from(values)))})`;
  const written = [...Uint8Array.from(values)].map((byte) => {
    const character = String.fromCharCode(byte);
    return /[ -~]/.test(character) && !/['\\]/.test(character) ? character : `\\x${byte.toString(16).padStart(2, '0')}`;
  });
  const bytes = `b'${written.join('')}'`;
  if (as === 'BytesIO') return `${library('io', as)}(${bytes})`;
  return as === 'bytearray' ? `${as}(${bytes})` : bytes;
}
