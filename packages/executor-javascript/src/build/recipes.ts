/** Builds this side's own value from a recipe. */
import type { InstanceRecipe, Recipe, Reference, TaggedRecipe } from '@confidence-scorer/input-generation';
import { adapters } from '../adapters/adapter.js';
import { budget } from '../instrument/counting/budget.js';
import { follow, ownSymbol } from '../load/references.js';
import { watchIfEmitter } from '../observe/emitters.js';
import { markDeliberate } from '../observe/endings.js';
import { standIns } from '../observe/given.js';
import { use } from '../observe/members.js';
import { scene } from '../observe/scene.js';
import { asCode } from '../realm/intrinsics.js';
import { type Callable, define, isObject, type Members } from '../realm/kinds.js';
import { type Builder, createCallback, createCollaborator, origins } from './stand-ins.js';

type Tagged<Tag> = Extract<TaggedRecipe, { $: Tag }>;
type Constructor = new (...args: unknown[]) => unknown;

const isTagged = (recipe: Recipe): recipe is TaggedRecipe =>
  typeof recipe === 'object' && recipe !== null && !Array.isArray(recipe);

// eslint-disable-next-line @typescript-eslint/no-extraneous-class -- all that it has to be is not a plain object
class Instance {}

const STREAM_MAKER = /^Readable(Stream)?\.from$/;

const builder: Builder = { build, buildError };

export function buildAll(recipes: readonly Recipe[]): unknown[] {
  const values: unknown[] = [];
  for (const recipe of recipes) {
    if (!isTagged(recipe)) values.push(build(recipe));
    else if (recipe.$ === 'hole') values.length++;
    else if (recipe.$ !== 'only' || recipe.side === scene.side) values.push(buildTagged(recipe));
  }
  return values;
}

function build(recipe: Recipe): unknown {
  if (typeof recipe !== 'object' || recipe === null) return recipe;
  return isTagged(recipe) ? buildTagged(recipe) : buildAll(recipe);
}

function buildTagged(recipe: TaggedRecipe): unknown {
  switch (recipe.$) {
    case 'undefined':
    case 'hole':
      return undefined;
    case 'float':
      return Number(recipe.value);
    case 'bigint':
      return BigInt(recipe.value);
    case 'scalar':
      return buildScalar(recipe);
    case 'binary':
      return buildBinary(recipe);
    case 'tuple':
      return buildAll(recipe.items);
    case 'set':
      return new Set(buildAll(recipe.items));
    case 'object':
      return buildObject(recipe);
    case 'map':
      return new Map(recipe.entries.map(([key, value]) => [build(key), build(value)]));
    case 'iterator':
      return (recipe.async ? yieldLater : yieldEach)(buildAll(recipe.items));
    case 'promise':
      return Promise.resolve(build(recipe.value));
    case 'error':
      return buildError(recipe.class, recipe.message);
    case 'reference':
      return follow(recipe.to).value;
    case 'only':
      return build(recipe.value);
    case 'instance':
      return buildInstance(recipe);
    case 'callback':
      return createCallback(builder, recipe);
    case 'collaborator':
      return createCollaborator(builder, recipe);
  }
}

function* yieldEach(items: unknown[]): Generator<unknown> {
  yield* items;
}

async function* yieldLater(items: unknown[]): AsyncGenerator<unknown> {
  yield* items;
}

function buildScalar({ type, value }: Tagged<'scalar'>): unknown {
  const lastSlash = value.lastIndexOf('/');
  if (type === 'regexp') return new RegExp(value.slice(1, lastSlash), value.slice(lastSlash + 1));
  if (type === 'date' || type === 'datetime') return new Date(value);
  if (type === 'symbol') return Symbol(value);
  // eslint-disable-next-line @typescript-eslint/no-extraneous-class -- an empty class is what is asked for
  if (type === 'class') return Object.defineProperty(class {}, 'name', { value });
  return type === 'url' ? new URL(value) : value;
}

function buildBinary({ as, values }: Tagged<'binary'>): unknown {
  if (as === 'ArrayBuffer') return Uint8Array.from(values).buffer;
  if (as === 'DataView') return new DataView(Uint8Array.from(values).buffer);
  // `Buffer.from` would hand out a slice of a shared pool, whose offset depends on earlier inputs.
  if (as === 'Buffer') return Buffer.from(Uint8Array.from(values).buffer);
  const Typed = (globalThis as Members)[as] as Constructor;
  return new Typed(as.startsWith('Big') ? values.map(BigInt) : values);
}

function buildObject({ entries, as }: Tagged<'object'>): object {
  const object = (as === 'bare' ? Object.create(null) : as === 'instance' ? new Instance() : {}) as Members;
  for (const [written, recipe] of entries) {
    const key = ownSymbol(written) ?? written;
    if (key in object) define(object, key, build(recipe));
    else object[key] = build(recipe);
  }
  return object;
}

function buildError(reference: Reference, message: string): unknown {
  const Class = follow(reference).value as Constructor;
  try {
    return markDeliberate(asCode(() => new Class(message)));
  } catch {
    // Its constructor wants more than a message.
    return markDeliberate(Object.setPrototypeOf(new Error(message), Class.prototype as object));
  }
}

export function construct({ maker, factory, args: recipes }: InstanceRecipe): unknown {
  const { owner, value } = follow(maker);
  const args = buildAll(recipes);
  const made = asCode(() =>
    factory ? Reflect.apply(value as Callable, owner, args) : new (value as Constructor)(...args),
  );
  if (!factory) for (const adapter of adapters) adapter.adopt?.(made);
  // How far a stream's buffers and locks have got follows from the way in which it is read.
  if (STREAM_MAKER.test(maker.name) && isObject(made) && !maker.module.includes('.'))
    standIns.set(made, { name: 'stream', members: {} });
  return watchIfEmitter(made);
}

function buildInstance(recipe: InstanceRecipe): unknown {
  const instance = construct(recipe);
  if (recipe.factory && instance instanceof Promise) throw new Error(`${recipe.maker.name} gives a promise`);
  for (const { member, access, args: recipes } of recipe.steps) {
    const args = buildAll(recipes);
    try {
      const result = asCode(() => use(instance, member, access, args));
      if (result instanceof Promise) result.catch(() => undefined);
    } catch (error) {
      // A step that the object refuses leaves it as good an argument as it was.
      if (budget.ending) throw error;
    }
  }
  if (isObject(instance)) origins.set(instance, recipe);
  return instance;
}
