/** The places of an input that can be changed. Sweeping, mutating, steering and shrinking all work through them. */
import { isFreeKeyword } from '../generate/calls.js';
import { entrySlot } from '../generate/collections.js';
import { DOCUMENT, isInDocument } from '../generate/documents.js';
import { answerSlot, fieldSlot, itemSlot, parameterSlot, ROOT, type Kit, type Slot } from '../generate/draw.js';
import { STATUSES } from '../generate/inputs.js';
import { collaboratorSlot } from '../generate/stand-ins.js';
import { admits, formOf, makerOf, memberOf, shapeOf } from '../model/admits.js';
import { TEXT } from '../model/anything.js';
import { arrange, bind, isRequired, isRest, withCall, type Argument } from '../model/arguments.js';
import { dictionaryRecipe, fieldSpec, pairsOf } from '../model/containers.js';
import type { Definitions, Shape, ShapeOf } from '../model/definitions.js';
import { documentIn, jsonOf, textOf, withText } from '../model/documents.js';
import { is, itemsOf, withItems } from '../model/recipes.js';
import type { Call, CallbackRecipe, Entries, Input, InstanceRecipe, Recipe, Step } from '../recipe.js';
import { conform } from '../signature/examples.js';
import type { InstanceSpec, Member, Parameter, RecordSpec, Spec } from '../spec.js';

/** Gives the whole input with one part replaced. The signature may not admit the result. */
type Put<Part> = (part: Part) => Input;

/** Where an optional parameter or field could be given. */
export interface Opening {
  readonly spec: Spec;
  readonly slot: Slot;
  readonly put: Put<Recipe>;
}

export interface Place extends Opening {
  readonly value: Recipe;
  /** The alternative of `spec` that the value belongs to. A value without one cannot be looked into. */
  readonly shape: Shape | undefined;
  /** It is text that holds JSON which the code reads, and whose places follow. */
  readonly holdsDocument?: boolean;
}

export interface Sequence {
  readonly members: readonly Member[];
  readonly steps: readonly Step[];
  readonly slot: Slot;
  readonly put: Put<readonly Step[]>;
}

/** Python's `**kwargs`, to which any keyword can be added. */
interface KeywordRest extends Omit<Opening, 'put'> {
  readonly keywords: readonly string[];
  readonly put: (keyword: string, value: Recipe) => Input;
}

export interface Layout {
  /** Each before the places inside it. */
  readonly places: readonly Place[];
  readonly openings: readonly Opening[];
  readonly keywordRests: readonly KeywordRest[];
  readonly sequences: readonly Sequence[];
  /** Each gives the input without one optional thing. */
  readonly removals: readonly (() => Input)[];
  /** The function's own arguments and their fields, without what goes into making an instance or an answer. */
  readonly direct: ReadonlySet<Opening>;
}

/** Of a longer collection, only the first items and the last are places. */
const MAX_VISITED = 24;
const STATUS: Spec = { kind: 'sampled_from', values: STATUSES };

export function layoutOf({ signature, definitions }: Kit, input: Input): Layout {
  const walk = new Walk(definitions, signature.documents ?? []);
  const { receiver, earlier = [], reply } = input;
  const parameters = formOf(definitions, signature, input)?.parameters;
  if (parameters) {
    walk.call(parameters, input, ROOT, (call) => withCall(input, call));
    walk.markDirect();
    earlier.forEach((call, index) => {
      walk.removals.push(() => withList(input, 'earlier', earlier.toSpliced(index, 1)));
      walk.call(parameters, call, ROOT, (changed) => ({ ...input, earlier: earlier.with(index, changed) }));
    });
  }
  if (receiver && signature.receiver) {
    walk.value(signature.receiver, receiver, ROOT, (value) =>
      is('instance', value) ? { ...input, receiver: value } : input,
    );
    walk.steps(signature.receiver.members, input.later ?? [], ROOT, (steps) => withList(input, 'later', steps));
  }
  walk.steps(signature.resultMembers ?? [], input.onResult ?? [], ROOT, (steps) => withList(input, 'onResult', steps));
  if (reply) {
    const { reply: _removed, ...unanswered } = input;
    const slot = fieldSlot(ROOT, 'reply');
    walk.removals.push(() => unanswered);
    walk.value(STATUS, reply.status, fieldSlot(slot, 'status'), (status) =>
      typeof status === 'number' ? { ...input, reply: { ...reply, status } } : input,
    );
    walk.value(TEXT, reply.body, fieldSlot(slot, 'body'), (body) =>
      typeof body === 'string' ? { ...input, reply: { ...reply, body } } : input,
    );
  }
  input.surroundings?.forEach((one, index, all) => {
    if (one.kind !== 'file' || one.value === null || one.unreadable) return;
    walk.value(TEXT, one.value, fieldSlot(ROOT, 'content'), (value) =>
      typeof value === 'string' ? { ...input, surroundings: all.with(index, { ...one, value }) } : input,
    );
  });
  return walk;
}

function withList<Key extends 'earlier' | 'later' | 'onResult'>(input: Input, key: Key, list: Input[Key]): Input {
  const { [key]: _replaced, ...rest } = input;
  return { ...rest, args: input.args, ...(list?.length ? { [key]: list } : {}) };
}

function visit<Item>(items: readonly Item[], action: (item: Item, index: number) => void): void {
  items.forEach((item, index) => {
    if (index < MAX_VISITED || index === items.length - 1) action(item, index);
  });
}

class Walk implements Layout {
  readonly places: Place[] = [];
  readonly openings: Opening[] = [];
  readonly keywordRests: KeywordRest[] = [];
  readonly sequences: Sequence[] = [];
  readonly removals: (() => Input)[] = [];
  readonly direct = new Set<Opening>();

  constructor(
    private readonly definitions: Definitions,
    private readonly documents: readonly Spec[],
  ) {}

  /** To be called once the function's own call has been walked. A maker's parameters start paths of their own. */
  markDirect(): void {
    for (const list of [this.places, this.openings]) {
      for (const one of list) {
        const { depth, name, path } = one.slot;
        if (depth === 1 || (depth === 2 && path !== name)) this.direct.add(one);
      }
    }
  }

  call(parameters: readonly Parameter[], call: Call, slot: Slot, put: Put<Call>): void {
    const given = bind(parameters, call) ?? [];
    const putAll = (changed: readonly Argument[]) => put(arrange(parameters, changed, this.definitions.language));
    given.forEach((argument, index) => {
      const { parameter, value } = argument;
      if (!isRequired(parameter)) this.removals.push(() => putAll(given.toSpliced(index, 1)));
      this.value(this.definitions.specOf(parameter), value, parameterSlot(slot, parameter.name), (changed) =>
        putAll(given.with(index, { ...argument, value: changed })),
      );
    });
    for (const parameter of parameters) {
      if (isRequired(parameter)) continue;
      if (!isRest(parameter) && given.some((argument) => argument.parameter === parameter)) continue;
      const isFree = (key: string) => isFreeKeyword(parameters, key) && given.every((other) => other.key !== key);
      const key = parameter.passing === 'named-rest' ? ['a', 'b', 'c'].find(isFree) : undefined;
      if (parameter.passing === 'named-rest' && !key) continue;
      const where = { spec: this.definitions.specOf(parameter), slot: parameterSlot(slot, parameter.name) };
      const add = (keyword: string | undefined, value: Recipe) =>
        putAll([...given, { parameter, value, key: keyword }]);
      this.openings.push({ ...where, put: (value) => add(key, value) });
      if (key) this.keywordRests.push({ ...where, keywords: given.flatMap((one) => one.key ?? []), put: add });
    }
  }

  steps(members: readonly Member[], steps: readonly Step[], slot: Slot, put: Put<readonly Step[]>): void {
    if (members.length === 0) return;
    this.sequences.push({ members, steps, slot, put });
    steps.forEach((step, index) => {
      const member = memberOf(this.definitions, members, step);
      if (member) this.call(member.parameters, step, slot, (call) => put(steps.with(index, withCall(step, call))));
    });
  }

  value(spec: Spec, value: Recipe, slot: Slot, put: Put<Recipe>): void {
    const shape = shapeOf(this.definitions, spec, value);
    const held = this.documents.length > 0 && !isInDocument(slot) ? this.#documentIn(value) : undefined;
    this.places.push({ spec, shape, value, slot, put, holdsDocument: held !== undefined });
    if (held) {
      // Any text is admitted, so this is where a document is held to its shape.
      const written = (changed: Recipe) =>
        admits(this.definitions, held.spec, changed) ? withText(value, jsonOf(changed)) : value;
      this.value(held.spec, held.document, DOCUMENT, (changed) => put(written(changed)));
    } else if (shape?.kind === 'lists' || shape?.kind === 'tuples') this.#items(shape, value, slot, put);
    else if (shape?.kind === 'dictionaries') this.#pairs(shape, value, slot, put);
    else if (shape?.kind === 'records' && is('object', value)) {
      this.#fields(shape, value.entries, slot, (entries) => put({ ...value, entries }));
    } else if (shape?.kind === 'collaborators' && is('collaborator', value)) {
      const record = { fields: shape.members, optional: shape.optional };
      this.#fields(record, value.members, collaboratorSlot(shape, slot), (members) => put({ ...value, members }));
    } else if (shape?.kind === 'promises' && is('promise', value)) {
      this.value(shape.value, value.value, slot, (changed) => put({ ...value, value: changed }));
    } else if (shape?.kind === 'errors' && is('error', value)) {
      this.value(TEXT, value.message, fieldSlot(slot, 'message'), (message) =>
        put(typeof message === 'string' ? { ...value, message } : value),
      );
    } else if (shape?.kind === 'instances' && is('instance', value)) this.#instance(shape, value, slot, put);
    else if (shape?.kind === 'callbacks' && is('callback', value)) this.#answers(shape, value, slot, put);
  }

  #documentIn(value: Recipe): { spec: Spec; document: Recipe } | undefined {
    const parsed = documentIn(textOf(value) ?? '');
    if (parsed === undefined) return undefined;
    return this.documents
      .map((spec) => ({ spec, document: conform(this.definitions, spec, parsed) }))
      .find(({ spec, document }) => shapeOf(this.definitions, spec, document));
  }

  #items({ elements }: ShapeOf<'lists' | 'tuples'>, value: Recipe, slot: Slot, put: Put<Recipe>): void {
    const items = itemsOf(value) ?? [];
    visit(items, (item, index) => {
      const spec = 'kind' in elements ? elements : elements[index];
      if (spec)
        this.value(spec, item, itemSlot(slot, index), (changed) => put(withItems(value, items.with(index, changed))));
    });
  }

  #pairs(shape: ShapeOf<'dictionaries'>, value: Recipe, slot: Slot, put: Put<Recipe>): void {
    const pairs = pairsOf(this.definitions, shape, value);
    const putAll = (changed: typeof pairs) => put(dictionaryRecipe(shape, changed, this.definitions.language));
    visit(pairs, ([key, item], index) => {
      this.removals.push(() => putAll(pairs.toSpliced(index, 1)));
      this.value(shape.values, item, entrySlot(slot, key), (changed) => putAll(pairs.with(index, [key, changed])));
      this.value(shape.keys, key, fieldSlot(slot, 'key'), (changed) => putAll(pairs.with(index, [changed, item])));
    });
  }

  #fields(record: Omit<RecordSpec, 'kind'>, entries: Entries, slot: Slot, put: Put<Entries>): void {
    const { fields, optional = [] } = record;
    entries.forEach(([key, value], index) => {
      const spec = fieldSpec(record, key);
      if (optional.includes(key) || !Object.hasOwn(fields, key)) {
        this.removals.push(() => put(entries.toSpliced(index, 1)));
      }
      if (spec) this.value(spec, value, fieldSlot(slot, key), (changed) => put(entries.with(index, [key, changed])));
    });
    for (const key of optional) {
      const spec = fieldSpec(record, key);
      if (!spec || entries.some(([given]) => given === key)) continue;
      this.openings.push({ spec, slot: fieldSlot(slot, key), put: (value) => put([...entries, [key, value]]) });
    }
  }

  #instance(spec: InstanceSpec, instance: InstanceRecipe, slot: Slot, put: Put<Recipe>): void {
    const maker = makerOf(this.definitions, spec, instance);
    if (maker) this.call(maker.parameters, instance, slot, (call) => put(withCall(instance, call)));
    this.steps(spec.members, instance.steps, slot, (steps) => put({ ...instance, steps }));
  }

  #answers({ returns }: ShapeOf<'callbacks'>, callback: CallbackRecipe, slot: Slot, put: Put<Recipe>): void {
    const { answers, cursor } = callback;
    answers.forEach((answer, index) => {
      if (cursor && index === answers.length - 1) return;
      if (answers.length > 1) this.removals.push(() => put({ ...callback, answers: answers.toSpliced(index, 1) }));
      if (typeof returns !== 'object' || !('returns' in answer)) return;
      this.value(returns, answer.returns, answerSlot(slot), (changed) =>
        put({ ...callback, answers: answers.with(index, { returns: changed }) }),
      );
    });
  }
}
