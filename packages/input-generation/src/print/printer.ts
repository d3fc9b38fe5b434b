import { is, isList, isTagged } from '../model/recipes.js';
import type { Call, CallbackRecipe, InstanceRecipe, Recipe, Reference, Step, TaggedRecipe } from '../recipe.js';
import { type Answering, answeringOf } from './answers.js';
import type { Style } from './options.js';
import { WrittenSources } from './written.js';

/** A list or text from this long is written as a rule, where it follows one. */
export const LONG = 12;
const HIDDEN = /(?! )[\p{C}\p{Z}\p{Mn}]/gu;
const ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

export type Plain = Exclude<TaggedRecipe, { $: 'instance' | 'only' | 'reference' }>;

/** What writing source has in common between the languages. */
export abstract class Printer {
  /** The lines that have to come first. Without it, everything is written as one expression. */
  #script: string[] | undefined;
  #keepsClients = false;
  readonly #names = new Set<string>();
  readonly #declared = new Map<Recipe, string>();
  readonly #written = new WrittenSources(this.#names);

  constructor(
    private readonly style: Style,
    script?: string[],
  ) {
    this.#script = script;
  }

  value(recipe: Recipe): string {
    const declared = this.#declared.get(recipe);
    if (declared !== undefined) return declared;
    if (isList(recipe)) return this.list(recipe);
    if (!isTagged(recipe)) return this.primitive(recipe);
    if (recipe.$ === 'only') return this.value(recipe.value);
    if (recipe.$ === 'reference') return this.reference(recipe.to);
    if (recipe.$ !== 'instance') return this.tagged(recipe);
    if (recipe.steps.length === 0) return this.made(recipe);
    return this.#script ? this.variable(recipe) : this.prepared(this.made(recipe), recipe.steps);
  }

  /** Adds the lines that make the instance, and gives its name. */
  variable(instance: InstanceRecipe): string {
    const name = this.declare(this.classOf(instance), this.made(instance));
    this.steps(name, instance.steps);
    return name;
  }

  /** Declares an object here, so that wherever it comes up later it is only named. */
  hoist(recipe: Recipe & object): string {
    const name = is('instance', recipe) ? this.variable(recipe) : this.declare('Argument', this.value(recipe));
    this.#declared.set(recipe, name);
    return name;
  }

  /** A recipe that is written as this expression. */
  alias(expression: string): Recipe {
    const recipe: Recipe = { $: 'undefined' };
    this.#declared.set(recipe, expression);
    return recipe;
  }

  declare(className: string, expression: string): string {
    const name = this.freshName(className);
    this.#script?.push(this.declaration(name, expression));
    return name;
  }

  freshName(className: string): string {
    const wanted = this.variableName(className);
    const stem = wanted === className || !/^[a-z]\w*$/.test(wanted) || this.isReserved(wanted) ? 'instance' : wanted;
    let name = stem;
    for (let count = 2; this.#names.has(name) || this.style.isTaken?.(name); count++) name = `${stem}${count}`;
    this.#names.add(name);
    return name;
  }

  classOf({ maker, factory }: InstanceRecipe): string {
    const [className = ''] = this.name(maker.name)
      .split('.')
      .slice(factory ? -2 : -1);
    return className;
  }

  /** The instance before its steps. */
  made(instance: InstanceRecipe): string {
    const name = this.reference(instance.maker);
    return instance.factory ? this.call(name, instance) : this.construct(name, instance);
  }

  steps(owner: string, steps: readonly Step[] = []): void {
    for (const step of steps) this.line(this.step(owner, step));
  }

  line(expression: string): void {
    this.#script?.push(this.statement(expression));
  }

  /** For a language in which an input's keyword arguments are the clients that the code imports. */
  standInForClients({ kwargs = [] }: Call): void {
    this.#keepsClients = true;
    const assign = (path: string, recipe: Recipe): void => {
      if (is('only', recipe)) assign(path, recipe.value);
      else if (!is('collaborator', recipe)) this.line(`${path} = ${this.value(recipe)}`);
      else for (const [name, member] of recipe.members) assign(this.member(path, name), member);
    };
    for (const [name, recipe] of kwargs) assign(name, recipe);
  }

  remark(words: string): void {
    const line = this.comment(words.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, ' '));
    if (!this.#script?.includes(line)) this.#script?.unshift(line);
  }

  step(owner: string, step: Step): string {
    const member = step.member === '' ? owner : this.member(owner, step.member);
    if (step.access === 'get') return member;
    return step.access === 'set' ? `${member} = ${this.value(step.args[0] ?? null)}` : this.call(member, step);
  }

  call(callee: string, { args, kwargs = [] }: Call): string {
    const isTaken = (value: Recipe) => !is('only', value) || value.side === (this.style.side ?? 'head');
    const keywords = (this.#keepsClients ? [] : kwargs)
      .filter(([, value]) => isTaken(value))
      .map(([key, value]) => this.keyword(key, this.value(value)));
    return `${callee}(${[...args.filter(isTaken).map((value) => this.value(value)), ...keywords].join(', ')})`;
  }

  /** An anonymous default export has no name to paste. */
  name(dotted: string): string {
    return dotted.replace(/^default(?=\.|$)/, 'defaultExport');
  }

  abstract construct(className: string, call: Call): string;
  abstract member(owner: string, name: string): string;
  protected abstract primitive(value: null | boolean | number | string): string;
  protected abstract list(items: readonly Recipe[]): string;
  protected abstract tagged(recipe: Plain): string;
  protected abstract keyword(key: string, value: string): string;
  /** One expression that makes an object and takes it through the steps. */
  protected abstract prepared(made: string, steps: readonly Step[]): string;
  protected abstract variableName(className: string): string;
  protected abstract isReserved(name: string): boolean;
  protected abstract declaration(name: string, expression: string): string;
  protected abstract statement(expression: string): string;
  protected abstract comment(words: string): string;

  protected values(items: readonly Recipe[]): string {
    return items.map((item) => this.value(item)).join(', ');
  }

  reference(reference: Reference): string {
    if (reference.source && this.#script) return this.#written.nameOf(reference, this.#script, this.style);
    return this.style.nameOf?.(reference) ?? this.name(reference.name || moduleName(reference.module));
  }

  wrapped(standIn: CallbackRecipe, source: string): string {
    return this.style.wrap?.(standIn, source) ?? source;
  }

  answering(standIn: CallbackRecipe): Answering {
    const answering = answeringOf(standIn, this.style.choices);
    if (answering.kind === 'cycle')
      this.remark(`${standIn.name} chose among these answers by its arguments; here it takes them in turn`);
    return answering;
  }
}

/** A file of the repository goes by the name under which it would be imported. */
function moduleName(module: string): string {
  return /([^/]+?)(?:\/(?:index|__init__))?\.(?:py|[cm]?[jt]sx?)$/.exec(module)?.[1] ?? module;
}

/** Characters that cannot be seen are escaped; `wide` writes one beyond four hexadecimal digits. */
export function quoted(text: string, quote: string, wide: (digits: string) => string): string {
  const escape = (character: string) => {
    const digits = (character.codePointAt(0) ?? 0).toString(16);
    return ESCAPES[character] ?? (digits.length > 4 ? wide(digits) : `\\u${digits.padStart(4, '0')}`);
  };
  return quote + text.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`).replace(HIDDEN, escape) + quote;
}

/** The text as what comes before a long last run of one character, that character, and the run's length. */
export function lastRun(text: string): { start: string; unit: string; count: number } | undefined {
  const characters = [...text];
  const unit = characters.at(-1) ?? '';
  const from = characters.findLastIndex((character) => character !== unit) + 1;
  const count = characters.length - from;
  return count >= 2 * LONG ? { start: characters.slice(0, from).join(''), unit, count } : undefined;
}

export function ruleOf(items: readonly Recipe[]): 'same' | 'counting' | undefined {
  if (items.length < LONG) return undefined;
  if (items.every((item, index) => item === index)) return 'counting';
  const first = JSON.stringify(items[0]);
  return items.every((item) => JSON.stringify(item) === first) ? 'same' : undefined;
}
