/** Callbacks and collaborators that record their calls and answer alike for like arguments. */
import type {
  Answer,
  CallbackRecipe,
  CollaboratorRecipe,
  Recipe,
  Reference,
} from '@confidence-scorer/input-generation';
import type { Snapshot, StandInCall } from '@confidence-scorer/executor-api';
import { step } from '../instrument/counting/budget.js';
import { follow, ownSymbol } from '../load/references.js';
import { noteAnswer, standIns } from '../observe/given.js';
import { keyOf } from '../observe/members.js';
import { recordCall, recordGap } from '../observe/scene.js';
import { snapshot } from '../observe/snapshot.js';
import { hashText } from '../observe/text.js';
import { asExecutor } from '../realm/intrinsics.js';
import { type Callable, define, isObject, type Members } from '../realm/kinds.js';
import { fingerprint } from './fingerprint.js';

/** What the language and common libraries ask of any object. */
const PROBED_MEMBERS = /^(then|toJSON|inspect|nodeType|\$\$typeof|__\w+|@@.*)$/;

const REMOVES_LISTENER = /\.(off|un(subscribe|register|listen|watch|bind)|remove\w*(Listener|Handler|Observer))$/;

/** The functions that each collaborator has been handed. */
const handed = new WeakMap<object, Set<unknown>>();

/** The recipes of instances. They tell instances apart even where the head's class has gained a field. */
export const origins = new WeakMap<object, Recipe>();

/** Answers and members are recipes too. */
export interface Builder {
  build(recipe: Recipe): unknown;
  buildError(reference: Reference, message: string): unknown;
}

function choose({ answers, name, cursor }: CallbackRecipe, args: unknown[], seen: Snapshot[]): number | undefined {
  if (cursor || answers.length <= 1) return undefined;
  const parts = seen.map((part, index) => {
    const origin = origins.get(args[index] as object);
    return origin ? JSON.stringify(origin) : part;
  });
  return hashText(name, fingerprint(parts)) % answers.length;
}

function give(builder: Builder, answer: Answer | undefined, name: string, args: unknown[], self: unknown): unknown {
  if (!answer) return undefined;
  if ('throws' in answer) throw builder.buildError(answer.throws, `${name} failed`);
  if ('returns' in answer) return builder.build(answer.returns);
  return 'argument' in answer ? args[answer.argument] : self;
}

/** A listener is removed by its identity, so one that is bound or wrapped anew stays on. */
function lookAtArgument(argument: unknown, name: string, owner: object | undefined): Snapshot {
  const seen = snapshot(argument);
  if (!owner || !isObject(seen) || !('$' in seen) || seen.$ !== 'function') return seen;
  const known = handed.get(owner) ?? new Set();
  if (REMOVES_LISTENER.test(name)) return known.size === 0 || known.has(argument) ? seen : { ...seen, stranger: true };
  handed.set(owner, known.add(argument));
  return seen;
}

export function createCallback(builder: Builder, recipe: CallbackRecipe, owner?: object): Callable {
  const { name, role, answers } = recipe;
  let turn = 0;

  function respond(self: unknown, args: unknown[]): unknown {
    const seen = args
      .slice(0, args.findLastIndex((it) => it !== undefined) + 1)
      .map((it) => lookAtArgument(it, name, owner));
    const chosen = choose(recipe, args, seen);
    const answer = answers[chosen ?? Math.min(turn++, answers.length - 1)];
    const call: StandInCall = {
      name,
      args: seen,
      role,
      ...(chosen !== undefined && { answer: chosen }),
      ...(answer && 'throws' in answer && { threw: true }),
    };
    recordCall(call);
    const produce = (): unknown => give(builder, answer, name, args, owner ?? self);
    const result = recipe.async ? new Promise((resolve) => resolve(produce())) : produce();
    noteAnswer({ call, callback, self, result });
    return result;
  }

  function callback(this: unknown, ...args: unknown[]): unknown {
    step();
    return asExecutor(() => respond(this, args));
  }
  if (recipe.parameters) Object.defineProperty(callback, 'length', { value: recipe.parameters.length });
  standIns.set(callback, { name });
  return callback;
}

export function createCollaborator(builder: Builder, recipe: CollaboratorRecipe): object {
  const members = Object.create(prototypeFor(recipe)) as Members;
  const collaborator = new Proxy(members, {
    get(_members, key, receiver): unknown {
      const lacks = typeof key === 'string' && !Object.hasOwn(members, key) && !(key in Object.prototype);
      if (lacks && !PROBED_MEMBERS.test(key)) recordGap(`${recipe.name}.${key}`);
      return Reflect.get(members, key, receiver);
    },
  });
  for (const [member, value] of recipe.members) {
    const isMethod = isObject(value) && '$' in value && value.$ === 'callback';
    define(
      members,
      ownSymbol(member) ?? keyOf(member),
      isMethod ? createCallback(builder, value, collaborator) : builder.build(value),
    );
  }
  standIns.set(collaborator, { name: recipe.name, members });
  return collaborator;
}

function prototypeFor(recipe: CollaboratorRecipe): object {
  try {
    return (recipe.class && ((follow(recipe.class).value as Callable).prototype as object)) ?? Object.prototype;
  } catch {
    // Its class does not load here, so no code can ask whether this is an instance of it.
    return Object.prototype;
  }
}
