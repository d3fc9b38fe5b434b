import { makeReadings, makeStep } from '../generate/calls.js';
import { fullDocuments, isInDocument } from '../generate/documents.js';
import { Draw, type Kit } from '../generate/draw.js';
import { followUp, makeInput, PLAIN_REPLY } from '../generate/inputs.js';
import { makeShape } from '../generate/values.js';
import { admitsInput } from '../model/admits.js';
import { withText } from '../model/documents.js';
import { cached, interleave, mapped, take } from '../model/lists.js';
import type { Input } from '../recipe.js';
import type { Spec } from '../spec.js';
import { edgeValues } from './edges.js';
import { sweepIntakes } from './intakes.js';
import { layoutOf, type Opening, type Sequence } from './layout.js';
import { stories } from './stories.js';

const MAX_EXAMPLES = 100;
/** Each start is an input whose places are swept; more are made by giving an optional thing or another alternative. */
const MAX_STARTS = 60;
const MAX_LANES = 300;
const MAX_DEPTH = 5;
/** How many texts are tried as the one that holds JSON, and how many values for each of its fields. */
const MAX_HOSTS = 3;
const MAX_DOCUMENT_EDGES = 5;

/** Examples, plain inputs, and then edge values one place at a time. The caller drops what is not admitted. */
export function* sweep(kit: Kit): Generator<Input> {
  const { signature } = kit;
  const examples = signature.examples.slice(0, MAX_EXAMPLES);
  yield* examples;
  const plain = signature.forms.map((form) => makeInput(kit, 'plain', form));
  const least = signature.forms.map((form) => makeInput(kit, 'least', form));
  yield* plain;
  yield* least;
  yield* sweepIntakes(kit, plain);
  yield* stories(kit);
  const observed = examples.map((example) => withFollowUp(kit, example));
  yield* observed;
  if (!signature.receiver) yield* [...plain, ...least].map(calledTwice);

  const starts = [...observed.slice(0, 1), ...plain].map((start) =>
    kit.replies ? { ...start, reply: PLAIN_REPLY } : start,
  );
  const documented = starts.flatMap((start) => withDocuments(kit, start));
  yield* documented.flat();
  for (const start of plain) yield* prepared(kit, start);
  const lanes = starts.flatMap((start) => lanesFrom(kit, start));
  for (const start of documented.flatMap((inputs) => inputs.slice(0, 2))) lanes.push(...lanesInDocument(kit, start));
  // The function's own arguments get every second turn, however many places its objects have.
  const ofKind = (wanted: boolean) =>
    interleave(lanes.flatMap(({ direct, inputs }) => (direct === wanted ? [inputs] : [])));
  yield* interleave([ofKind(true), ofKind(false)]);
}

/** For each of the first texts, the start with each full document in its place. */
function withDocuments(kit: Kit, start: Input): Input[][] {
  if (!kit.signature.documents) return [];
  const texts = layoutOf(kit, start).places.filter(({ shape }) => shape?.kind === 'text' || shape?.kind === 'binary');
  const documents = fullDocuments(kit);
  return texts.slice(0, MAX_HOSTS).map(({ value, put }) => documents.map((text) => put(withText(value, text))));
}

function lanesInDocument(kit: Kit, start: Input): Lane[] {
  return layoutOf(kit, start)
    .places.filter(({ slot }) => isInDocument(slot))
    .map(({ spec, slot, put }) => ({
      direct: false,
      inputs: mapped(take(edgeValues(kit, spec, slot), MAX_DOCUMENT_EDGES), put),
    }));
}

/** The start after each single step that prepares the function under test. */
function* prepared(kit: Kit, start: Input): Generator<Input> {
  if (!admitsInput(kit.definitions, kit.signature, start)) return;
  for (const sequence of layoutOf(kit, start).sequences) {
    yield* singleSteps(kit, { ...sequence, members: sequence.members.filter(({ prepares }) => prepares) });
  }
}

function withFollowUp(kit: Kit, example: Input): Input {
  const draw = new Draw(kit, 'plain');
  const later = example.later ?? makeReadings(draw, kit.signature.receiver?.members ?? []);
  const onResult = example.onResult ?? followUp(draw, kit.signature.resultMembers);
  return { ...example, ...(later.length > 0 && { later }), ...(onResult.length > 0 && { onResult }) };
}

function calledTwice(input: Input): Input {
  return { ...input, earlier: [{ args: input.args, ...(input.kwargs && { kwargs: input.kwargs }) }] };
}

interface Lane {
  readonly direct: boolean;
  readonly inputs: Iterable<Input>;
}

/** One lane of inputs for each place that can be reached from the start. */
function lanesFrom(kit: Kit, first: Input): Lane[] {
  const lanes: Lane[] = [];
  const starts = [first];
  const swept = new Map<Spec, Set<string>>();
  for (const start of starts) {
    if (!admitsInput(kit.definitions, kit.signature, start)) continue;
    const { places, openings, sequences, direct } = layoutOf(kit, start);
    for (const place of new Set([...direct, ...places, ...openings])) {
      const paths = cached(swept, place.spec, () => new Set());
      // The items of a list are alike, so the first stands for the rest.
      const path = place.slot.path.replace(/\[\d+\]/g, '[]');
      if (paths.has(path) || lanes.length >= MAX_LANES) continue;
      paths.add(path);
      lanes.push({ direct: direct.has(place), inputs: mapped(edgeValues(kit, place.spec, place.slot), place.put) });
      if (starts.length < MAX_STARTS) starts.push(...deeperStarts(kit, place));
    }
    if (start === first)
      lanes.push(...sequences.map((sequence) => ({ direct: false, inputs: singleSteps(kit, sequence) })));
  }
  return lanes;
}

/** Inputs that have places which this one lacks. */
function deeperStarts(kit: Kit, place: Opening): Input[] {
  const shapes = kit.definitions.shapes(place.spec);
  const exhausted = 'value' in place && shapes.length === 1;
  if (exhausted || kit.definitions.isOpen(place.spec) || place.slot.depth > MAX_DEPTH) return [];
  return shapes
    .filter(({ kind }) => ['records', 'lists', 'tuples', 'collaborators', 'callbacks', 'instances'].includes(kind))
    .slice(0, 8)
    .map((shape) => place.put(makeShape(new Draw(kit, 'plain'), shape, place.slot)));
}

function* singleSteps(kit: Kit, { members, steps, slot, put }: Sequence): Generator<Input> {
  for (const member of members) yield put([makeStep(new Draw(kit, 'plain'), member, slot), ...steps]);
}
