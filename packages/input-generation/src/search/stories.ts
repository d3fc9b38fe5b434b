/**
 * Long sequences of calls, which fill what the code keeps to its limit and go one past it. Chance does not write them:
 * each call needs a key of its own, and only the right key at the end shows which one was dropped.
 */
import { makeCall, makeReadings } from '../generate/calls.js';
import { Draw, ROOT, type Kit } from '../generate/draw.js';
import { makeInput } from '../generate/inputs.js';
import { wordsOf } from '../generate/lexicon.js';
import { admits } from '../model/admits.js';
import { arrange, bind, isRequired, withCall } from '../model/arguments.js';
import { MAX_ITEMS, numberRecipe } from '../model/containers.js';
import { distinct, interleave, times } from '../model/lists.js';
import { is, isList } from '../model/recipes.js';
import type { Call, Input, Recipe, Step } from '../recipe.js';
import type { Member, Parameter } from '../spec.js';
import { layoutOf } from './layout.js';

const MAX_CAPACITIES = 3;
const MAX_WRITERS = 2;
const MAX_READERS = 3;
/** The calls in all of one function's stories. */
const MAX_CALLS = 4 * MAX_ITEMS;
/** What a limit is set to where an argument sets it. */
const GIVEN_CAPACITY = 4;
const WRITES = /^(set|setitem|put|add|push|append|insert|store|save|remember|record|enqueue|register|track|write)$/;
const REMOVES = /^(delete|del|delitem|remove|pop|clear|reset|evict|invalidate|discard|close|dispose)$/;

/** An input, and how much its object holds. */
type Setting = readonly [start: Input, capacity: number];

/** The caller drops what is not admitted. */
export function* stories(kit: Kit): Generator<Input> {
  const { capacities, receiver, resultMembers = [], forms } = kit.signature;
  const [form] = forms;
  if (!capacities || !form) return;
  const { later: _later, onResult: _onResult, ...start } = makeInput(kit, 'plain');
  const members = receiver?.members ?? resultMembers;
  const lanes = settingsOf(kit, start, members.length > 0).map((setting) =>
    members.length === 0
      ? ofModule(kit, form.parameters, setting)
      : interleave(writersAmong(members).map((writer) => ofObject(kit, members, writer, setting))),
  );
  let calls = 0;
  for (const story of interleave(lanes)) {
    calls += (story.receiver?.steps ?? story.onResult ?? story.earlier ?? []).length;
    if (calls > MAX_CALLS) return;
    yield story;
  }
}

/** The limits that the code names, and each number that goes into making the object, as a small limit. */
function settingsOf(kit: Kit, start: Input, makesObject: boolean): Setting[] {
  const { signature, lexicon, definitions } = kit;
  const named = signature.capacities?.length || !makesObject ? (signature.capacities ?? []) : lexicon.sizes;
  const fixed = named.filter((size) => size < MAX_ITEMS).slice(0, MAX_CAPACITIES);
  const { places, openings, direct } = layoutOf(kit, start);
  const ofMaker = [...places, ...openings].filter((place) => makesObject && !(start.receiver && direct.has(place)));
  const given = ofMaker.flatMap(({ spec, put }): Setting[] => {
    const shape = definitions.shapes(spec).find((one) => one.kind === 'integers' || one.kind === 'floats');
    return shape ? [[put(numberRecipe(shape, GIVEN_CAPACITY, definitions.language)), GIVEN_CAPACITY]] : [];
  });
  return [...given.slice(0, MAX_CAPACITIES), ...fixed.map((size): Setting => [start, size])];
}

function writersAmong(members: readonly Member[]): Member[] {
  const rank = ({ name, parameters, prepares }: Member) =>
    8 * Number(isNamed(WRITES, name)) +
    4 * Number(prepares === true) +
    Math.min(parameters.filter(isRequired).length, 3);
  return callsAmong(members)
    .sort((left, right) => rank(right) - rank(left))
    .slice(0, MAX_WRITERS);
}

function callsAmong(members: readonly Member[]): Member[] {
  return members.filter(({ name, access }) => access === 'call' && !isNamed(REMOVES, name));
}

function isNamed(verbs: RegExp, name: string): boolean {
  return verbs.test(wordsOf(name)[0] ?? '');
}

/** The oldest key is used again or not, one more comes in, and then one of the two oldest is asked for. */
function* ofModule(kit: Kit, parameters: readonly Parameter[], [start, capacity]: Setting): Generator<Input> {
  const call = (index: number) => nthCall(kit, parameters, index);
  const filling = times(capacity, call);
  for (const end of [[capacity], [0, capacity], []]) {
    yield { ...withCall(start, call(0)), earlier: [...filling, ...end.map(call)] };
  }
  yield { ...withCall(start, call(1)), earlier: [...filling, call(capacity)] };
}

function* ofObject(kit: Kit, members: readonly Member[], writer: Member, [start, capacity]: Setting): Generator<Input> {
  const keyOf = (index: number) => nthCall(kit, writer.parameters, index).args[0];
  const call = (parameters: readonly Parameter[], index: number) => nthCall(kit, parameters, index, keyOf(index));
  const step = ({ name, access, parameters }: Member, index: number): Step => ({
    member: name,
    access,
    ...call(parameters, index),
  });
  const keyed = callsAmong(members).filter((member) => member !== writer && member.parameters.some(isRequired));
  const readers = keyed.filter(({ name }) => !isNamed(WRITES, name)).slice(0, MAX_READERS);
  // The newest come first, since asking for a key that is gone may bring it back and push another out.
  const asked = distinct([capacity, capacity - 1, 0, 1, 2]);
  const questions = [
    ...(readers.length > 0 ? readers : [writer]).flatMap((reader) => asked.map((index) => step(reader, index))),
    ...makeReadings(new Draw(kit, 'plain'), members),
  ];
  const filling = times(capacity, (index) => step(writer, index));
  const touches = [[], ...[...readers, writer].map((member) => [step(member, 0)])];
  const overflow = step(writer, capacity);
  const { receiver } = start;
  if (!receiver) {
    for (const touch of touches) yield { ...start, onResult: [...filling, ...touch, overflow, ...questions] };
    return;
  }
  // A member answers only for what its own call changes, so that call takes each part in turn.
  const around = (before: readonly Step[], index: number, later: readonly Step[]): Input => ({
    ...withCall(start, call(kit.signature.forms[0]?.parameters ?? [], index)),
    receiver: { ...receiver, steps: [...filling, ...before] },
    later,
  });
  yield around([], 0, [overflow, ...questions]);
  for (const touch of touches) yield around(touch, capacity, questions);
  yield around([overflow], 0, questions);
}

/** Plain arguments unlike those of any other index. The first is `key`, where it can be. */
function nthCall(kit: Kit, parameters: readonly Parameter[], index: number, key?: Recipe): Call {
  const { definitions } = kit;
  const plain = bind(parameters, makeCall(new Draw(kit, 'plain'), parameters, ROOT)) ?? [];
  const given = plain.map((argument, position) => {
    const wanted = [...(position === 0 && key !== undefined ? [key] : []), nth(argument.value, index)];
    const value = wanted.find((one) => admits(definitions, definitions.specOf(argument.parameter), one));
    return { ...argument, value: value ?? argument.value };
  });
  return arrange(parameters, given, definitions.language);
}

function nth(value: Recipe, index: number): Recipe {
  if (typeof value === 'string') return `${value}${index}`;
  if (typeof value === 'number') return value + index;
  if (isList(value)) return value.map((item) => nth(item, index));
  if (is('float', value) && typeof value.value === 'number') return { ...value, value: value.value + index };
  if (is('tuple', value)) return { ...value, items: value.items.map((item) => nth(item, index)) };
  if (is('instance', value)) return { ...value, args: value.args.map((item) => nth(item, index)) };
  if (!is('object', value)) return value;
  return { ...value, entries: value.entries.map(([name, field]) => [name, nth(field, index)]) };
}
