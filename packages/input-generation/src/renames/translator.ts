import { cached } from '../model/lists.js';
import type { Call, CollaboratorRecipe, Entries, Input, Recipe, Reference, Side, Step } from '../recipe.js';
import { isReference, rewritten } from '../signature/references.js';
import type { CollaboratorSpec, InstanceSpec, Member, RecordSpec, Signature, Spec } from '../spec.js';
import { lastName, otherSide, type RenamedMember, type Renames, respell } from './renames.js';
import { OWN, Vocabulary } from './vocabulary.js';

const NONE: ReadonlySet<string> = new Set();

/**
 * Inputs are made, shown and stored in the base's words. This puts the head's signature into those words, and each
 * input into the head's. A stand-in's method keeps its old `name`, so it answers alike and is the same effect.
 */
export class Translator {
  /** The renamed fields that the function reads of a record, which stands in for an object of their class. */
  readonly fields: Renames['fields'];
  readonly #words: Readonly<Record<Side, Vocabulary>>;
  readonly #members = new Map<string, RenamedMember[]>();

  /** `own` is the function's last name in the base, or for a constructor its class's. */
  constructor(
    private readonly renames: Renames,
    private readonly signatures: Readonly<Record<Side, Signature>>,
    private readonly own: string,
    keysAreFields: boolean,
  ) {
    const wordsOf = (side: Side) =>
      new Vocabulary(signatures[side], (holder) => this.#keyOf(holder, side), keysAreFields);
    this.#words = { base: wordsOf('base'), head: wordsOf('head') };
    const hasOnly = (side: Side, field: Renames['fields'][number]) =>
      this.#words[side].fields.has(field[side]) && !this.#words[side].fields.has(field[otherSide(side)]);
    // A key of a request's body that was renamed with the field is a slip.
    const isOfClass = ({ base, holder }: Renames['fields'][number]) =>
      [...(this.#words.base.fields.get(base) ?? [])].every((name) => name.toLowerCase().includes(holder));
    this.fields = renames.fields.filter(
      (field) => hasOnly('base', field) && hasOnly('head', field) && isOfClass(field),
    );
  }

  /** In the base's words, with each stand-in marked that the head knows by other names. */
  signatureOf(side: Side): Signature {
    const respelled = <Part>(holder: Part): Part =>
      rewritten(holder, (part) => {
        const spec = part as Spec;
        if (spec.kind === 'collaborators') return inside(this.#collaboratorSpec(spec, side), respelled);
        if (side === 'base') return undefined;
        if (spec.kind === 'records' && this.fields.length > 0) return inside(this.#recordSpec(spec), respelled);
        if (spec.kind === 'instances') return inside(this.#instanceSpec(spec), respelled);
        return isReference(part) ? respell(part, side, this.renames) : undefined;
      });
    const signature = respelled(this.signatures[side]);
    if (side === 'base') return signature;
    const { forms, resultMembers } = signature;
    return {
      ...signature,
      forms: forms.map((form) => ({ ...form, parameters: this.#named(form.parameters, OWN, 'head') })),
      ...(resultMembers && { resultMembers: this.#memberSpecs(resultMembers, OWN) }),
      // Whole calls of the head's would have to be read back, and the base's own show as much.
      examples: signature.examples.filter((example) => !this.#speaksOfRenamed(example)),
    };
  }

  /** A signature for the head's executor, which looks only at the modules that it refers to. */
  referringToHead(signature: Signature): Signature {
    return rewritten(signature, (part) => (isReference(part) ? respell(part, 'base', this.renames) : undefined));
  }

  forHead(input: Input): Input {
    const { receiver, later, onResult, earlier, handedOn } = input;
    const call = <Made extends Call>(made: Made): Made => this.#call(made, OWN);
    return this.#recipes({
      ...call(input),
      ...(earlier && { earlier: earlier.map(call) }),
      ...(later && receiver && { later: this.#steps(later, receiver.maker.name) }),
      ...(handedOn &&
        receiver && { handedOn: { ...handedOn, member: this.#member(handedOn.member, receiver.maker.name) } }),
      ...(onResult && { onResult: this.#steps(onResult, OWN) }),
    });
  }

  #recipes<Holder>(holder: Holder): Holder {
    const within = (part: unknown) => this.#recipes(part);
    return rewritten(holder, (part) => {
      if (isReference(part)) return respell(part, 'base', this.renames);
      const recipe = part as Exclude<Recipe, readonly Recipe[] | string | number | boolean | null>;
      if (recipe.$ === 'collaborator') return inside(this.#collaborator(recipe), within);
      if (recipe.$ === 'object') {
        const entries = recipe.entries.map(([key, value]) => [this.#field(key, 'base'), within(value)]);
        return { ...recipe, entries };
      }
      if (recipe.$ !== 'instance') return undefined;
      const { name } = recipe.maker;
      return inside({ ...this.#call(recipe, lastName(name)), steps: this.#steps(recipe.steps, name) }, within);
    });
  }

  #collaborator(recipe: CollaboratorRecipe): CollaboratorRecipe {
    const members = recipe.members.flatMap(([name, value]): Entries => {
      const member =
        typeof value === 'object' && value && '$' in value && value.$ === 'callback' && value.parameters
          ? { ...value, parameters: this.#named(value.parameters, name, 'base') }
          : value;
      // A stored input may meet a head that has taken the rename back.
      const found = this.renames.members.find(({ base, head }) => base === name && recipe.headNames?.includes(head));
      return (found ? [...(found.kept ? [name] : []), found.head] : [name]).map((key) => [key, member]);
    });
    return { ...recipe, members };
  }

  #steps(steps: readonly Step[], holder: string): Step[] {
    return steps.map((step) => ({ ...this.#call(step, step.member), member: this.#member(step.member, holder) }));
  }

  #member(name: string, holder: string): string {
    return this.#membersOf(holder).find(({ base, kept }) => base === name && !kept)?.head ?? name;
  }

  #call<Made extends Call>(call: Made, of: string): Made {
    const kwargs = call.kwargs?.map(([name, value]) => [this.#parameter(name, of, 'base'), value] as const);
    return kwargs ? { ...call, kwargs } : call;
  }

  #collaboratorSpec(spec: CollaboratorSpec, side: Side): CollaboratorSpec {
    const name = this.#keyOf(spec.name, side);
    const has = (member: string) => Object.hasOwn(spec.members, member);
    const renamed = this.#membersOf(name).filter((member) => has(member[side]));
    const marked = { ...spec, ...(renamed.length > 0 && { headNames: renamed.map(({ head }) => head) }) };
    if (side === 'base') return marked;
    const oldName = (member: string) => renamed.find(({ head }) => head === member)?.base ?? member;
    const members = Object.entries(spec.members).map(([key, member]): [string, Spec] => [
      oldName(key),
      member.kind === 'callbacks' && member.parameters
        ? { ...member, parameters: this.#named(member.parameters, oldName(key), side) }
        : member,
    ]);
    return { ...marked, name, members: Object.fromEntries(members), optional: spec.optional?.map(oldName) ?? [] };
  }

  #recordSpec(spec: RecordSpec): RecordSpec {
    const fields = Object.entries(spec.fields).map(([key, field]) => [this.#field(key, 'head'), field] as const);
    const optional = spec.optional?.map((key) => this.#field(key, 'head'));
    return { ...spec, fields: Object.fromEntries(fields), optional };
  }

  #field(name: string, from: Side): string {
    return this.fields.find((field) => field[from] === name)?.[otherSide(from)] ?? name;
  }

  #instanceSpec(spec: InstanceSpec): InstanceSpec {
    const keyOf = (maker: Reference) => this.#keyOf(maker, 'head');
    const makers = spec.makers.map((one) => ({
      ...one,
      parameters: this.#named(one.parameters, lastName(keyOf(one.maker)), 'head'),
    }));
    const [first] = spec.makers;
    return first ? { ...spec, makers, members: this.#memberSpecs(spec.members, keyOf(first.maker)) } : spec;
  }

  #memberSpecs(members: readonly Member[], holder: string): Member[] {
    return members.map((member) => {
      const name = this.#membersOf(holder).find(({ head, kept }) => head === member.name && !kept)?.base ?? member.name;
      return { ...member, name, parameters: this.#named(member.parameters, name, 'head') };
    });
  }

  /** The renames that concern one type. Another type may have a method of the same name, which it keeps. */
  #membersOf(holder: string): RenamedMember[] {
    const has = (side: Side, member: string): boolean => {
      const [own, other] = [this.#words[side].members, this.#words[otherSide(side)].members];
      // A type or a variable that only one side names may be the other's under a new name.
      const candidates = own.has(holder) ? [holder] : [...own.keys()].filter((key) => !other.has(key));
      return candidates.some((key) => own.get(key)?.has(member));
    };
    const isKnown = ({ holders }: RenamedMember) =>
      holders.includes((holder || this.own).replace(/[_#]/g, '').toLowerCase());
    const concerns = (member: RenamedMember): boolean =>
      !has('base', member.head) &&
      (isKnown(member) ||
        (has('base', member.base) && has('head', member.head) && (member.kept === true || !has('head', member.base))));
    return cached(this.#members, holder, () => this.renames.members.filter(concerns));
  }

  #named<Named extends { readonly name: string }>(parameters: readonly Named[], of: string, from: Side): Named[] {
    return parameters.map((one) => ({ ...one, name: this.#parameter(one.name, of, from) }));
  }

  #parameter(name: string, of: string, from: Side): string {
    if (this.renames.parameters.length === 0) return name;
    const headName = this.renames.members.find(({ base }) => base === of)?.head ?? of;
    const { parameters } = this.#words.head;
    const present = parameters.get(headName) ?? parameters.get(of) ?? NONE;
    const found = this.renames.parameters.find(
      (one) => one.of === (of || this.own) && one[from] === name && present.has(one.head) && !present.has(one.base),
    );
    return found?.[otherSide(from)] ?? name;
  }

  #keyOf(holder: Reference | string, side: Side): string {
    if (typeof holder !== 'string') return (side === 'head' ? respell(holder, side, this.renames) : holder).name;
    return (side === 'head' && this.renames.definitions.find(({ head }) => head.name === holder)?.base.name) || holder;
  }

  #speaksOfRenamed(example: Input): boolean {
    const text = JSON.stringify(example);
    return [...this.renames.members, ...this.renames.parameters, ...this.fields].some(({ head }) =>
      text.includes(`"${head}"`),
    );
  }
}

/** A copy of an object whose values have each been changed. */
function inside(object: object, change: (value: unknown) => unknown): object {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}
