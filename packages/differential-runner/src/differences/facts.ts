import type { Call, Input, Parameter, Recipe, Signature } from '@confidence-scorer/input-generation';

/** A plain value, or a collection by its size. */
export type Fact = undefined | null | boolean | number | string | { readonly length: number };

const MAX_DEPTH = 2;

/** Names the plain parts of inputs: a parameter or a field in backticks, and the surroundings in words. */
export class FactReader {
  private readonly makers = new Map<string, readonly Parameter[]>();

  constructor(private readonly signature: Signature) {
    this.findMakers([signature.forms, signature.receiver, signature.definitions]);
  }

  read(input: Input): Map<string, Fact> {
    const facts = new Map<string, Fact>();
    const add = (name: string, recipe: Recipe, depth: number): void => {
      facts.set(`\`${name}\``, factOf(recipe));
      if (depth < MAX_DEPTH)
        for (const [field, part] of this.fieldsOf(recipe)) add(`${name}.${field}`, part, depth + 1);
    };
    const form = this.signature.forms.find(({ parameters }) => parameters.length >= input.args.length);
    const own = named(input, form?.parameters ?? []);
    for (const [name, recipe] of [...(input.receiver ? this.fieldsOf(input.receiver) : []), ...own])
      add(name, recipe, 0);
    for (const { member } of input.receiver?.steps ?? []) facts.set(`an earlier \`${member}\``, true);
    if (input.earlier?.length) facts.set('an earlier call', true);
    for (const one of input.surroundings ?? []) {
      const words = { zone: 'another time zone', instant: 'another date', argv: 'a command line' };
      facts.set('name' in one ? `another \`${one.name}\`` : words[one.kind], true);
    }
    return facts;
  }

  private fieldsOf(recipe: Recipe): (readonly [string, Recipe])[] {
    if (typeof recipe !== 'object' || recipe === null || !('$' in recipe)) return [];
    if (recipe.$ === 'object') return recipe.entries.filter(([key]) => /^[\w-]+$/.test(key));
    return recipe.$ === 'instance' ? named(recipe, this.makers.get(recipe.maker.name) ?? []) : [];
  }

  private findMakers(value: unknown): void {
    if (typeof value !== 'object' || value === null) return;
    const { maker, parameters } = value as { maker?: { name: string }; parameters?: readonly Parameter[] };
    if (maker && parameters) this.makers.set(maker.name, parameters);
    for (const [key, part] of Object.entries(value)) if (key !== 'examples') this.findMakers(part);
  }
}

function named({ args, kwargs = [] }: Call, parameters: readonly Parameter[]): (readonly [string, Recipe])[] {
  const byPosition = args.flatMap((recipe, index) => {
    const { name, passing } = parameters[index] ?? {};
    return name && /^(?!arg\d+$)[\w$]+$/.test(name) && passing !== 'rest' ? [[name, recipe] as const] : [];
  });
  return [...byPosition, ...kwargs];
}

function factOf(recipe: Recipe): Fact {
  if (typeof recipe !== 'object' || recipe === null) return recipe;
  if (!('$' in recipe)) return { length: recipe.length };
  if (recipe.$ === 'undefined') return undefined;
  if (recipe.$ === 'float' || recipe.$ === 'bigint') return Number(recipe.value);
  if ('items' in recipe) return { length: recipe.items.length };
  return { length: 'entries' in recipe && recipe.entries.length === 0 ? 0 : NaN };
}
