import { is, type Tagged } from '../model/recipes.js';
import { symbolName } from '../model/symbol-keys.js';
import type { Answer, Call, CallbackRecipe, Entries, Recipe, Step } from '../recipe.js';
import type { Answering } from './answers.js';
import { lastRun, Printer, quoted, ruleOf, type Plain } from './printer.js';

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
const WELL_KNOWN_SYMBOL = /^\[Symbol\.\w+\]$/;
const RESERVED = new Set(
  (
    'arguments await break case catch class const continue debugger default delete do else enum eval export extends ' +
    'false finally for function if implements import in instanceof interface let new null package private protected ' +
    'public return static super switch this throw true try typeof var void while with yield'
  ).split(' '),
);

export class JavaScriptPrinter extends Printer {
  construct(className: string, call: Call): string {
    return this.call(`new ${className}`, call);
  }

  member(owner: string, name: string): string {
    if (WELL_KNOWN_SYMBOL.test(name)) return owner + name;
    if (name.includes('.')) return name.split('.').reduce((holder, part) => this.member(holder, part), owner);
    return IDENTIFIER.test(name.replace(/^#/, '')) ? `${owner}.${name}` : `${owner}[${literal(name)}]`;
  }

  protected primitive(value: null | boolean | number | string): string {
    if (typeof value !== 'string') return String(value);
    const run = lastRun(value);
    return run ? `${run.start && `${literal(run.start)} + `}${literal(run.unit)}.repeat(${run.count})` : literal(value);
  }

  protected list(items: readonly Recipe[]): string {
    const [first = null] = items;
    const rule = is('hole', first) ? undefined : ruleOf(items);
    if (rule === 'counting') return `[...Array(${items.length}).keys()]`;
    if (rule && typeof first !== 'object') return `Array(${items.length}).fill(${this.value(first)})`;
    if (rule && !is('instance', first))
      return `Array.from({ length: ${items.length} }, () => ${body(this.value(first))})`;
    const written = items.map((item) => (is('hole', item) ? '' : this.value(item)));
    return `[${written.join(', ')}${written.at(-1) === '' ? ',' : ''}]`;
  }

  protected tagged(recipe: Plain): string {
    switch (recipe.$) {
      case 'undefined':
      case 'hole':
        return 'undefined';
      case 'float':
        return String(recipe.value);
      case 'bigint':
        return `${recipe.value}n`;
      case 'scalar':
        return scalar(recipe);
      case 'binary':
        return binary(recipe);
      case 'tuple':
        return this.list(recipe.items);
      case 'set':
        return `new Set(${recipe.items.length > 0 ? this.list(recipe.items) : ''})`;
      case 'map':
        return `new Map(${recipe.entries.length > 0 ? this.list(recipe.entries) : ''})`;
      case 'object': {
        const blank = recipe.as && (recipe.as === 'bare' ? 'Object.create(null)' : 'new (class {})()');
        return this.#object(recipe.entries, blank);
      }
      case 'iterator':
        return recipe.async
          ? `(async function* () { yield* ${this.list(recipe.items)}; })()`
          : `${this.list(recipe.items)}.values()`;
      case 'promise':
        return `Promise.resolve(${this.value(recipe.value)})`;
      case 'error':
        return `new ${this.reference(recipe.class)}(${literal(recipe.message)})`;
      case 'callback':
        return this.wrapped(recipe, this.#callback(recipe));
      case 'collaborator': {
        const itself = recipe.members.find(([name]) => name === '')?.[1];
        const members = recipe.members.filter(([name]) => name !== '');
        const object = this.#object(members, itself ? this.value(itself) : undefined);
        // Assigning to an instance would trip over the class's getters.
        return recipe.class && !itself
          ? `Object.setPrototypeOf(${object}, ${this.reference(recipe.class)}.prototype)`
          : object;
      }
    }
  }

  protected keyword(_key: string, value: string): string {
    return value;
  }

  protected prepared(made: string, steps: readonly Step[]): string {
    return `((it) => (${steps.map((step) => this.step('it', step)).join(', ')}, it))(${made})`;
  }

  protected variableName(className: string): string {
    return className.replace(/^[A-Z]+(?![a-z])|^[A-Z]/, (start) => start.toLowerCase());
  }

  protected isReserved(name: string): boolean {
    return RESERVED.has(name);
  }

  protected declaration(name: string, expression: string): string {
    return `const ${name} = ${expression};`;
  }

  protected statement(expression: string): string {
    return `${expression};`;
  }

  protected comment(words: string): string {
    return `// ${words}`;
  }

  #object(entries: Entries, blank?: string): string {
    const fields = entries.map(([key, value]) => `${this.#key(key)}: ${this.value(value)}`);
    const object = fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
    if (!blank) return object;
    return fields.length > 0 ? `Object.assign(${blank}, ${object})` : blank;
  }

  #key(key: string): string {
    const name = symbolName(key);
    return name ? `[${this.reference({ module: key.slice(key.indexOf('@') + 1, -1), name })}]` : propertyName(key);
  }

  #callback(recipe: CallbackRecipe): string {
    const start = recipe.async ? 'async ' : '';
    const answering = this.answering(recipe);
    if (answering.kind === 'always') return start + this.#giving(answering.answer, recipe.name);
    if (answering.kind === 'cases') return start + this.#choosing(answering, recipe.name);
    const { answers, kind } = answering;
    const turn = kind === 'cursor' ? `Math.min(i++, ${answers.length - 1})` : `i++ % ${answers.length}`;
    const values = answers.flatMap((answer) => ('returns' in answer ? [answer.returns] : []));
    if (values.length === answers.length) return `((i) => ${start}() => [${this.values(values)}][${turn}])(0)`;
    const ways = answers.map((answer) => this.#giving(answer, recipe.name)).join(', ');
    return `((i) => ${start}function (...args) { return [${ways}][${turn}].apply(this, args); })(0)`;
  }

  #choosing({ by, cases, otherwise }: Extract<Answering, { kind: 'cases' }>, name: string): string {
    const key = by.field === undefined ? `args[${by.argument}]` : this.member(`args[${by.argument}]`, by.field);
    const tests = cases.map(
      ({ value, answer }) => `if (${key} === ${this.value(value)}) ${this.#ending(answer, name)} `,
    );
    return `function (...args) { ${tests.join('')}${this.#ending(otherwise, name)} }`;
  }

  #giving(answer: Answer | undefined, name: string): string {
    if (!answer) return '() => {}';
    if ('throws' in answer) return `() => { ${this.#ending(answer, name)} }`;
    if ('self' in answer) return 'function () { return this; }';
    if ('argument' in answer) return answer.argument === 0 ? '(x) => x' : `(...args) => args[${answer.argument}]`;
    return is('undefined', answer.returns) ? '() => {}' : `() => ${body(this.value(answer.returns))}`;
  }

  #ending(answer: Answer, name: string): string {
    if ('throws' in answer) return `throw new ${this.reference(answer.throws)}(${literal(`${name} failed`)});`;
    if ('self' in answer) return 'return this;';
    return `return ${'argument' in answer ? `args[${answer.argument}]` : this.value(answer.returns)};`;
  }
}

function literal(text: string): string {
  return quoted(text, '"', (digits) => `\\u{${digits}}`);
}

function body(expression: string): string {
  return expression.startsWith('{') ? `(${expression})` : expression;
}

function propertyName(key: string): string {
  // Written plainly, this key would set the prototype.
  if (key === '__proto__') return '["__proto__"]';
  return IDENTIFIER.test(key) || WELL_KNOWN_SYMBOL.test(key) ? key : literal(key);
}

function scalar({ type, value }: Tagged<'scalar'>): string {
  if (type === 'date' || type === 'datetime') return `new Date(${literal(value)})`;
  if (type === 'url') return `new URL(${literal(value)})`;
  if (type === 'symbol') return `Symbol(${literal(value)})`;
  if (type === 'class') return `class ${IDENTIFIER.test(value) ? `${value} ` : ''}{}`;
  if (type !== 'regexp') return literal(value);
  const [, source = value, flags = ''] = /^\/([^]*)\/([a-z]*)$/.exec(value) ?? [];
  return /^(?:[ -.0-[\]-~]|\\[ -~])+$/.test(source) && isPattern(source, flags)
    ? `/${source}/${flags}`
    : `new RegExp(${literal(source)}, "${flags}")`;
}

/** As a literal, a pattern with an open bracket would run on into the source that follows it. */
function isPattern(source: string, flags: string): boolean {
  try {
    return Boolean(new RegExp(source, flags));
  } catch {
    return false;
  }
}

function binary({ as, values }: Tagged<'binary'>): string {
  const list = `[${values.map((value) => (as.startsWith('Big') ? `${value}n` : value)).join(', ')}]`;
  if (as === 'Buffer') return `Buffer.from(${list})`;
  if (as === 'ArrayBuffer') return `new Uint8Array(${list}).buffer`;
  return as === 'DataView' ? `new DataView(new Uint8Array(${list}).buffer)` : `new ${as}(${list})`;
}
