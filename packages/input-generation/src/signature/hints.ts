import { createInputSource } from '../create-input-source.js';
import { admits } from '../model/admits.js';
import { isUnknown } from '../model/anything.js';
import { bind, isRequired } from '../model/arguments.js';
import { Definitions } from '../model/definitions.js';
import { distinct, take } from '../model/lists.js';
import type { Input, Language, Recipe } from '../recipe.js';
import { withRequests } from '../routes/examples.js';
import type { Parameter, Signature, Spec } from '../spec.js';
import { conform, conformInput } from './examples.js';
import { readCalls, readSpecs, withHintedForm, type HintOptions, type Hints } from './read-hints.js';

export interface Hinted {
  readonly signature: Signature;
  /** In the hints' order; nothing stands for an example that cannot be used. */
  readonly examples: readonly (Input | undefined)[];
  /** What was dropped, and why. */
  readonly notes: readonly string[];
}

const SUGGESTED_VALUES = 24;

export function applyHints(described: Signature, hints: Hints, options: HintOptions): Hinted {
  const { language, trusted } = options;
  const notes: string[] = [];
  const given = trusted && described.forms.length === 0 ? withHintedForm(described, hints, options) : described;
  if (given.route && trusted) {
    if (hints.specs !== undefined) notes.push('A route takes no `specs`: give requests as `examples`.');
    return { ...withRequests(given, readCalls(given, hints.examples, options, notes), notes), notes };
  }
  const specs = readSpecs(given, hints.specs, options, notes);
  const calls = readCalls(given, hints.examples, options, notes);
  const definitions = new Definitions(given.definitions, language);
  const forms = given.forms.map((form) => {
    const bound = calls.flatMap((call) => (call && bind(form.parameters, call)) ?? []);
    const parameters = form.parameters.map((parameter) => {
      const spec = specs.get(parameter.name);
      const values = bound.filter((argument) => argument.parameter === parameter).map(({ value }) => value);
      const specified = spec ? withSpec(definitions, parameter, spec, trusted) : parameter;
      return withValues(definitions, specified, values, trusted);
    });
    return { ...form, parameters };
  });
  const made = specs.get('this');
  const receiver =
    made?.kind === 'instances' ? { ...made, members: given.receiver?.members ?? made.members } : given.receiver;
  let signature: Signature = { ...given, forms, ...(receiver && { receiver }) };

  const plain = receiver && calls.length > 0 ? plainReceiver(signature, language) : undefined;
  const examples = calls.map((call, index) => {
    const input = call && conformInput(definitions, signature, { ...call, ...(plain && { receiver: plain }) });
    if (call && !input) notes.push(`Example ${index + 1} is not used: it does not fit the function's parameters.`);
    return input;
  });
  const usable = examples.filter((example) => example !== undefined);
  signature = { ...signature, examples: distinct([...usable, ...given.examples]) };
  if (trusted && (specs.size > 0 || usable.length > 0) && canBeBuilt(definitions, signature)) {
    const { unbuildable: _cured, ...cured } = signature;
    signature = cured;
  }
  return { signature, examples, notes };
}

function withSpec(definitions: Definitions, parameter: Parameter, spec: Spec, trusted: boolean): Parameter {
  if (trusted) return { ...parameter, spec, origin: 'declared' };
  if (parameter.origin === 'guessed' || isUnknown(parameter.spec)) return { ...parameter, spec };
  const suggested = valuesOf(spec, definitions.language).map((value) => conform(definitions, parameter.spec, value));
  const inside = suggested.filter((value) => admits(definitions, parameter.spec, value));
  return {
    ...parameter,
    spec: { ...parameter.spec, examples: distinct([...(parameter.spec.examples ?? []), ...inside]) },
  };
}

/** A type that was guessed, or that has no values, makes room for what the examples show. */
function withValues(
  definitions: Definitions,
  parameter: Parameter,
  values: readonly Recipe[],
  trusted: boolean,
): Parameter {
  const { spec, origin } = parameter;
  if (values.length === 0) return parameter;
  const shown: Spec = { kind: 'anything', examples: values };
  if (trusted && !hasValues(definitions, spec)) return { ...parameter, spec: { kind: 'sampled_from', values } };
  if (origin === 'declared' || (origin === 'shown' && !trusted)) return parameter;
  const fit = values.every((value) => admits(definitions, spec, conform(definitions, spec, value)));
  if (trusted && origin === 'guessed' && (!fit || isUnknown(spec)))
    return { ...parameter, spec: shown, origin: 'shown' };
  return fit ? parameter : { ...parameter, spec: { kind: 'one_of', options: [spec, shown] } };
}

function hasValues(definitions: Definitions, spec: Spec): boolean {
  return definitions.shapes(spec).some((shape) => Number.isFinite(definitions.cost(shape)));
}

function canBeBuilt(definitions: Definitions, { forms, receiver }: Signature): boolean {
  const canBeGiven = (parameter: Parameter) => !isRequired(parameter) || hasValues(definitions, parameter.spec);
  return (
    (!receiver || hasValues(definitions, receiver)) && forms.some(({ parameters }) => parameters.every(canBeGiven))
  );
}

function plainReceiver(signature: Signature, language: Language): Input['receiver'] {
  const withoutParameters = { ...signature, examples: [], forms: [{ access: 'call', parameters: [] }] } as const;
  const [first] = createInputSource(withoutParameters, { language, seed: 0 }).sweep();
  return first?.receiver;
}

function valuesOf(spec: Spec, language: Language): Recipe[] {
  const parameters = [{ name: '', spec, passing: 'position', origin: 'declared' }] as const;
  const constants = { numbers: [], strings: [], patterns: [] };
  const signature = {
    forms: [{ access: 'call', parameters }],
    definitions: {},
    examples: [],
    constants,
    caught: [],
  } as const;
  const source = createInputSource(signature, { language, seed: 0 });
  const inputs = [...take(source.sweep(), SUGGESTED_VALUES), ...Array.from({ length: SUGGESTED_VALUES }, source.draw)];
  return inputs.flatMap(({ args }) => args);
}
