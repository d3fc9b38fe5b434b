import type { InstanceSpec, Member, Parameter, Spec } from '../spec.js';
import { memo } from './memo.js';
import { ANYTHING, isNullish, mapChildren, mapFields, oneOf, UNDEFINED, UNKNOWN } from './specs.js';

/** A shared definition whose JSON is longer than this stays a definition. */
const MAX_INLINED_LENGTH = 600;

/**
 * Takes out of specs what cannot be honoured (unresolved, cut off, or endlessly nested) wherever a valid value can do
 * without it, and marks the parameters that cannot as guessed.
 */
export class Pruner {
  /** The definitions that the results so far refer to. */
  readonly definitions: Record<string, Spec> = {};
  readonly #built: ReadonlyMap<string, Spec>;
  readonly #isMentioned: (name: string) => boolean;
  readonly #sound = new Set<string>();
  readonly #pruned = new Map<string, Spec>();
  readonly #open = new Set<string>();
  readonly #recursive = new Set<string>();

  constructor(built: ReadonlyMap<string, Spec>, isMentioned: (name: string) => boolean) {
    this.#built = built;
    this.#isMentioned = isMentioned;
    const leavesFirst = [...built].reverse();
    for (let known = -1; known < this.#sound.size;) {
      known = this.#sound.size;
      for (const [name, spec] of leavesFirst) if (!this.#sound.has(name) && this.isSound(spec)) this.#sound.add(name);
    }
  }

  /** Whether a finite value of the declared type can be built, as far as the code can tell. */
  isSound(spec: Spec): boolean {
    if (spec === UNKNOWN) return false;
    switch (spec.kind) {
      case 'named':
        return this.#sound.has(spec.name);
      case 'one_of':
        return spec.options.some((option) => this.isSound(option));
      case 'records':
      case 'collaborators':
        return Object.entries(fieldsOf(spec)).every(
          ([name, field]) => spec.optional?.includes(name) || !this.#isMentioned(name) || this.isSound(field),
        );
      case 'instances':
        return spec.makers.some(({ parameters }) => this.#canPass(parameters));
      case 'lists':
        return !spec.min_size || this.isSound(spec.elements);
      case 'tuples':
        return spec.elements.every((element) => this.isSound(element));
      case 'promises':
        return this.isSound(spec.value);
      case 'callbacks':
        return typeof spec.returns !== 'object' || this.isSound(spec.returns);
      default:
        return true;
    }
  }

  parameters(parameters: readonly Parameter[]): Parameter[] {
    return parameters.map((parameter) => {
      if (this.isSound(parameter.spec)) return { ...parameter, spec: this.#prune(parameter.spec) };
      if (parameter.optional) return { ...parameter, spec: { kind: 'undefined' } };
      return { ...parameter, spec: this.#prune(parameter.spec), origin: 'guessed' };
    });
  }

  members(members: readonly Member[]): Member[] {
    return members
      .filter(({ parameters }) => this.#canPass(parameters))
      .map((member) => ({ ...member, parameters: this.parameters(member.parameters) }));
  }

  instance(spec: InstanceSpec): InstanceSpec {
    const sound = spec.makers.filter(({ parameters }) => this.#canPass(parameters));
    const makers = (sound.length > 0 ? sound : spec.makers).map((maker) => ({
      ...maker,
      parameters: this.parameters(maker.parameters),
    }));
    return { ...spec, makers, members: this.members(spec.members) };
  }

  #canPass(parameters: readonly Parameter[]): boolean {
    return parameters.every(({ spec, optional }) => optional || this.isSound(spec));
  }

  #prune(spec: Spec): Spec {
    if (spec === UNKNOWN) return ANYTHING;
    switch (spec.kind) {
      case 'named':
        return { ...this.#resolve(spec.name), ...(spec.examples && { examples: spec.examples }) };
      case 'instances':
        return this.instance(spec);
      case 'one_of': {
        const sound = spec.options.filter((option) => this.isSound(option));
        const options = (sound.length > 0 ? sound : spec.options).map((option) => this.#prune(option));
        return { ...oneOf(options), ...(spec.examples && { examples: spec.examples }) };
      }
      case 'records': {
        const { rest, ...record } = spec;
        const { kept, optional } = this.#fields(spec.fields, spec.optional);
        return { ...record, fields: kept, optional, ...(rest && this.isSound(rest) && { rest: this.#prune(rest) }) };
      }
      case 'collaborators': {
        const { kept, optional } = this.#fields(spec.members, spec.optional);
        return { ...spec, members: kept, optional };
      }
      case 'lists':
        if (!spec.min_size && !this.isSound(spec.elements)) return { ...spec, elements: ANYTHING, max_size: 0 };
        break;
      case 'dictionaries':
        if (!this.isSound(spec.keys) || !this.isSound(spec.values))
          return { ...spec, keys: { kind: 'text' }, values: ANYTHING, max_size: 0 };
        break;
    }
    return mapChildren(spec, (child) => this.#prune(child));
  }

  #fields(fields: Readonly<Record<string, Spec>>, optional: readonly string[] = []) {
    const kept = mapFields(fields, (field, name) =>
      this.isSound(field) || (!optional.includes(name) && this.#isMentioned(name)) ? this.#prune(field) : undefined,
    );
    return { kept, optional: optional.filter((name) => Object.hasOwn(kept, name)) };
  }

  #resolve(name: string): Spec {
    if (this.#open.has(name)) {
      // A cycle through what is not sound has no way out but to end, as a chain of parents does at its root.
      if (!this.#sound.has(name)) return UNDEFINED;
      this.#recursive.add(name);
      return { kind: 'named', name };
    }
    return memo(this.#pruned, name, (): Spec => {
      this.#open.add(name);
      const spec = this.#prune(this.#built.get(name) ?? UNKNOWN);
      this.#open.delete(name);
      if (!this.#recursive.has(name) && JSON.stringify(spec).length <= MAX_INLINED_LENGTH) return spec;
      this.definitions[name] = spec;
      return { kind: 'named', name };
    });
  }

  /** Whether all that is left of a spec is an empty list or null, which tells little about a function. */
  isHollow(spec: Spec): boolean {
    if (!this.isSound(spec)) return true;
    if (spec.kind === 'named') return this.isHollow(this.#built.get(spec.name) ?? UNKNOWN);
    if (spec.kind === 'lists') return !this.isSound(spec.elements);
    if (spec.kind === 'dictionaries') return !this.isSound(spec.values);
    if (spec.kind !== 'one_of') return false;
    const telling = spec.options.filter((option) => !isNullish(option));
    return telling.length > 0 && telling.every((option) => !this.isSound(option));
  }

  /** As much of a spec as is known, with `guess` in the place of the rest. */
  patch(spec: Spec, guess: Spec | undefined): Spec {
    const known = spec.kind === 'named' ? (this.#built.get(spec.name) ?? UNKNOWN) : spec;
    if (known === UNKNOWN) return guess ? this.#prune(guess) : ANYTHING;
    if (!guess) return this.#prune(spec);
    if (known.kind === 'one_of' && this.isHollow(known))
      return oneOf(known.options.map((option) => this.patch(option, guess)));
    if (known.kind === 'lists' && this.isHollow(known)) {
      return { ...known, elements: this.patch(known.elements, guess.kind === 'lists' ? guess.elements : ANYTHING) };
    }
    if (known.kind === 'callbacks' && guess.kind === 'callbacks') {
      const [declared, guessed] = [known.returns, guess.returns];
      if (typeof declared === 'object' && typeof guessed === 'object')
        return { ...known, returns: this.patch(declared, guessed) };
    }
    if (known.kind !== 'records' && known.kind !== 'collaborators') return this.#prune(spec);
    const guessed = fieldsOf(guess);
    const patched = mapFields(fieldsOf(known), (field, name) =>
      Object.hasOwn(guessed, name) && !this.isSound(field) ? this.patch(field, guessed[name]) : undefined,
    );
    const pruned = this.#prune(known);
    const fields = { ...fieldsOf(pruned), ...patched };
    return pruned.kind === 'records'
      ? { ...pruned, fields }
      : pruned.kind === 'collaborators'
        ? { ...pruned, members: fields }
        : pruned;
  }
}

function fieldsOf(spec: Spec): Readonly<Record<string, Spec>> {
  if (spec.kind === 'records') return spec.fields;
  return spec.kind === 'collaborators' ? spec.members : {};
}
