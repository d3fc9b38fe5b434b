import { ANYTHING, isUnknown } from '../model/anything.js';
import { isPositional } from '../model/arguments.js';
import { cached, distinct } from '../model/lists.js';
import { sameRecipe } from '../model/recipes.js';
import { isViewMember } from '../model/view-members.js';
import type { InstanceSpec, Member, Parameter, Spec } from '../spec.js';
import { withChainsJoined } from './chains.js';
import { callsFit, counterpart, type Types } from './fit.js';
import { withHeadsObjects } from './merge-guesses.js';
import { mergeMakerParameters } from './merge-makers.js';
import { referencesOf, rewritten } from './references.js';

type Named = Readonly<Record<string, Spec>>;

interface Fields {
  readonly fields: Named;
  readonly optional: readonly string[];
}

/** Walks a spec of the base beside the head's, and adds what the head cannot do without. */
export class SpecMerger {
  readonly #made = new Map<string, Spec>();
  /** Definitions are made one after another, so that a long chain of types does not deepen the stack. */
  readonly #pending: [name: string, make: () => Spec][] = [];
  readonly #names = new Set<string>();
  readonly #pairs = new Map<Spec, Map<string, string>>();

  constructor(
    private readonly types: Types,
    private readonly baseNamed: Named,
    private readonly headNamed: Named,
  ) {}

  /** To be asked for last. */
  definitions(): Named {
    for (const [name, make] of this.#pending) this.#made.set(name, make());
    return { ...this.baseNamed, ...Object.fromEntries(this.#made) };
  }

  parameters(base: readonly Parameter[], head: readonly Parameter[]): Parameter[] {
    return base.map((parameter) => {
      const other = counterpart(parameter, base, head);
      return other ? this.#parameter(parameter, other) : parameter;
    });
  }

  members(base: readonly Member[], head: readonly Member[]): Member[] {
    return base.flatMap((member) => {
      const other = head.find(
        ({ name, access, parameters }) =>
          name === member.name && access === member.access && callsFit(this.types, member.parameters, parameters),
      );
      return other ? [{ ...member, parameters: this.parameters(member.parameters, other.parameters) }] : [];
    });
  }

  /** Those that only one version has: a dropped effect or a new handler is a change like any other. */
  oneSidedViewMembers(base: readonly Member[], head: readonly Member[]): Member[] {
    const only = (own: readonly Member[], other: readonly Member[]) =>
      own.filter(({ name }) => isViewMember(name) && other.every((member) => member.name !== name));
    const adopted = (parameter: Parameter): Parameter => ({ ...parameter, spec: this.#adopt(parameter.spec) });
    const added = only(head, base).map((member) => ({ ...member, parameters: member.parameters.map(adopted) }));
    return [...only(base, head), ...added];
  }

  instances(base: InstanceSpec, head: InstanceSpec): InstanceSpec {
    const makers = base.makers.flatMap((maker) => {
      const named = head.makers.filter((other) => other.maker.name === maker.maker.name);
      const other = named.find(({ parameters }) => callsFit(this.types, maker.parameters, parameters)) ?? named[0];
      const parameters =
        other &&
        mergeMakerParameters(maker.parameters, other.parameters, {
          shared: (old, present) => (maker.validates ? this.#validated(old, present) : this.#parameter(old, present)),
          adopted: (spec) => this.#adopt(spec),
        });
      return parameters ? [{ ...maker, parameters }] : [];
    });
    return { ...base, makers, members: this.members(base.members, head.members) };
  }

  #validated(base: Parameter, head: Parameter): Parameter {
    const merged = this.#parameter(base, head);
    if (JSON.stringify(base.spec) === JSON.stringify(head.spec) || !this.#isPlainData(head.spec)) return merged;
    return { ...merged, spec: { kind: 'one_of', options: [merged.spec, this.#adopt(head.spec)] } };
  }

  #parameter(base: Parameter, head: Parameter): Parameter {
    // The old keyword of a renamed parameter would only show that it was renamed.
    const renamed = base.name !== head.name;
    const passing = isPositional(base) && (renamed || head.passing === 'position') ? 'position' : base.passing;
    const newlyTyped = !renamed && base.origin === 'guessed' && head.origin === 'declared' && !isUnknown(head.spec);
    if (newlyTyped && this.#isPlainData(head.spec)) return { ...base, passing, spec: this.#adopt(head.spec) };
    if (base.origin === 'declared') return { ...base, passing, spec: this.#spec(base.spec, head.spec) };
    const [joined, present] = withChainsJoined(base.spec, head.spec);
    const old = withHeadsObjects(joined, present, (part) => this.#adopt(part));
    return { ...base, passing, spec: this.#spec(old, present) };
  }

  /** The base may not have the classes that the head's type names. */
  #isPlainData(spec: Spec): boolean {
    return this.types.head.shapes(spec).every((shape) => referencesOf(shape).length === 0);
  }

  #spec(base: Spec, head: Spec): Spec {
    const merged = this.#shape(base, head);
    const fresh = head.examples?.filter((example) => referencesOf(example).length === 0) ?? [];
    // Examples say what kinds `anything` takes, and that is the base's to say.
    if (fresh.length === 0 || (base.kind === 'anything' && base.examples?.length)) return merged;
    return { ...merged, examples: distinct([...(base.examples ?? []), ...fresh]) };
  }

  #shape(base: Spec, given: Spec): Spec {
    if (base.kind === 'named') {
      const definition = this.baseNamed[base.name];
      if (!definition) return base;
      const head = this.#closest(definition, given);
      if (!head) return base;
      // One definition for each pair of types, so that recursive ones end.
      const name = cached(
        cached(this.#pairs, head, () => new Map<string, string>()),
        base.name,
        () => (this.#names.has(base.name) ? `${base.name} ${this.#names.size}` : base.name),
      );
      return { ...base, name: this.#define(name, () => this.#spec(definition, head)) };
    }
    if (base.kind === 'one_of') return { ...base, options: base.options.map((option) => this.#shape(option, given)) };
    const head = this.#closest(base, given);
    return head ? this.#alike(base, head) : base;
  }

  #resolved(head: Spec): Spec {
    return (head.kind === 'named' ? this.headNamed[head.name] : undefined) ?? head;
  }

  /** The alternative of the head's spec that stands for this spec of the base. */
  #closest(base: Spec, head: Spec): Spec | undefined {
    if (base.kind === 'one_of' || base.kind === 'named') return this.#resolved(head);
    if (this.types.head.isOpen(head)) return undefined;
    const shapes = this.types.head.shapes(head);
    const sameKind = shapes.filter(({ kind }) => kind === base.kind);
    // The head may call none of an object's methods any more, and still read its fields.
    const lostMethods = sameKind.length === 0 && base.kind === 'collaborators';
    const alike = lostMethods ? shapes.filter(({ kind }) => kind === 'records') : sameKind;
    const scores = alike.map((shape) => likeness(base, shape));
    return alike[scores.indexOf(Math.max(...scores))];
  }

  #alike(base: Spec, head: Spec): Spec {
    if (base.kind === 'lists' && head.kind === 'lists')
      return { ...base, elements: this.#spec(base.elements, head.elements) };
    if (base.kind === 'dictionaries' && head.kind === 'dictionaries') {
      return { ...base, keys: this.#spec(base.keys, head.keys), values: this.#spec(base.values, head.values) };
    }
    if (base.kind === 'promises' && head.kind === 'promises')
      return { ...base, value: this.#spec(base.value, head.value) };
    if (base.kind === 'tuples' && head.kind === 'tuples') {
      return {
        ...base,
        elements: base.elements.map((element, at) => this.#spec(element, head.elements[at] ?? ANYTHING)),
      };
    }
    if (base.kind === 'records' && head.kind === 'records') {
      return { ...base, ...this.#fields({ optional: [], ...base }, { optional: [], ...head }) };
    }
    if (base.kind === 'collaborators' && (head.kind === 'collaborators' || head.kind === 'records')) {
      const { fields, optional } = this.#fields(
        { optional: [], ...base, fields: base.members },
        { optional: [], ...head, fields: head.kind === 'records' ? head.fields : head.members },
      );
      return { ...base, members: fields, optional };
    }
    if (base.kind === 'callbacks' && head.kind === 'callbacks' && typeof head.returns === 'object') {
      return typeof base.returns === 'object' ? { ...base, returns: this.#spec(base.returns, head.returns) } : base;
    }
    if (base.kind !== 'instances' || head.kind !== 'instances') return base;
    const merged = this.instances(base, head);
    return merged.makers.length > 0 ? merged : base;
  }

  #fields(base: Fields, head: Fields): Fields {
    const present = new Map(Object.entries(head.fields));
    const fields = new Map(Object.entries(base.fields));
    const isRequired = (name: string) => present.has(name) && !head.optional.includes(name);
    for (const [name, spec] of present) {
      const old = fields.get(name);
      if (old) fields.set(name, this.#spec(old, spec));
      else if (isRequired(name)) fields.set(name, this.#adopt(spec));
    }
    return { fields: Object.fromEntries(fields), optional: base.optional.filter((name) => !isRequired(name)) };
  }

  /** A spec of the head alone. The definitions that it uses come along, under names of their own. */
  #adopt(head: Spec): Spec {
    return rewritten(head, (part) => {
      const spec = part as Spec;
      const definition = spec.kind === 'named' ? this.headNamed[spec.name] : undefined;
      if (spec.kind !== 'named' || !definition) return undefined;
      return { ...spec, name: this.#define(`new ${spec.name}`, () => this.#adopt(definition)) };
    });
  }

  #define(name: string, make: () => Spec): string {
    if (!this.#names.has(name)) this.#pending.push([name, make]);
    this.#names.add(name);
    return name;
  }
}

/** Tells the alternatives of a union apart: by their class, or by their fields and the literals in them. */
function likeness(base: Spec, head: Spec): number {
  if (base.kind === 'instances' && head.kind === 'instances') {
    return Number(base.makers[0]?.maker.name === head.makers[0]?.maker.name);
  }
  if (base.kind === 'collaborators' && head.kind === 'collaborators') return Number(base.name === head.name);
  if (base.kind !== 'records' || head.kind !== 'records') return 0;
  const scores = Object.entries(base.fields).map(([name, field]) => {
    if (!Object.hasOwn(head.fields, name)) return -1;
    const other = head.fields[name];
    return field.kind === 'sampled_from' && other?.kind === 'sampled_from' && sameRecipe(field.values, other.values)
      ? 100
      : 1;
  });
  return scores.reduce((sum, score) => sum + score, -Object.keys(head.fields).length / 1000);
}
