import { admits, isTerminal } from '../model/admits.js';
import { times } from '../model/lists.js';
import { is, nothing, UNDEFINED } from '../model/recipes.js';
import type { Answer, CallbackRecipe, Recipe, Reference } from '../recipe.js';
import type { CallbackSpec, CollaboratorSpec, Spec } from '../spec.js';
import { makeFields } from './collections.js';
import { answerSlot, Draw, type Kit, type Slot } from './draw.js';
import { isLogger, namesCursor, roleOf } from './roles.js';

/** The most parts that an answer may need, by how many answers it already lies inside. Interfaces return each other. */
const AFFORDABLE = [Infinity, 40, 8, 1];
const AFFORDABLE_WHEN_SPENT = [80, 4, 1];

export function collaboratorSlot(spec: CollaboratorSpec, slot: Slot): Slot {
  return { ...slot, log: isLogger(spec, slot), owner: spec };
}

export function makeCollaborator(draw: Draw, spec: CollaboratorSpec, slot: Slot): Recipe {
  const members = makeFields(draw, spec.members, spec.optional, collaboratorSlot(spec, slot));
  const marks = { ...(spec.class && { class: spec.class }), ...(spec.headNames && { headNames: spec.headNames }) };
  return { $: 'collaborator', name: slot.path || spec.name, ...marks, members };
}

export function makeCallback(draw: Draw, spec: CallbackSpec, slot: Slot): CallbackRecipe {
  const { returns, async, parameters } = spec;
  const role = roleOf(spec, slot);
  const callback = {
    $: 'callback',
    name: slot.path || 'callback',
    role,
    ...(async && { async }),
    ...(parameters && { parameters }),
  } as const;
  const { dice, definitions } = draw.kit;
  if (returns === undefined) return { ...callback, answers: [{ returns: nothing(definitions.language) }] };
  if (returns === 'self') return { ...callback, answers: [{ self: true }] };

  const affordable = (draw.fuel > 0 ? AFFORDABLE : AFFORDABLE_WHEN_SPENT)[slot.nesting] ?? 0;
  const tooLarge = definitions.cost(returns) > affordable;
  const fluent = definitions.shapes(returns).some((shape) => shape === slot.owner);
  if ((fluent && (tooLarge || slot.nesting > 0 || role === 'log')) || (tooLarge && role === 'log')) {
    return { ...callback, answers: [{ self: true }] };
  }
  // To fail is the only answer that every type allows.
  if (tooLarge) return { ...callback, answers: [{ throws: plainError(draw.kit) }] };

  const random = draw.manner === 'random';
  const count = draw.isSpent(slot) || role === 'log' ? 1 : random ? dice.pick([1, 2, 2, 3, 4]) : 2;
  const answers = times(count, (index): Answer => {
    const value = draw.value(returns, answerSlot(slot));
    return { returns: !random && index === 1 && value === true && admits(definitions, returns, false) ? false : value };
  });
  const end = namesCursor(slot.name) ? terminalOf(draw.kit, returns, answerSlot(slot)) : undefined;
  if (end !== undefined) return { ...callback, cursor: true, answers: [...answers, { returns: end }] };
  const echoes = random && definitions.isOpen(returns) && parameters?.length !== 0 && dice.chance(0.25);
  return { ...callback, answers: echoes ? [{ argument: 0 }] : answers };
}

/** What stand-ins throw: the plain error, and the classes that the code catches. */
export function errorClasses(kit: Kit): Reference[] {
  return [plainError(kit), ...kit.signature.caught];
}

/** The stand-in, made to throw always, or only in place of its answer at `index`. */
export function throwing(callback: CallbackRecipe, error: Reference, index?: number): CallbackRecipe {
  const answer = { throws: error };
  return { ...callback, answers: index === undefined ? [answer] : callback.answers.toSpliced(index, 0, answer) };
}

function plainError({ definitions }: Kit): Reference {
  return { module: '', name: definitions.language === 'python' ? 'Exception' : 'Error' };
}

function terminalOf(kit: Kit, returns: Spec, slot: Slot): Recipe | undefined {
  const { definitions } = kit;
  const fits = (value: Recipe) => isTerminal(value) && admits(definitions, returns, value);
  const absent = [null, nothing(definitions.language), false].find(fits);
  if (absent !== undefined) return absent;
  return definitions
    .shapes(returns)
    .map((shape) => finished(kit.makeShape(new Draw(kit, 'least'), shape, slot)))
    .concat(definitions.language === 'javascript' ? [UNDEFINED] : [])
    .find(fits);
}

/** An iterator's result, marked as its last. */
function finished(value: Recipe): Recipe {
  if (!is('object', value)) return value;
  return { ...value, entries: [['done', true], ...value.entries.filter(([key]) => key !== 'done')] };
}
