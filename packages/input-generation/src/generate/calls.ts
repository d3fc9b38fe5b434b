import { arrange, isRequired, isRest, type Argument } from '../model/arguments.js';
import { distinct, times } from '../model/lists.js';
import type { Call, InstanceRecipe, Step } from '../recipe.js';
import type { InstanceSpec, Maker, Member, Parameter } from '../spec.js';
import { parameterSlot, type Draw, type Slot } from './draw.js';
import { makeKey } from './leaves.js';
import { wordsOf } from './lexicon.js';

const RECEIVER_STEPS = [0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 6];
const ARGUMENT_STEPS = [0, 0, 0, 1, 2];
const PREPARING_ODDS = 0.6;
const MAX_READINGS = 6;
/** Reading these would spoil the readings that follow. */
const CLEARING = new Set(['clear', 'reset', 'close', 'destroy', 'dispose', 'end', 'stop', 'abort', 'exit']);

export function makeCall(draw: Draw, parameters: readonly Parameter[], slot: Slot): Call {
  const { definitions } = draw.kit;
  const optional = parameters.filter((parameter) => parameter.optional && !isRest(parameter));
  const chosen = draw.someOf(optional, slot);
  const given: Argument[] = [];
  for (const parameter of parameters) {
    const make = () => draw.value(definitions.specOf(parameter), parameterSlot(slot, parameter.name));
    if (parameter.passing === 'rest') {
      given.push(...times(restCount(draw, slot, [0, 1, 2, 2, 3, 4]), () => ({ parameter, value: make() })));
    } else if (parameter.passing === 'named-rest') {
      const count = draw.manner === 'random' ? restCount(draw, slot, [0, 0, 0, 1, 2]) : 0;
      const keys = distinct(times(count, () => makeKey(draw))).filter((key) => isFreeKeyword(parameters, key));
      given.push(...keys.map((key) => ({ parameter, value: make(), key })));
    } else if (!parameter.optional || chosen.includes(parameter)) given.push({ parameter, value: make() });
  }
  return arrange(parameters, given, definitions.language);
}

export function isFreeKeyword(parameters: readonly Parameter[], key: string): boolean {
  return /^[A-Za-z_]\w*$/.test(key) && key !== 'self' && key !== 'cls' && parameters.every(({ name }) => name !== key);
}

export function makeStep(draw: Draw, member: Member, slot: Slot): Step {
  return { member: member.name, access: member.access, ...makeCall(draw, member.parameters, slot) };
}

/** By choice one that prepares the function under test. */
export function pickMember({ kit: { dice } }: Draw, members: readonly Member[]): Member {
  const preparing = members.filter(({ prepares }) => prepares);
  return dice.pick(preparing.length > 0 && dice.chance(PREPARING_ODDS) ? preparing : members);
}

/** A sequence often keeps to a few members, since state shows when one is used again and again. */
export function makeSteps(draw: Draw, members: readonly Member[], count: number, slot: Slot): Step[] {
  const { dice } = draw.kit;
  if (members.length === 0 || count === 0) return [];
  const pick = () => {
    const member = pickMember(draw, members);
    return member.access === 'get' || member.parameters.length === 0 ? dice.pick(members) : member;
  };
  const pool = dice.chance(0.4) ? times(dice.int(1, 3), pick) : undefined;
  return times(count, () => makeStep(draw, pool ? dice.pick(pool) : pick(), slot));
}

/** Steps that show an object's state: its getters, and then the members that need no argument. */
export function makeReadings(draw: Draw, members: readonly Member[]): Step[] {
  const readers = members.filter(
    ({ name, access, parameters }) =>
      access !== 'set' && !parameters.some(isRequired) && !CLEARING.has(wordsOf(name)[0] ?? ''),
  );
  return (draw.manner === 'random' ? draw.kit.dice.shuffled(readers) : readers)
    .slice(0, MAX_READINGS)
    .sort((left, right) => Number(right.access === 'get') - Number(left.access === 'get'))
    .map(({ name, access }) => ({ member: name, access, args: [] }));
}

/** The instance at depth 0 is the receiver, which gets longer sequences than an argument does. */
export function makeInstance(draw: Draw, spec: InstanceSpec, slot: Slot): InstanceRecipe | undefined {
  const maker = chooseMaker(draw, spec.makers, slot);
  if (!maker) return undefined;
  const instance = construct(draw, maker, slot);
  if (draw.manner !== 'random' || slot.depth > 2 || (slot.depth > 0 && draw.isSpent(slot))) return instance;
  const count = draw.kit.dice.pick(slot.depth === 0 ? RECEIVER_STEPS : ARGUMENT_STEPS);
  return { ...instance, steps: makeSteps(draw, spec.members, count, slot) };
}

export function construct(draw: Draw, { maker, factory, parameters }: Maker, slot: Slot): InstanceRecipe {
  return { $: 'instance', maker, ...(factory && { factory }), ...makeCall(draw, parameters, slot), steps: [] };
}

function chooseMaker(draw: Draw, makers: readonly Maker[], slot: Slot): Maker | undefined {
  const { dice, definitions } = draw.kit;
  const cost = ({ parameters }: Maker) =>
    parameters.filter(isRequired).reduce((sum, { spec }) => sum + definitions.cost(spec), 0);
  const finite = makers.filter((maker) => Number.isFinite(cost(maker)));
  const usable = finite.length > 0 ? finite : makers;
  if (draw.isSpent(slot)) return usable.find((maker) => usable.every((other) => cost(maker) <= cost(other)));
  return draw.manner === 'random' && dice.chance(0.5) ? dice.pick(usable) : usable[0];
}

function restCount(draw: Draw, slot: Slot, counts: readonly number[]): number {
  if (draw.isSpent(slot)) return 0;
  return draw.manner === 'plain' ? 2 : draw.kit.dice.pick(counts);
}
