import type { Recipe } from '../../recipe.js';
import type { Parameter } from '../../spec.js';
import { ts, type TS } from '../compiler.js';
import type { Reading } from '../reading.js';
import { withoutUndefined } from '../specs.js';
import { isFunction, isScript, keyText, passedParameters, walk, type FunctionNode } from '../syntax/nodes.js';
import { isReference } from '../syntax/scope.js';
import { isCount } from './counts.js';
import { isThis } from './fields.js';
import { kindOf } from './guessed-spec.js';
import { isList, isTagged, literalRecipe } from './literals.js';
import { Observer } from './observer.js';
import { withResponse } from './responses.js';
import { shownSpec, showsKind } from './shown-spec.js';
import { Usage } from './usage.js';

/** A function's parameters as its callers, its defaults and its body show them. */
export function inferParameters(reading: Reading, node: FunctionNode): Parameter[] {
  const calls = reading.callSites.argumentsOf(node);
  const declarations = passedParameters(node);
  const written = declarations.map((declaration, index): Parameter => {
    const name = keyText(declaration.name) ?? `arg${index}`;
    const usage = new Usage();
    new Observer(reading.sources).binding(declaration, usage);
    if (declaration.dotDotDotToken)
      return inferred(
        reading,
        name,
        calls.flatMap((call) => call.slice(index)),
        usage.elements(),
        'rest',
      );

    if (getsCounts(reading, node, index)) {
      usage.whole = true;
      usage.needs.add('number');
    }
    const passed = calls.flatMap((call) => call.slice(index, index + 1));
    const fallback = declaration.initializer && literalRecipe(reading.sources, declaration.initializer);
    const parameter = inferred(
      reading,
      name,
      fallback === undefined ? passed : [...passed, fallback],
      usage,
      'position',
    );
    const optional =
      fallback !== undefined || passed.length < calls.length || (usage.optional && hasFallback(usage, index));
    return optional ? { ...parameter, spec: withoutUndefined(parameter.spec), optional } : parameter;
  });
  const parameters = withResponse(written);

  const usage = ownUsage(reading, node, (each) => isReference(each) && each.text === 'arguments');
  if (!usage || parameters.at(-1)?.passing === 'rest') return parameters;
  const extra = calls.flatMap((call) => call.slice(declarations.length));
  return declarations.length > 0 && !usage.element
    ? parameters
    : [...parameters, inferred(reading, 'args', extra, usage.elements(), 'rest')];
}

/** The object that a script's free-standing function is written to be called on, if it looks into one. */
export function inferThis(reading: Reading, node: FunctionNode): Parameter | undefined {
  const standsFree =
    ts.isFunctionDeclaration(node) || (ts.isFunctionExpression(node) && ts.isVariableDeclaration(node.parent));
  if (!standsFree || !isScript(node)) return undefined;
  const usage = ownUsage(reading, node, isThis);
  return usage?.properties.size ? inferred(reading, 'this', [], usage, 'position') : undefined;
}

/** A few whole literals say little, but a length or an index does. */
function getsCounts({ callSites }: Reading, node: FunctionNode, index: number): boolean {
  const passed = callSites.callsOf(node).flatMap((call) => call.arguments?.[index] ?? []);
  return passed.every((argument) => isCount(argument)) && passed.some((argument) => !ts.isNumericLiteral(argument));
}

/** A first parameter that is checked for null is mostly being validated, not defaulted. */
function hasFallback(usage: Usage, index: number): boolean {
  return index > 0 || usage.values.some(kindOf);
}

function inferred(
  reading: Reading,
  name: string,
  examples: readonly Recipe[],
  usage: Usage,
  passing: Parameter['passing'],
): Parameter {
  // An empty list or object shows its kind, but what goes in it is still a guess.
  const isEmpty = (example: Recipe) =>
    isList(example) ? example.length === 0 : isTagged(example, 'object') && example.entries.length === 0;
  const origin = examples.some((example) => showsKind(example) && !isEmpty(example)) ? 'shown' : 'guessed';
  return { name, spec: shownSpec(reading, examples, usage, name), passing, origin };
}

/** What a function does with its own `this` or `arguments`. */
function ownUsage({ sources }: Reading, node: FunctionNode, matches: (node: TS.Node) => boolean): Usage | undefined {
  let usage: Usage | undefined;
  const observer = new Observer(sources);
  walk(node, (each) => {
    if (matches(each)) observer.expression(each, (usage ??= new Usage()));
    return each === node || !isFunction(each) || ts.isArrowFunction(each);
  });
  return usage;
}
