import { Definitions } from '../model/definitions.js';
import { distinct } from '../model/lists.js';
import type { Reference } from '../recipe.js';
import { intakeOf, withIntakes } from '../routes/intake.js';
import type { Signature } from '../spec.js';
import { callsFit } from './fit.js';
import { SpecMerger } from './merge-specs.js';
import { isReference, referencesOf, rewritten } from './references.js';
import { withWrittenCalls } from './written.js';

const NO_COMMON_MAKER =
  'the two versions share no way to make an instance; give the constructor its old order of parameters, or test through a caller';

/**
 * One signature from which inputs for both revisions can be built. The base's types rule. `fits` is false where a
 * call that was written for the base no longer suits the head's parameters.
 */
export function mergeSignatures(
  givenBase: Signature,
  givenHead: Signature,
): { readonly signature: Signature; readonly fits: boolean } {
  const [base, head] = withMovesMarked(withThisOf(givenHead, givenBase), withThisOf(givenBase, givenHead));
  // Only the shapes of types are asked for, and those are alike in both languages.
  const types = {
    base: new Definitions(base.definitions, 'javascript'),
    head: new Definitions(head.definitions, 'javascript'),
  };
  const merger = new SpecMerger(types, base.definitions, head.definitions);
  let fits = Boolean(base.receiver) === Boolean(head.receiver) || !head.receiver;
  const forms = base.forms.map(({ access, parameters }) => {
    const alike = head.forms.filter((form) => form.access === access);
    const fitting = alike.find((form) => callsFit(types, parameters, form.parameters));
    if (!fitting && !head.unbuildable) fits = false;
    const other = fitting ?? alike[0];
    return { access, parameters: other ? merger.parameters(parameters, other.parameters) : parameters };
  });
  const receiver = base.receiver &&
    head.receiver && { ...base.receiver, ...merger.instances(base.receiver, head.receiver) };
  const [old = [], present = []] = [base.resultMembers, head.resultMembers];
  const oneSided = merger.oneSidedViewMembers(old, present);
  const resultMembers =
    (base.resultMembers && head.resultMembers) || oneSided.length > 0
      ? [...merger.members(old, present), ...oneSided]
      : undefined;
  const known = new Set(referencesOf(base).map(keyOf));
  const newExamples = head.examples.filter(
    (example) => fits && referencesOf(example).every((to) => known.has(keyOf(to))),
  );
  const pooled = <Item>(pick: (signature: Signature) => readonly Item[]) => distinct([...pick(base), ...pick(head)]);
  const strings = pooled(({ constants }) => constants.strings);
  const changedStrings = strings.filter((text) => [base, head].some((one) => !one.constants.strings.includes(text)));
  const signature: Signature = {
    ...(receiver?.makers.length === 0 &&
      !receiver.examples?.length && { unbuildable: head.unbuildable ?? NO_COMMON_MAKER }),
    ...base,
    forms,
    ...(receiver && { receiver }),
    ...(resultMembers && { resultMembers }),
    ...((base.clients ?? head.clients) && { clients: merger.parameters(base.clients ?? [], head.clients ?? []) }),
    definitions: merger.definitions(),
    examples: distinct([...base.examples, ...newExamples]),
    constants: {
      numbers: pooled(({ constants }) => constants.numbers),
      strings,
      patterns: pooled(({ constants }) => constants.patterns),
    },
    ...(changedStrings.length > 0 && { changedStrings }),
    ...((base.capacities ?? head.capacities) && { capacities: pooled(({ capacities = [] }) => capacities) }),
    ...(head.documents && { documents: pooled(({ documents = [] }) => documents) }),
    caught: pooled(({ caught }) => caught),
    ...(base.sentinels && {
      sentinels: base.sentinels.filter((one) => head.sentinels?.some((other) => keyOf(other) === keyOf(one))),
    }),
  };
  if (!base.route && !base.schema)
    return { signature: fits ? withWrittenCalls(signature, givenBase, givenHead) : signature, fits };
  return { signature: withIntakes(signature, { base: intakeOf(base), head: intakeOf(head) }), fits: true };
}

/** Callers give a function its `this` whether or not this version of it looks at that. */
function withThisOf(other: Signature, signature: Signature): Signature {
  const self = other.forms.find(({ access }) => access === 'apply')?.parameters[0];
  if (!self) return signature;
  const forms = signature.forms.map((form) =>
    form.access === 'call' ? ({ access: 'apply', parameters: [self, ...form.parameters] } as const) : form,
  );
  return { ...signature, forms, definitions: { ...other.definitions, ...signature.definitions } };
}

function importedBy(signature: Signature): Reference[] {
  return referencesOf(signature).filter(({ source }) => source === undefined);
}

function keyOf({ module, name }: Reference): string {
  return `${module}::${name}`;
}

/** Both signatures, with one reference for each thing that the head keeps in another module. */
function withMovesMarked(base: Signature, head: Signature): [Signature, Signature] {
  const [old, present] = [importedBy(base), importedBy(head)];
  const lacking = (these: Reference[], those: Reference[]) => {
    const keys = new Set(those.map(keyOf));
    return these.filter((one) => !keys.has(keyOf(one)));
  };
  const arrived = lacking(present, old);
  const moves = new Map<string, Reference>();
  for (const gone of lacking(old, present)) {
    const [found, rival] = arrived.filter(({ name }) => name === gone.name);
    if (!found || rival) continue;
    const moved = { ...gone, headModule: found.module };
    moves.set(keyOf(gone), moved).set(keyOf(found), moved);
  }
  if (moves.size === 0) return [base, head];
  const mark = (part: object) => (isReference(part) ? moves.get(keyOf(part)) : undefined);
  return [rewritten(base, mark), rewritten(head, mark)];
}
