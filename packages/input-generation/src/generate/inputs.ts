import { times } from '../model/lists.js';
import { is } from '../model/recipes.js';
import { isViewMember } from '../model/view-members.js';
import type { Input, InstanceRecipe, Reply, Step } from '../recipe.js';
import type { Member, Signature } from '../spec.js';
import { makeCall, makeReadings, makeStep, makeSteps } from './calls.js';
import { Draw, ROOT, type Kit, type Manner } from './draw.js';
import { FORMATS } from './formats.js';
import { makeValue } from './values.js';

export const STATUSES = [200, 404, 500, 0, 201, 204, 304, 400, 401, 403, 429, 503];
export const PLAIN_REPLY: Reply = { status: 200, body: '{}' };

type Form = Signature['forms'][number];
type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

export function makeInput(kit: Kit, manner: Manner, givenForm?: Form): Input {
  const { signature, dice } = kit;
  const draw = new Draw(kit, manner);
  const form = givenForm ?? (manner === 'random' ? dice.pick(signature.forms) : signature.forms[0]);
  if (!form) return { args: [] };
  const { fuel } = draw;
  const receiver = makeReceiver(draw);
  // A large receiver must not leave the call under test with nothing but the smallest values.
  draw.fuel = fuel;
  const input: Writable<Input> = makeCall(draw, form.parameters, ROOT);
  if (form.access !== 'call') input.access = form.access;
  if (receiver) input.receiver = receiver;
  if (manner === 'least') return input;

  const later = receiver ? followUp(draw, signature.receiver?.members) : [];
  const onResult = followUp(draw, signature.resultMembers);
  if (later.length > 0) input.later = later;
  if (onResult.length > 0) input.onResult = onResult;
  if (manner === 'plain') return input;

  if (!receiver && dice.chance(0.05)) {
    input.earlier = times(dice.int(1, 2), () => makeCall(draw, form.parameters, ROOT));
  }
  if (kit.replies && dice.chance(0.8)) {
    const status = dice.chance(0.5) ? 200 : dice.pick(STATUSES);
    input.reply = { status, body: dice.chance(0.85) ? FORMATS.json(dice, kit.lexicon) : dice.pick(['', 'ok', 'a\nb']) };
  }
  return input;
}

/** Uses of an object after the call, which show what the call did to it. */
export function followUp(draw: Draw, members: readonly Member[] = []): Step[] {
  if (members.length === 0) return [];
  const { dice } = draw.kit;
  const random = draw.manner === 'random';
  if (members.some(({ name }) => isViewMember(name))) return visit(draw, members);
  const block = !random || dice.chance(0.7) ? withBlock(draw, members) : undefined;
  if (block) return block;
  const itself = members.find(({ name }) => name === '');
  if (itself && (members.length === 1 || !random || dice.chance(0.5))) {
    return times(random ? dice.int(1, 6) : 4, () => makeStep(draw, itself, ROOT));
  }
  const steps = random ? makeSteps(draw, members, dice.pick([0, 0, 1, 1, 2, 3, 4]), ROOT) : [];
  return random && dice.chance(0.25) ? steps : [...steps, ...makeReadings(draw, members)];
}

/** A Python context manager is entered, used, and left in one of its ways: the last of them is by an error. */
function withBlock(draw: Draw, members: readonly Member[]): Step[] | undefined {
  const { dice } = draw.kit;
  const enter = members.find(({ name }) => /^__a?enter__$/.test(name));
  const exits = members.filter(({ name }) => name === enter?.name.replace('enter', 'exit'));
  const exit = draw.manner === 'random' && exits.length > 0 ? dice.pick(exits) : exits.at(-1);
  if (!enter || !exit) return undefined;
  const others = members.filter((member) => member !== enter && !exits.includes(member));
  const inside = draw.manner === 'random' ? makeSteps(draw, others, dice.pick([0, 1, 2]), ROOT) : [];
  return [makeStep(draw, enter, ROOT), ...inside, makeStep(draw, exit, ROOT), ...makeReadings(draw, others)];
}

/** Uses of a component: some that may set its state, and then mostly one whose code changed. */
function visit(draw: Draw, members: readonly Member[]): Step[] {
  const { dice } = draw.kit;
  const step = (member: Member) => makeStep(draw, member, ROOT);
  const changed = members.filter(({ prepares }) => prepares);
  const others = members.filter(({ prepares }) => !prepares);
  if (draw.manner !== 'random') return [...others.slice(0, 3), ...changed.slice(0, 3)].map(step);
  const first = times(dice.pick([0, 0, 1, 1, 2, 3]), () => dice.pick(members));
  const last = changed.length > 0 && dice.chance(0.8) ? [dice.pick(changed)] : [];
  return [...first, ...last].map(step);
}

function makeReceiver(draw: Draw): InstanceRecipe | undefined {
  const { receiver } = draw.kit.signature;
  if (!receiver) return undefined;
  const made = makeValue(draw, receiver, ROOT);
  if (is('instance', made)) return made;
  return receiver.examples?.find((example) => is('instance', example));
}
