import { admits, formOf } from '../../model/admits.js';
import type { Definitions } from '../../model/definitions.js';
import type { Input } from '../../recipe.js';
import type { Parameter, Signature } from '../../spec.js';
import { distinct } from '../memo.js';
import type { Reading } from '../reading.js';
import { withExamples } from '../specs.js';
import { passedParameters, type FunctionNode } from '../syntax/nodes.js';
import { isComplete, literalRecipe } from './literals.js';

const MAX_EXAMPLE_CALLS = 40;

/** The whole calls that are spelled out and suit a form. Tests pass wrong types on purpose, and those are left out. */
export function exampleCalls({ target, callSites }: Reading, signature: Signature, definitions: Definitions): Input[] {
  const seen = target.implementation ? callSites.argumentsOf(target.implementation) : [];
  const calls = distinct(seen.filter(isComplete)).map((args) => ({ args }));
  return calls.filter((call) => formOf(definitions, signature, call)).slice(0, MAX_EXAMPLE_CALLS);
}

/** Adds to declared parameters their defaults and the values that callers pass, where those are of the type. */
export function withSeenValues(
  reading: Reading,
  implementation: FunctionNode | undefined,
  parameters: readonly Parameter[],
  definitions: Definitions,
): Parameter[] {
  return parameters.map((parameter, index) => {
    if (parameter.origin !== 'declared' || !implementation) return parameter;
    const fallback = passedParameters(implementation)[index]?.initializer;
    const passed = reading.callSites
      .argumentsOf(implementation)
      .flatMap((args) => args.slice(index, parameter.passing === 'rest' ? undefined : index + 1));
    const seen = fallback ? [literalRecipe(reading.sources, fallback), ...passed] : passed;
    return {
      ...parameter,
      spec: withExamples(
        parameter.spec,
        seen.filter((value) => isComplete(value) && admits(definitions, parameter.spec, value)),
      ),
    };
  });
}
