/**
 * Takes the routes, middleware and mounts of Express, Fastify and Hono out of a tree. Each route becomes a definition of
 * its own, so that editing it is no edit of the function or the module around it.
 */
import type { CallExpression, Node, Program } from '@babel/types';
import { groupBy } from '../../core/collections.js';
import type { Definition, Link, RoutingStep } from '../../core/summary.js';
import { entryOf, handlerIn } from '../summary/entry.js';
import { importedLink } from '../summary/imports.js';
import { boundNames, dottedPath, forEachChild, isFunction, positionOf, unwrap } from '../summary/nodes.js';
import { namesBoundIn } from '../summary/scopes.js';
import { define, type Found, type Source, spelt, usesIn } from './outside.js';
import { type RouterCall, Routers } from './routers.js';

interface Context {
  /** The top-level name that the code belongs to. */
  readonly holder: string;
  readonly locals: readonly string[];
  /** The outermost function around it. */
  readonly around?: Node;
}

type Lifted = RouterCall & Context;

/** Also gives the calls that ran as the module loaded, for what they hand over. */
export function liftRegistrations(program: Program, source: Source): Found & { readonly calls: readonly Node[] } {
  const routers = new Routers(program, source.text);
  const lifted: Lifted[] = [];
  const passed: RoutingStep[] = [];

  function visit(node: Node, outer: Context): void {
    const found = routers.read(node);
    const around = outer.around ?? (isFunction(node) ? node : undefined);
    const context = {
      holder: outer.holder || holderOf(node),
      around,
      locals: around ? [...outer.locals, ...namesBoundIn(node)] : [],
    };
    // The chain's earlier calls are read before this one is cut off it, and a handler registers nothing.
    if (found?.route) visit(found.call.callee, context);
    else forEachChild(node, (child) => visit(child, context));
    if (found) lifted.push({ ...found, ...context, call: { ...found.call } });
    else if (
      node.type === 'CallExpression' &&
      node.arguments.some((it) => it.type === 'Identifier' && it.name === 'app')
    )
      passed.push({ line: positionOf(node).line, text: '', uses: usesIn([node.callee]).uses, cause: '' });
    if (node.type === 'ExpressionStatement' && isLeftOver(node.expression)) become(node, { type: 'EmptyStatement' });
  }

  function isLeftOver(expression: Node): boolean {
    const node = unwrap(expression.type === 'AwaitExpression' ? expression.argument : expression);
    return lifted.some(({ call }) => call.start === node.start && call.end === node.end);
  }

  if (routers.mayHaveAny) visit(program, { holder: '', locals: [] });
  const taken = new Set(lifted.map(({ call }) => call.callee));
  if (taken.size > 0) cutOut(program, taken);
  // A plugin's routes are cut out of the call that registers it too.
  for (const { call } of lifted) for (const argument of call.arguments) cutOut(argument, taken);

  const named = withNames(lifted);
  const routes = named.filter(({ route }) => route).map((one) => defineRoute(one, source));
  const setUps = [
    ...groupBy(
      named.filter(({ route }) => !route),
      ({ name }) => name,
    ),
  ].map(([name, all]) =>
    define(
      {
        name,
        kind: 'constant',
        hidden: true,
        code: all.flatMap(({ call }) => call.arguments),
        shown: all.map(({ call }) => [call, call]),
        locals: all.flatMap(({ locals }) => locals),
      },
      source,
    ),
  );
  return {
    definitions: [...routes, ...setUps],
    routing: [...named.map(stepOf), ...(lifted.length > 0 ? passed : [])],
    calls: lifted.flatMap(({ call, around }) => (around ? [] : [call])),
  };
}

function holderOf(node: Node): string {
  if (node.type === 'ExportDefaultDeclaration') return boundNames(node)[0] ?? 'default';
  if (node.type === 'AssignmentExpression')
    return (dottedPath(node.left) ?? [])
      .join('.')
      .replace(/^module\.exports$/, 'default')
      .replace(/^(module\.)?exports\./, '');
  if (node.type === 'VariableDeclarator') return boundNames(node.id)[0] ?? '';
  return node.type === 'FunctionDeclaration' ? (boundNames(node)[0] ?? '') : '';
}

function become(node: Node, other: object): void {
  for (const key of Object.keys(node)) if (!/^(start|end|loc)$/.test(key)) Reflect.deleteProperty(node, key);
  Object.assign(node, other);
}

/** Each call gives way to the router that it was made on. */
function cutOut(node: Node, callees: ReadonlySet<Node>): void {
  while (node.type === 'CallExpression' && node.callee.type === 'MemberExpression' && callees.has(node.callee))
    become(node, { ...node.callee.object });
  forEachChild(node, (child) => cutOut(child, callees));
}

function withNames(lifted: readonly Lifted[]): (Lifted & { readonly name: string })[] {
  const counts = new Map<string, number>();
  return lifted.map((one) => {
    if (!one.route) return { ...one, name: `${one.owner || 'router'}.use` };
    const name = `${one.route.method} ${one.route.path}`;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return { ...one, name: count > 1 ? `${name} (${count})` : name };
  });
}

/** In a chain, where the call's own name stands. */
const nameNodeOf = ({ callee }: CallExpression): Node =>
  callee.type === 'MemberExpression' ? callee.property : callee;

function defineRoute({ name, call, locals, around, holder }: Lifted & { name: string }, source: Source): Definition {
  const isChained = call.callee.type === 'MemberExpression' && call.callee.object.type !== 'Identifier';
  const first = isChained ? nameNodeOf(call) : call;
  const route = define(
    { name, kind: 'function', exposedAs: 'route', code: call.arguments, shown: [[first, call]], locals },
    source,
  );
  if (!around || holder === '') return route;
  // What the function around it sets up may be any of the names that the handler takes from there.
  const { uses, types } = usesIn([around]);
  const at = entryOf(call.arguments.at(-1)) ?? positionOf(call);
  return {
    ...route,
    uses: [...route.uses, { path: holder.split('.'), ...at }],
    types: [...route.types, ...uses, ...types],
  };
}

function stepOf({ name, call, member, route, locals }: Lifted & { name: string }): RoutingStep {
  const line = positionOf(nameNodeOf(call)).line;
  if (!route)
    return { line, cause: name, text: `${member} ${spelt(call.arguments)}`, uses: usesIn(call.arguments, locals).uses };
  const handler = handlerIn(call.arguments.at(-1));
  const path = handler && dottedPath(handler);
  const named: Link | undefined = path
    ? locals.includes(path[0] ?? '')
      ? undefined
      : { path }
    : handler && importedLink(handler);
  return {
    line,
    cause: name,
    text: '',
    uses: [],
    route: { method: member === 'route' ? '' : route.method, handler: named },
  };
}
