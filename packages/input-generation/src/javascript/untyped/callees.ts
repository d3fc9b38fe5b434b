import { ts, type TS } from '../compiler.js';
import type { Sources } from '../project/sources.js';
import { isClass } from '../syntax/members.js';
import { isFunction, returnedBy, type FunctionNode } from '../syntax/nodes.js';
import { constructorOf, functionOf, valueOf } from '../syntax/values.js';

/** The function whose parameters receive the arguments where an expression is called or constructed. */
export function calleeOf(sources: Sources, expression: TS.Node): FunctionNode | undefined {
  const value = valueOf(sources, expression);
  const factory = value && ts.isCallExpression(value) ? valueOf(sources, value.expression) : undefined;
  if (isClass(value)) return constructorOf(sources, value);
  const made = isFunction(factory) ? valueOf(sources, returnedBy(factory).at(-1)) : undefined;
  // A wrapper with one parameter or a rest mostly passes it on to the function that it was given.
  const namesParameters = isFunction(made) && made.parameters.length > 1 && !made.parameters.at(-1)?.dotDotDotToken;
  return namesParameters ? made : functionOf(sources, value);
}
