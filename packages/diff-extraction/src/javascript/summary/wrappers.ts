import type { Function as FunctionNode, Node } from '@babel/types';
import { calleeName, dottedPath, isFunction, splitMembers, unwrap } from './nodes.js';

const KNOWN_WRAPPER = /memo|cache|once$|debounce|throttle|curry|wrap|promisify|forwardRef|deprecate|(^|\.)with[A-Z]/i;
/** Calls that take a function and give something else. */
const NO_WRAPPER =
  /\.(map|flatMap|filter|reduce|reduceRight|find|some|every|sort|toSorted|from|replace|replaceAll|then|catch|on|listen|groupBy|mapValues|lazy|custom|preprocess)$|(^|\.)(set(Interval|Timeout|Immediate)|createServer|computed|atom|derived)$/;

/** The body of an IIFE, or of the factory in a UMD or AMD call: a module's scope in all but syntax. */
export function moduleBodyOf(call: Node): { statements: Node[]; isFactory: boolean } | undefined {
  if (call.type !== 'CallExpression') return undefined;
  const { root, names } = splitMembers(call.callee);
  const callee = isFunction(root) && /^(call|apply|)$/.test(names.join('.')) ? root : undefined;
  if (!callee && calleeName(call) !== 'define') return undefined;
  const factory = call.arguments.map(unwrap).findLast(isFunction);
  const wrapper = factory ?? callee;
  if (!wrapper || wrapper.async || wrapper.generator || wrapper.body.type !== 'BlockStatement') return undefined;
  return { statements: wrapper.body.body, isFactory: factory !== undefined };
}

/**
 * Whether a call gives a function: `surely` for a known wrapper or a local factory, and `maybe` for any other call
 * that is given a function.
 */
export function givesFunction(
  call: Node,
  bindings: ReadonlyMap<string, Node | undefined>,
): 'surely' | 'maybe' | undefined {
  if (call.type !== 'CallExpression') return undefined;
  const name = calleeName(call.callee.type === 'CallExpression' ? call.callee : call);
  const local = bindings.get(name);
  if (isFunction(local) && returnsFunction(local)) return 'surely';
  if (name === '' || NO_WRAPPER.test(name)) return undefined;
  const takesFunction = call.arguments
    .map(unwrap)
    .some(
      (each) => isFunction(each) || bindings.get(dottedPath(each)?.join('.') ?? '') || givesFunction(each, bindings),
    );
  if (!takesFunction) return undefined;
  return KNOWN_WRAPPER.test(name) ? 'surely' : 'maybe';
}

function returnsFunction({ body, async, generator }: FunctionNode): boolean {
  if (async || generator) return false;
  if (body.type !== 'BlockStatement') return isFunction(unwrap(body));
  const result = body.body.findLast((statement) => statement.type === 'ReturnStatement')?.argument;
  if (!result) return false;
  const name = dottedPath(result)?.join('.');
  return (
    isFunction(unwrap(result)) ||
    body.body.some((each) => each.type === 'FunctionDeclaration' && each.id?.name === name)
  );
}
