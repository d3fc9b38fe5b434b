/** Tells the loader which handler a line registers, so that a route is found whatever wraps or mounts it. */
import type { CallExpression, Node } from '@babel/types';
import { dottedName, isFunction, unwrap } from './syntax.js';
import type { Place, Walker } from './walker.js';

const VERB = /^(get|post|put|patch|delete|all|options|head|route)$/;
const ROUTER = /app|rout|server|api|fastify|instance/i;

function mayRegister(receiver: Node, verb: string, args: readonly Node[]): boolean {
  const [first] = args;
  if (verb === 'route') return args.length === 1 && first?.type === 'ObjectExpression';
  if (isPathChain(receiver)) return true;
  if (args.length < 2 || !first) return false;
  const path = first.type === 'TemplateLiteral' ? '/' : first.type === 'StringLiteral' ? first.value : undefined;
  return path === undefined
    ? ROUTER.test(dottedName(receiver) ?? 'router') || isFunction(args.at(-1) ?? first)
    : /^([/*:]|$)/.test(path);
}

function isPathChain(node: Node): boolean {
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return false;
  return dottedName(node.callee.property) === 'route' || isPathChain(node.callee.object);
}

/** False where the call is no registration, and its children are still to be visited. */
export function markRegistration(walker: Walker, { callee, arguments: args }: CallExpression, place: Place): boolean {
  const given = args.at(-1);
  if (!given || callee.type !== 'MemberExpression' || callee.computed) return false;
  const verb = dottedName(callee.property) ?? '';
  const receiver = unwrap(callee.object);
  if (!VERB.test(verb) || !mayRegister(receiver, verb, args)) return false;
  for (const child of [callee, ...args.slice(0, -1)]) walker.visit(child, place);
  const last = given.type === 'SpreadElement' ? given.argument : given;
  const site = `${callee.property.loc?.start.line},"${verb === 'route' ? '' : verb.toUpperCase()}"`;
  walker.editor.wrap(last, `__csModule.registers(${site},`, ')', () => walker.visit(last, place));
  return true;
}
