/**
 * A parameter or a field that only the head requires gets what the head's callers pass. It often takes the place of an
 * import or a constant of the base's, and any other value would differ from that.
 */
import { isPositional, isRequired } from '../model/arguments.js';
import { distinct } from '../model/lists.js';
import { contains, is } from '../model/recipes.js';
import type { Call, Recipe, Reference } from '../recipe.js';
import type { Maker, Parameter, Signature, Spec } from '../spec.js';
import { rewritten } from './references.js';

type Parameters = readonly Parameter[];

export interface WiringOptions {
  /** The function under test in the head, or the class of a constructor. Absent for a method. */
  readonly self?: Reference;
  /** Its own new parameters may be given too, and not only its makers'. */
  readonly addsArguments: boolean;
}

/** Two versions' signatures, where the head's may require more. */
export class Wiring {
  readonly #oldMakers: ReadonlyMap<string, Maker>;

  constructor(
    private readonly base: Signature,
    private readonly head: Signature,
    private readonly options: WiringOptions,
  ) {
    this.#oldMakers = new Map(makersIn(base).map((maker) => [maker.maker.name, maker]));
  }

  /** The head's functions and classes that require more than the base's, whose calls `apply` needs in this order. */
  get callees(): Reference[] {
    const gains = (old: Parameters | undefined, present: Parameters) =>
      old !== undefined &&
      present.some((parameter) => isGained(parameter, old, present) || this.#newFields(parameter, old).length > 0);
    const makers = makersIn(this.head).filter(({ maker, parameters }) =>
      gains(this.#oldMakers.get(maker.name)?.parameters, parameters),
    );
    const { self } = this.options;
    const own = self && gains(onlyForm(this.base), onlyForm(this.head) ?? []) ? [self] : [];
    return distinct([...own, ...makers.map(({ maker }) => maker)]);
  }

  apply(found: readonly (readonly Call[])[]): { readonly base: Signature; readonly head: Signature } {
    const calls = new Map(this.callees.map(({ name }, index) => [name, found[index] ?? []]));
    const head = rewritten(this.head, (part) => {
      const old = isMaker(part) && calls.has(part.maker.name) && this.#oldMakers.get(part.maker.name);
      return old
        ? { ...part, parameters: this.#narrowed(old.parameters, part.parameters, calls.get(part.maker.name)) }
        : undefined;
    });
    const [old, present] = [onlyForm(this.base), onlyForm(this.head)];
    const { self, addsArguments } = this.options;
    if (!self || !old || !present) return { base: this.base, head };
    const narrowed = this.#narrowed(old, present, calls.get(self.name));
    const widened = addsArguments ? withHeadsArguments(old, present, narrowed) : undefined;
    const taken = widened
      ? narrowed
      : narrowed.map((one, at) => (isGained(one, old, narrowed) ? (present[at] ?? one) : one));
    return { base: withForm(this.base, widened ?? old), head: withForm(head, taken) };
  }

  #narrowed(old: Parameters, present: Parameters, calls: readonly Call[] = []): Parameters {
    return present.map((parameter) => {
      const passed = calls.map((call) => argumentFor(parameter, present, call));
      const spec = isGained(parameter, old, present) ? sampled(passed) : this.#withFieldsPassed(parameter, old, passed);
      return spec ? { ...parameter, spec } : parameter;
    });
  }

  #withFieldsPassed(parameter: Parameter, old: Parameters, passed: readonly (Recipe | undefined)[]): Spec | undefined {
    const known = this.#newFields(parameter, old).flatMap((name) => {
      const inObject = (value: Recipe | undefined) =>
        value !== undefined && is('object', value) ? value.entries.find(([key]) => key === name)?.[1] : undefined;
      const spec = sampled(passed.map(inObject));
      return spec ? [[name, spec] as const] : [];
    });
    const object = resolved(this.head, parameter.spec);
    if (known.length === 0) return undefined;
    if (object.kind === 'records') return { ...object, fields: { ...object.fields, ...Object.fromEntries(known) } };
    if (object.kind !== 'collaborators') return undefined;
    return { ...object, members: { ...object.members, ...Object.fromEntries(known) } };
  }

  #newFields(parameter: Parameter, old: Parameters): string[] {
    const before = old.find(({ name }) => name === parameter.name);
    const [fields, known] = [fieldsOf(this.head, parameter.spec), before && fieldsOf(this.base, before.spec)];
    if (!fields || !known) return [];
    return fields.names.filter((name) => !fields.optional.includes(name) && !known.names.includes(name));
  }
}

/** One that has only been renamed leaves the list as long as it was. */
function isGained(parameter: Parameter, old: Parameters, present: Parameters): boolean {
  return isRequired(parameter) && present.length > old.length && old.every(({ name }) => name !== parameter.name);
}

/** The base's list with the head's new parameters in their places, if the callers show a value for each. */
function withHeadsArguments(old: Parameters, present: Parameters, narrowed: Parameters): Parameters | undefined {
  const widened = narrowed.flatMap((parameter, index): Parameter[] => {
    if (isGained(parameter, old, narrowed)) return parameter === present[index] ? [] : [{ ...parameter, only: 'head' }];
    return old.filter(({ name }) => name === parameter.name);
  });
  const isInPlace = widened.every((one, index) => !isPositional(one) || one.name === narrowed[index]?.name);
  const isComplete = narrowed.filter(isRequired).every(({ name }) => widened.some((one) => one.name === name));
  const kept = widened.filter(({ only }) => !only);
  return isInPlace && isComplete && old.every((one, index) => one === kept[index]) ? widened : undefined;
}

function argumentFor(parameter: Parameter, all: Parameters, { args, kwargs }: Call): Recipe | undefined {
  const positional = args[all.filter(isPositional).indexOf(parameter)];
  return positional === undefined ? kwargs?.find(([name]) => name === parameter.name)?.[1] : positional;
}

/** Nothing unless every caller spells its value out. One that passes none may be the use that was forgotten. */
function sampled(passed: readonly (Recipe | undefined)[]): Spec | undefined {
  const values = passed.flatMap((value) =>
    value === undefined || contains(value, (part) => is('hole', part)) ? [] : [value],
  );
  return values.length > 0 && values.length === passed.length
    ? { kind: 'sampled_from', values: distinct(values) }
    : undefined;
}

function resolved({ definitions }: Signature, spec: Spec): Spec {
  return (spec.kind === 'named' ? definitions[spec.name] : undefined) ?? spec;
}

function fieldsOf(signature: Signature, spec: Spec): { names: string[]; optional: readonly string[] } | undefined {
  const object = resolved(signature, spec);
  if (object.kind !== 'records' && object.kind !== 'collaborators') return undefined;
  return {
    names: Object.keys(object.kind === 'records' ? object.fields : object.members),
    optional: object.optional ?? [],
  };
}

function onlyForm({ forms }: Signature): Parameters | undefined {
  return forms.length === 1 && forms[0]?.access === 'call' ? forms[0].parameters : undefined;
}

function withForm(signature: Signature, parameters: Parameters): Signature {
  return { ...signature, forms: [{ access: 'call', parameters }] };
}

/** An instance's recipe has a maker too, but arguments in place of parameters. */
function isMaker(part: object): part is Maker {
  return 'maker' in part && 'parameters' in part && Array.isArray(part.parameters);
}

/** Those of the receiver and of the classes that have a definition. */
function makersIn({ receiver, definitions, forms }: Signature): Maker[] {
  const own = forms.flatMap(({ parameters }) => parameters.map(({ spec }) => spec));
  return [...(receiver ? [receiver] : []), ...own, ...Object.values(definitions)].flatMap((spec) =>
    spec.kind === 'instances' ? spec.makers : [],
  );
}
