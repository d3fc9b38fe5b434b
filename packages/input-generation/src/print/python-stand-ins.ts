import { is } from '../model/recipes.js';
import type { Answer, CallbackRecipe, CollaboratorRecipe, ParameterName } from '../recipe.js';
import type { Answering } from './answers.js';
import type { Printer } from './printer.js';

type PythonPrinter = Printer & { library(module: string, name: string): string };

/** A mock's constructor takes these for its own settings. */
const MOCK_SETTINGS = new Set(['name', 'parent', 'spec', 'spec_set', 'unsafe', 'wraps']);

/** Callbacks and collaborators, each as one Python expression. */
export class PythonStandIns {
  /** The variable of the collaborator that is being written, where a method answers with it. */
  #owner: string | undefined;

  constructor(private readonly printer: PythonPrinter) {}

  /** Only a mock passes for a class and has methods such as `__enter__`. */
  collaborator({ class: passesFor, members }: CollaboratorRecipe): string {
    const { printer } = this;
    const isPlain = !passesFor && members.every(([name]) => name !== '' && !name.startsWith('__'));
    const isFluent = members.some(
      ([, member]) => is('callback', member) && member.answers.some((one) => 'self' in one),
    );
    const clashes = !isPlain && members.some(([name]) => MOCK_SETTINGS.has(name));
    const outer = this.#owner;
    const owner = (this.#owner = isFluent || clashes ? printer.freshName('StandIn') : undefined);

    const maker = isPlain ? printer.library('types', 'SimpleNamespace') : this.#mock('MagicMock');
    const spec = passesFor ? [['spec', { $: 'reference', to: passesFor }] as const] : [];
    const kwargs = members.map(
      ([name, member]) => [name === '' || name === '__call__' ? 'side_effect' : name, member] as const,
    );
    const made = printer.call(maker, { args: [], kwargs: clashes ? spec : [...spec, ...kwargs] });
    const named = owner ? `(${owner} := ${made})` : made;
    const source = clashes ? `(${printer.call(`${named}.configure_mock`, { args: [], kwargs })} or ${owner})` : named;
    this.#owner = outer;
    return source;
  }

  callback(recipe: CallbackRecipe): string {
    const source = this.printer.wrapped(recipe, this.#function(this.printer.answering(recipe), recipe));
    return recipe.async ? `${this.#mock('AsyncMock')}(side_effect=${source})` : source;
  }

  #function(answering: Answering, recipe: CallbackRecipe): string {
    const { printer } = this;
    if (answering.kind === 'always') return this.#giving(answering.answer ?? { returns: null }, recipe);
    if (answering.kind === 'cases') return this.#choosing(answering, recipe);
    const ways = answering.answers.map((answer) => this.#giving(answer, recipe));
    const tool = (name: string): string => printer.library('itertools', name);
    const turns =
      answering.kind === 'cursor'
        ? `${tool('chain')}([${ways.slice(0, -1).join(', ')}], ${tool('repeat')}(${ways.at(-1)}))`
        : `${tool('cycle')}([${ways.join(', ')}])`;
    return `(lambda turns: lambda *a, **k: next(turns)(*a, **k))(${turns})`;
  }

  #giving(answer: Answer, recipe: CallbackRecipe): string {
    return 'throws' in answer ? this.#raising(answer, recipe) : `lambda *a, **k: ${this.#answer(answer, recipe)}`;
  }

  #choosing({ by, cases, otherwise }: Extract<Answering, { kind: 'cases' }>, recipe: CallbackRecipe): string {
    const { printer } = this;
    const argument = this.#argument(by.argument, recipe.parameters);
    const item = by.item === undefined ? argument : `${argument}[${printer.value(by.item)}]`;
    const key = by.field === undefined ? item : printer.member(item, by.field);
    const tests = cases.map(
      ({ value, answer }) => `${this.#answer(answer, recipe)} if ${key} == ${printer.value(value)} else `,
    );
    return `lambda *a, **k: ${tests.join('')}${this.#answer(otherwise, recipe)}`;
  }

  #answer(answer: Answer, recipe: CallbackRecipe): string {
    if ('returns' in answer) return this.printer.value(answer.returns);
    if ('throws' in answer) return `${this.#raising(answer, recipe)}()`;
    return 'argument' in answer ? this.#argument(answer.argument, recipe.parameters) : (this.#owner ?? 'None');
  }

  #raising({ throws }: Extract<Answer, { throws: unknown }>, { name }: CallbackRecipe): string {
    const error = this.printer.value({ $: 'error', class: throws, message: `${name} failed` });
    return `${this.#mock('Mock')}(side_effect=${error})`;
  }

  /** It may come by position or by name. */
  #argument(index: number, parameters: readonly ParameterName[] = []): string {
    const parameter = parameters[index];
    if (!parameter) return `[*a, k][${index}]`;
    const lookUp = this.printer.call('k.get', { args: [parameter.name, parameter.default ?? null] });
    return `(a[${index}] if len(a) > ${index} else ${lookUp})`;
  }

  #mock(name: string): string {
    return this.printer.library('unittest.mock', name);
  }
}
