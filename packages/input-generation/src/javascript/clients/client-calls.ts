/** Finds the calls on clients that a module keeps and that would need the network. */
import type { Reference } from '../../recipe.js';
import { ts, type TS } from '../compiler.js';
import type { Sources } from '../project/sources.js';
import { importOf } from '../syntax/modules.js';
import {
  accessedKey,
  dottedName,
  isAccess,
  isAssignment,
  isFunction,
  isTransparent,
  returnedBy,
  unwrap,
  walk,
} from '../syntax/nodes.js';
import { valueDeclarationOf } from '../syntax/scope.js';
import { valueOf } from '../syntax/values.js';
import { SERVED, SERVICE } from './packages.js';

export interface ClientCall {
  /** The variable that holds the client. */
  readonly client: Reference;
  readonly package: string;
  /** From the client to the last call, as in `db.collection('users').findOne(filter)`. */
  readonly chain: readonly { readonly name: string; readonly isCall: boolean }[];
  readonly call: TS.CallExpression;
}

/** What such a package makes besides clients. */
const NO_CLIENT = /(?:Schema|ObjectId|Command|Error|Decimal\d*)$/;
const LISTENS = /^(?:on|once|off|then|catch|finally)$/;
const MAX_HOPS = 6;

function rootOf(expression: TS.Node): TS.Node {
  const node = unwrap(expression);
  const isLink = isAccess(node) || ts.isNewExpression(node) || ts.isAwaitExpression(node);
  return isLink || (ts.isCallExpression(node) && !importOf(node)) ? rootOf(node.expression) : node;
}

/** The installed package that a name comes from. */
function packageOf(sources: Sources, root: TS.Node): string | undefined {
  const declared = ts.isIdentifier(root) ? valueDeclarationOf(root.text, root) : root;
  const variable = declared && ts.isBindingElement(declared) ? ts.walkUpBindingElementsAndPatterns(declared) : declared;
  const required = variable && ts.isVariableDeclaration(variable) && variable.initializer;
  const specifier = variable && importOf(required ? unwrap(required) : variable)?.specifier;
  return specifier && !sources.implementation(specifier, root.getSourceFile()) ? specifier : undefined;
}

/** The package of the client that the expression makes, or is a part of. */
function makerOf(sources: Sources, expression: TS.Node | undefined, hops = MAX_HOPS): string | undefined {
  if (!expression || hops === 0) return undefined;
  const node = unwrap(expression);
  const first = (...parts: (TS.Node | undefined)[]): string | undefined =>
    parts.map((part) => makerOf(sources, part, hops - 1)).find(Boolean);
  if (ts.isBinaryExpression(node)) return first(node.right, node.left);
  if (ts.isConditionalExpression(node)) return first(node.whenTrue, node.whenFalse);
  if (ts.isAwaitExpression(node)) return first(node.expression);
  if (isFunction(node)) return first(...returnedBy(node));
  if (ts.isIdentifier(node)) return first(valueOf(sources, node));
  if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) return undefined;
  const [root, name] = [rootOf(node), dottedName(node.expression) ?? ''];
  const from = packageOf(sources, root);
  if (from === undefined) return first(valueOf(sources, root));
  const isNamedSo =
    ts.isNewExpression(node) && name.endsWith('Client') && !SERVED.test(from) && !/^[.@]\/|^\.\./.test(from);
  return isNamedSo || (SERVICE.test(from) && !NO_CLIENT.test(name) && !importOf(node)) ? from : undefined;
}

/** The name by which its module holds the value. */
function holderOf(sources: Sources, value: TS.Node): Reference | undefined {
  let { parent } = value;
  while (isTransparent(parent)) ({ parent } = parent);
  const file = value.getSourceFile();
  if (!sources.isOwn(file) || ts.findAncestor(parent, ts.isFunctionLike)) return undefined;
  const assigned = isAssignment(parent)
    ? dottedName(parent.left)
    : ts.isExportAssignment(parent)
      ? 'default'
      : undefined;
  const name = ts.isVariableDeclaration(parent) && ts.isIdentifier(parent.name) ? parent.name.text : assigned;
  return name === undefined ? undefined : { module: sources.relative(file), name };
}

/** Nothing unless the call is on a member of a name, or of what such a call gives. */
function chainOf(call: TS.CallExpression): { root: TS.Identifier; chain: ClientCall['chain'] } | undefined {
  const chain: ClientCall['chain'][number][] = [];
  let node: TS.Node = call;
  while (!ts.isIdentifier(node)) {
    const access: TS.Node = ts.isCallExpression(node) ? unwrap(node.expression) : node;
    const name = isAccess(access) ? accessedKey(access) : undefined;
    if (name === undefined || !isAccess(access) || LISTENS.test(name)) return undefined;
    chain.unshift({ name, isCall: access !== node });
    node = unwrap(access.expression);
  }
  return { root: node, chain };
}

export function clientCallsIn(sources: Sources, code: readonly TS.Node[]): ClientCall[] {
  const calls: ClientCall[] = [];
  const inner = new Set<TS.Node>();
  const makers = new Map<TS.Node, string | undefined>();
  const visit = (call: TS.Node): boolean => {
    const found =
      ts.isCallExpression(call) && !inner.has(call) && ts.findAncestor(call, ts.isFunctionLike) && chainOf(call);
    const value = found ? valueOf(sources, found.root) : undefined;
    if (!found || !value || isFunction(value)) return true;
    if (!makers.has(value)) makers.set(value, makerOf(sources, value));
    const from = makers.get(value);
    const client = from === undefined ? undefined : holderOf(sources, value);
    if (!client || from === undefined) return true;
    calls.push({ client, package: from, chain: found.chain, call });
    for (let link: TS.Node = call; isAccess(link) || ts.isCallExpression(link); link = unwrap(link.expression))
      inner.add(link);
    return true;
  };
  for (const root of code) walk(root, visit);
  return calls;
}

export const isService = ({ package: name }: ClientCall): boolean => SERVICE.test(name);
