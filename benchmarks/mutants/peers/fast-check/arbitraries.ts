import type { Member, Parameter, Recipe, Signature, Spec } from '@confidence-scorer/input-generation';
import fc, { type Arbitrary } from 'fast-check';
import { kindsShown } from '../../../../packages/input-generation/src/model/anything.js';
import { keyOf, memberOf, type Revision } from './revision.js';

/** Each revision builds its own copy of a drawn value, from its own classes. */
export type Builder<Value = unknown> = (revision: Revision) => Value;
/** One use of an object, which gives its answer. */
export type Use = (owner: unknown, revision: Revision) => unknown;

/** Beyond these, and for NaN, the product gives a notice by design. The peers keep to the same numbers. */
const LARGEST = 1e15;
const SMALLEST = 1e-9;
const MAX_DEPTH = 4;
const MAX_USES = 5;

const copies = (values: Arbitrary<unknown>): Arbitrary<Builder> =>
  values.map((value) => () => (typeof value === 'object' ? structuredClone(value) : value));
const all = (builders: readonly Builder[], revision: Revision): unknown[] => builders.map((one) => one(revision));
const NOTHING = copies(fc.constant(undefined));

/** fast-check's stock arbitraries for the types that the product read, without its examples and constants. */
export class Arbitraries {
  constructor(private readonly definitions: Signature['definitions']) {}

  arguments(parameters: readonly Parameter[], depth = 0): Arbitrary<Builder<unknown[]>> {
    const each = parameters.map(({ spec, passing, optional }): Arbitrary<Builder[]> => {
      const one = this.of(spec, depth + 1);
      return passing === 'rest' ? fc.array(one) : fc.tuple(optional ? fc.oneof(NOTHING, one) : one);
    });
    return fc.tuple(...each).map((builders) => (revision) => all(builders.flat(), revision));
  }

  uses(members: readonly Member[] = [], depth = 0): Arbitrary<Use[]> {
    if (members.length === 0 || depth > 1) return fc.constant([]);
    return fc.array(fc.oneof(...members.map((member) => this.use(member, depth + 1))), { maxLength: MAX_USES });
  }

  use({ name, access, parameters }: Member, depth: number): Arbitrary<Use> {
    return this.arguments(parameters, depth).map((args) => (owner, revision) => {
      if (access === 'set') return Reflect.set(owner as object, keyOf(name), args(revision)[0]);
      const member = name === '' ? owner : memberOf(owner, name);
      return access === 'get' ? member : Reflect.apply(member as () => unknown, owner, args(revision));
    });
  }

  of(spec: Spec, depth = 0): Arbitrary<Builder> {
    const inner = (part: Spec): Arbitrary<Builder> => this.of(part, depth + 1);
    if (spec.kind === 'anything' && spec.examples?.length) {
      return this.of({ kind: 'one_of', options: kindsShown(spec.examples, 'javascript') }, depth);
    }
    switch (spec.kind) {
      case 'named': {
        const named = this.definitions[spec.name];
        return named && depth <= MAX_DEPTH ? this.of(named, depth + Number(named.kind !== 'instances')) : NOTHING;
      }
      case 'one_of':
        return fc.oneof(...spec.options.map((option) => this.of(option, depth)));
      case 'sampled_from':
        return fc.constantFrom(...spec.values).map((value) => (revision) => literal(value, revision));
      case 'lists':
        return fc.array(inner(spec.elements), { minLength: spec.min_size }).map((items) => (revision) => {
          const list = all(items, revision);
          return spec.as === 'set' ? new Set(list) : spec.as === 'iterator' ? list.values() : list;
        });
      case 'tuples':
        return fc.tuple(...spec.elements.map(inner)).map((items) => (revision) => all(items, revision));
      case 'dictionaries':
        return fc.array(fc.tuple(inner(spec.keys), inner(spec.values))).map((pairs) => (revision) => {
          const entries = pairs.map(([key, value]) => [key(revision) as string, value(revision)] as const);
          return spec.as === 'map' ? new Map(entries) : Object.fromEntries(entries);
        });
      case 'records':
        return this.record(spec.fields, spec.optional, depth);
      case 'collaborators':
        return this.record(spec.members, spec.optional, depth);
      case 'callbacks': {
        const answers = typeof spec.returns === 'object' ? inner(spec.returns) : NOTHING;
        return fc.array(answers, { minLength: 1 }).map((list) => (revision) => (...args: unknown[]) => {
          // As fc.func does: a pure function of its arguments.
          const plain = args.map((value) => (typeof value === 'function' ? 'function' : value));
          return list[fc.hash(fc.stringify(plain)) % list.length]?.(revision);
        });
      }
      case 'promises':
        return inner(spec.value).map((value) => (revision) => Promise.resolve(value(revision)));
      case 'instances': {
        const made = spec.makers.map(({ maker, factory, parameters }) =>
          this.arguments(parameters, depth).map((args): Builder => (revision) => {
            const make = revision(maker) as (...args: unknown[]) => unknown;
            return factory ? make(...args(revision)) : Reflect.construct(make, args(revision));
          }),
        );
        return fc.tuple(fc.oneof(...made), this.uses(spec.members, depth)).map(([make, uses]) => (revision) => {
          const instance = make(revision);
          for (const use of uses) use(instance, revision);
          return instance;
        });
      }
      case 'binary':
        return fc.uint8Array().map((bytes) => () => (spec.as === 'Buffer' ? Buffer.from(bytes) : bytes.slice()));
      default:
        return copies(plainValues(spec));
    }
  }

  private record(
    fields: Readonly<Record<string, Spec>>,
    optional: readonly string[] = [],
    depth = 0,
  ): Arbitrary<Builder> {
    const model = Object.fromEntries(Object.entries(fields).map(([name, spec]) => [name, this.of(spec, depth + 1)]));
    const requiredKeys = Object.keys(model).filter((name) => !optional.includes(name));
    return fc
      .record(model, { requiredKeys })
      .map(
        (drawn) => (revision) => Object.fromEntries(Object.entries(drawn).map(([key, one]) => [key, one?.(revision)])),
      );
  }
}

function plainValues(spec: Spec): Arbitrary<unknown> {
  switch (spec.kind) {
    case 'integers':
      return spec.big ? fc.bigInt() : fc.integer({ min: spec.min_value, max: spec.max_value });
    case 'floats': {
      const [min, max] = [spec.min_value ?? -LARGEST, spec.max_value ?? LARGEST];
      const doubles = fc.double({ min, max, noNaN: true }).map((value) => (Math.abs(value) < SMALLEST ? 0 : value));
      return fc.oneof(fc.integer(), doubles).map((value) => Math.min(max, Math.max(min, value)));
    }
    case 'text':
      return fc.string({ minLength: spec.min_size, maxLength: spec.max_size });
    case 'booleans':
      return fc.boolean();
    case 'none':
      return fc.constant(null);
    case 'undefined':
      return fc.constant(undefined);
    case 'errors':
      return fc.string().map((message) => new Error(message));
    case 'scalars':
      if (spec.type === 'regexp') return fc.constant(/./);
      return spec.type === 'symbol' ? fc.constant(Symbol.iterator) : fc.date({ noInvalidDate: true });
    default: {
      const leaves = (['floats', 'text', 'booleans', 'none', 'undefined'] as const).map((kind) =>
        plainValues({ kind }),
      );
      return fc.anything({ values: leaves, maxDepth: 2, key: fc.string().filter((key) => !(key in {})) });
    }
  }
}

function literal(value: Recipe, revision: Revision): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (!('$' in value)) return value.map((item) => literal(item, revision));
  if (value.$ === 'object') return Object.fromEntries(value.entries.map(([key, one]) => [key, literal(one, revision)]));
  return value.$ === 'reference' ? revision(value.to) : undefined;
}
