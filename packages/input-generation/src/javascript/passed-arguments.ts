/** What the repository's own code passes to a function or a class, as recipes that give the very same things. */
import { posix } from 'node:path';
import type { Call, Recipe, Reference } from '../recipe.js';
import { ts, type TS } from './compiler.js';
import { onceEach } from './memo.js';
import type { Sources } from './project/sources.js';
import { exportsOf, importOf } from './syntax/modules.js';
import { accessedKey, bindingName, descendants, isAccess, keyText, returnedBy, unwrap } from './syntax/nodes.js';
import { valueDeclarationOf } from './syntax/scope.js';
import { valueOf } from './syntax/values.js';
import { TEST_PATH } from './untyped/call-sites.js';
import { literalRecipe, OPAQUE } from './untyped/literals.js';

const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs'];
const NOT_SOURCE = ['**/node_modules', '**/dist', '**/*.d.ts'];
const MAX_FILES = 5000;
const MAX_DEPTH = 6;

const scriptsOf = onceEach((sources: Sources) =>
  ts.sys
    .readDirectory(sources.root, EXTENSIONS, NOT_SOURCE)
    .filter((path) => !TEST_PATH.test(path.slice(sources.root.length)))
    .sort()
    .slice(0, MAX_FILES)
    .map((path) => ({ path, text: ts.sys.readFile(path) ?? '' })),
);

/** Tests are left out, since they pass doubles. A part that only running the code would tell is a hole. */
export function callsOf(sources: Sources, { module, name }: Reference): Call[] {
  const home = sources.absolute(module);
  const ownName = name.split('.').at(-1) ?? name;
  const isCallee = (value: TS.Node | undefined) =>
    value?.getSourceFile().fileName === home && (bindingName(value) ?? 'default') === ownName;
  return scriptsOf(sources)
    .filter(({ text }) => text.includes(ownName === 'default' ? `/${posix.parse(module).name}` : ownName))
    .flatMap(({ path }) => sources.file(path) ?? [])
    .flatMap((file) => descendants(file, ts.isCallOrNewExpression))
    .filter(({ expression }) => isCallee(valueOf(sources, expression)))
    .map((call) => ({ args: argumentsOf(sources, call, MAX_DEPTH) }));
}

function argumentsOf(sources: Sources, call: TS.CallExpression | TS.NewExpression, depth: number): Recipe[] {
  const given: readonly TS.Node[] = call.arguments ?? [];
  return given.some(ts.isSpreadElement) ? [OPAQUE] : given.map((argument) => recipeOf(sources, argument, depth));
}

function recipeOf(sources: Sources, expression: TS.Node, depth: number): Recipe {
  if (depth === 0) return OPAQUE;
  const node = unwrap(expression);
  const inner = (part: TS.Node) => recipeOf(sources, part, depth - 1);
  if (ts.isIdentifier(node) || isAccess(node)) {
    const to = referenceTo(sources, node);
    const made = to ? undefined : constantBehind(node);
    return to ? { $: 'reference', to } : made ? inner(made) : OPAQUE;
  }
  if (ts.isArrayLiteralExpression(node)) return node.elements.map(inner);
  if (ts.isObjectLiteralExpression(node)) return objectRecipe(node, inner);
  if (ts.isArrowFunction(node)) {
    // As `() => new Date()`: an answer is built afresh on each call.
    const isPlain = node.parameters.length === 0 && !ts.isBlock(node.body) && !node.modifiers;
    const answers = returnedBy(node).map((returned) => ({ returns: inner(returned) }));
    return isPlain ? { $: 'callback', name: node.getText(), role: 'read', answers } : OPAQUE;
  }
  if (!ts.isCallOrNewExpression(node) || importOf(node)) {
    const to = referenceTo(sources, node);
    return to ? { $: 'reference', to } : ts.isFunctionLike(node) ? OPAQUE : literalRecipe(sources, node);
  }
  const maker = referenceTo(sources, node.expression);
  const factory = ts.isCallExpression(node);
  const args = argumentsOf(sources, node, depth - 1);
  return maker ? { $: 'instance', maker, ...(factory && { factory }), args, steps: [] } : OPAQUE;
}

function objectRecipe({ properties }: TS.ObjectLiteralExpression, inner: (part: TS.Node) => Recipe): Recipe {
  const entries: [string, Recipe][] = [];
  for (const property of properties) {
    const key = keyText(property.name);
    if (key === undefined) return OPAQUE;
    const value = ts.isShorthandPropertyAssignment(property) ? property.name : property;
    entries.push([key, inner(ts.isPropertyAssignment(value) ? value.initializer : value)]);
  }
  return { $: 'object', entries };
}

function constantBehind(node: TS.Node): TS.Node | undefined {
  const declaration = ts.isIdentifier(node) ? valueDeclarationOf(node.text, node) : undefined;
  const isConstant =
    declaration && ts.isVariableDeclaration(declaration) && declaration.parent.flags & ts.NodeFlags.Const;
  return isConstant ? declaration.initializer : undefined;
}

/**
 * An import, a global or an export, or a member of one. A constant that the caller keeps to itself is made anew instead,
 * since loading the caller's file may start the whole application.
 */
function referenceTo(sources: Sources, expression: TS.Node, hops = MAX_DEPTH): Reference | undefined {
  const node = unwrap(expression);
  const file = node.getSourceFile();
  const memberOf = (owner: TS.Node, key: string | undefined) => {
    const to = key === undefined || hops === 0 ? undefined : referenceTo(sources, owner, hops - 1);
    return to && { ...to, name: to.name ? `${to.name}.${key}` : (key ?? '') };
  };
  const imported = importOf(node);
  if (imported) {
    const own = sources.implementation(imported.specifier, file);
    if (!own && imported.specifier.startsWith('.')) return undefined;
    return {
      module: own ? sources.relative(own) : imported.specifier,
      name: imported.name === '*' ? '' : imported.name,
    };
  }
  if (isAccess(node)) return memberOf(node.expression, accessedKey(node));
  if (ts.isBindingElement(node)) return memberOf(node.parent.parent, keyText(node.propertyName ?? node.name));
  if (ts.isVariableDeclaration(node)) return node.initializer && referenceTo(sources, node.initializer, hops);
  if (!ts.isIdentifier(node) || hops === 0) return undefined;
  const declaration = valueDeclarationOf(node.text, node);
  if (!declaration)
    return node.text in globalThis && node.text !== 'undefined' ? { module: '', name: node.text } : undefined;
  const isShared = exportsOf(file).named.has(node.text) || !ts.isVariableDeclaration(declaration);
  const isOwn = isShared && !ts.findAncestor(declaration.parent, ts.isFunctionLike);
  return (
    referenceTo(sources, declaration, hops - 1) ??
    (isOwn ? { module: sources.relative(file), name: node.text } : undefined)
  );
}
