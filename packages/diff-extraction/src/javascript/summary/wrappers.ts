import type { Function as FunctionNode, Node } from '@babel/types';
import { calleeName, dottedPath, isFunction, keyName, splitMembers, unwrap } from './nodes.js';
import { functionsIn } from './scopes.js';

const KNOWN_WRAPPER = /memo|cache|once$|debounce|throttle|curry|wrap|promisify|forwardRef|deprecate|(^|\.)with[A-Z]/i;
/** Calls that take a function and give something else. */
const NO_WRAPPER =
  /\.(map|flatMap|filter|reduce|reduceRight|find|some|every|sort|toSorted|from|replace|replaceAll|then|catch|on|listen|groupBy|mapValues|lazy|custom|preprocess)$|(^|\.)(set(Interval|Timeout|Immediate)|createServer|computed|atom|derived)$/;

interface ModuleBody {
  readonly statements: readonly Node[];
  /** Whether what it returns is the module's export. */
  readonly isFactory: boolean;
  /** False where it only computes a value. */
  readonly holdsFunctions: boolean;
}

/** The body of an IIFE, or of the factory in a UMD or AMD call: a module's scope in all but syntax. */
export function moduleBodyOf(call: Node): ModuleBody | undefined {
  if (call.type !== 'CallExpression') return undefined;
  const { root, names } = splitMembers(call.callee);
  const callee = isFunction(root) && /^(call|apply|)$/.test(names.join('.')) ? root : undefined;
  if (!callee && calleeName(call) !== 'define') return undefined;
  const factory = call.arguments.map(unwrap).findLast(isFunction);
  const wrapper = factory ?? callee;
  if (!wrapper || wrapper.async || wrapper.generator || wrapper.body.type !== 'BlockStatement') return undefined;
  const statements = wrapper.body.body;
  return { statements, isFactory: factory !== undefined, holdsFunctions: holdsFunctions(statements) };
}

function resultOf(statements: readonly Node[]): Node | undefined {
  const result = statements.findLast((statement) => statement.type === 'ReturnStatement')?.argument;
  return result ? unwrap(result) : undefined;
}

function holdsFunctions(statements: readonly Node[]): boolean {
  const result = resultOf(statements);
  if (!result) return functionsIn(statements).size > 0;
  return result.type === 'ObjectExpression' || endsInFunction(statements);
}

function endsInFunction(statements: readonly Node[]): boolean {
  const result = resultOf(statements);
  return isFunction(result) || (result?.type === 'Identifier' && functionsIn(statements).has(result.name));
}

/**
 * Whether an expression gives a function: `surely` for `bind`, a known wrapper, a local factory or a choice of
 * functions, and `maybe` for any other call that is given a function.
 */
export function givesFunction(
  call: Node,
  bindings: ReadonlyMap<string, Node | undefined>,
): 'surely' | 'maybe' | undefined {
  const isOne = (node: Node): boolean =>
    isFunction(node) || !!bindings.get(dottedPath(node)?.join('.') ?? '') || givesFunction(node, bindings) === 'surely';
  if (call.type === 'ConditionalExpression' || call.type === 'LogicalExpression') {
    const choices = call.type === 'LogicalExpression' ? [call.left, call.right] : [call.consequent, call.alternate];
    return choices.map(unwrap).some(isOne) ? 'surely' : undefined;
  }
  if (call.type !== 'CallExpression') return undefined;
  const bound =
    call.callee.type === 'MemberExpression' && keyName(call.callee.property, call.callee.computed) === 'bind';
  if (bound && 'object' in call.callee && isOne(unwrap(call.callee.object))) return 'surely';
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

/** Whether the function that a call gives needs `new`, as that of `defineClass(...)` does. */
export function givesClass(call: Node): boolean {
  return call.type === 'CallExpression' && /([cC]onstructor|Class)$/.test(calleeName(call));
}

function returnsFunction({ body, async, generator }: FunctionNode): boolean {
  if (async || generator) return false;
  return body.type === 'BlockStatement' ? endsInFunction(body.body) : isFunction(unwrap(body));
}
