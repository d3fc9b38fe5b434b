/** Takes in the calls that need a class which a test or a page of documentation defines. */
import { admits } from '../model/admits.js';
import { ANYTHING, isUnknown } from '../model/anything.js';
import { bind } from '../model/arguments.js';
import { Definitions } from '../model/definitions.js';
import { distinct } from '../model/lists.js';
import { is } from '../model/recipes.js';
import type { Call, Input, InstanceRecipe, Recipe } from '../recipe.js';
import type { Maker, Member, Parameter, Signature, Spec } from '../spec.js';
import { referencesOf } from './references.js';

const MAX_CALLS = 60;

/** What a decorator with options returns. */
const APPLICATION: Member = {
  name: '',
  access: 'call',
  parameters: [{ name: 'cls', spec: ANYTHING, passing: 'position', origin: 'guessed' }],
};

const isWritten = (value: Recipe): boolean => referencesOf(value).some(({ source }) => source !== undefined);

/**
 * Only the head's calls count: a class that was edited or removed with the change may be one that no user has any
 * more. Those that the change added come first, as they are about it.
 */
export function withWrittenCalls({ written: _own, ...merged }: Signature, base: Signature, head: Signature): Signature {
  if (!head.written) return merged;
  const definitions = new Definitions(merged.definitions, 'python');
  const known = new Set(base.written?.map((call) => JSON.stringify(call)));
  const isOld = (call: Input): boolean => known.has(JSON.stringify(call));
  // A new test may go beyond the type that the base declares.
  const keepsToBase = (call: Input, parameters: readonly Parameter[]): boolean =>
    bind(parameters, call)?.every(
      ({ parameter: { origin, spec }, value }) =>
        origin !== 'declared' || definitions.isOpen(spec) || !isWritten(value) || isOld(call),
    ) === true;
  const calls = head.written
    .filter((call) => merged.forms.some(({ parameters }) => keepsToBase(call, parameters)))
    .sort((one, other) => Number(isOld(one)) - Number(isOld(other)))
    .slice(0, MAX_CALLS);
  if (calls.length === 0) return merged;

  const forms = merged.forms.map((form) => widened(definitions, form, calls));
  const signature = { ...merged, forms, examples: [...calls, ...merged.examples] };
  const steps = calls.flatMap(({ onResult = [] }) => onResult);
  if (steps.length === 0) return signature;
  const { resultMembers = [] } = merged;
  const members = resultMembers.some(({ name }) => name === '') ? resultMembers : [APPLICATION, ...resultMembers];
  const applied = members.map((member) => (member.name === '' ? widened(definitions, member, steps) : member));
  return { ...signature, resultMembers: applied };
}

function widened<Callee extends Pick<Member, 'parameters'>>(
  definitions: Definitions,
  callee: Callee,
  calls: readonly Call[],
): Callee {
  const given = calls.flatMap((call) => bind(callee.parameters, call) ?? []);
  const parameters = callee.parameters.map((parameter): Parameter => {
    const { spec, origin } = parameter;
    const values = given.filter((argument) => argument.parameter === parameter).map(({ value }) => value);
    if (origin === 'guessed' && isUnknown(spec) && values.some((value) => value !== null))
      return { ...parameter, spec: like(values), origin: 'shown' };
    const others = values.filter(
      (value) => isWritten(value) || (origin !== 'declared' && !admits(definitions, spec, value)),
    );
    if (others.length === 0) return parameter;
    const isBlind = isUnknown(spec) && origin !== 'declared';
    return { ...parameter, spec: isBlind ? like(others) : { kind: 'one_of', options: [like(others), spec] } };
  });
  return { ...callee, parameters };
}

/** Values of the kinds shown. An instance of a written class may be made with other arguments of the kinds shown. */
function like(given: readonly Recipe[]): Spec {
  const values = distinct(given);
  const instances = values.filter((value) => is('instance', value)).filter(({ maker }) => maker.source !== undefined);
  const plain: Spec = { kind: 'anything', examples: values.filter((value) => !instances.some((it) => it === value)) };
  if (instances.length === 0) return plain;
  const formOf = ({ maker, args, kwargs = [] }: InstanceRecipe): string =>
    JSON.stringify([maker.module, maker.name, args.length, kwargs.map(([name]) => name)]);
  const makers = distinct(instances, formOf).map((first) =>
    makerLike(
      first,
      instances.filter((other) => formOf(other) === formOf(first)),
    ),
  );
  const made: Spec = { kind: 'instances', makers, members: [], examples: instances };
  return isUnknown(plain) ? made : { kind: 'one_of', options: [made, plain] };
}

function makerLike({ maker, args, kwargs = [] }: InstanceRecipe, all: readonly InstanceRecipe[]): Maker {
  const shown = (name: string, passing: Parameter['passing'], pick: (call: Call) => Recipe | undefined): Parameter => ({
    ...{ name, passing, origin: 'shown' },
    spec: like(all.map((call) => pick(call) ?? null)),
  });
  const parameters = [
    ...args.map((_, index) => shown(`arg${index + 1}`, 'position', (call) => call.args[index])),
    ...kwargs.map(([name], index) => shown(name, 'name', (call) => call.kwargs?.[index]?.[1])),
  ];
  return { maker, parameters };
}
