import { ts, type TS } from '../compiler.js';
import { memo, onceEach } from '../memo.js';
import { descendants, isFunction, walk } from './nodes.js';

function isScope(node: TS.Node): boolean {
  return (
    ts.isSourceFile(node) ||
    ts.isBlock(node) ||
    ts.isModuleBlock(node) ||
    ts.isCaseBlock(node) ||
    ts.isCatchClause(node) ||
    ts.isIterationStatement(node, false) ||
    ts.isFunctionLike(node)
  );
}

function scopeOf(declaration: TS.Node): TS.Node | undefined {
  if (ts.isFunctionExpression(declaration)) return declaration;
  const holder = ts.isBindingElement(declaration) ? ts.walkUpBindingElementsAndPatterns(declaration) : declaration;
  const hoisted = ts.isVariableDeclarationList(holder.parent) && !(holder.parent.flags & ts.NodeFlags.BlockScoped);
  return ts.findAncestor(
    holder.parent,
    hoisted ? (node) => isFunction(node) || ts.isSourceFile(node) || ts.isModuleBlock(node) : isScope,
  );
}

const BINDINGS = new Set([
  ts.SyntaxKind.VariableDeclaration,
  ts.SyntaxKind.Parameter,
  ts.SyntaxKind.BindingElement,
  ts.SyntaxKind.FunctionDeclaration,
  ts.SyntaxKind.FunctionExpression,
  ts.SyntaxKind.ClassDeclaration,
  ts.SyntaxKind.EnumDeclaration,
  ts.SyntaxKind.ModuleDeclaration,
  ts.SyntaxKind.InterfaceDeclaration,
  ts.SyntaxKind.TypeAliasDeclaration,
  ts.SyntaxKind.ImportClause,
  ts.SyntaxKind.ImportSpecifier,
  ts.SyntaxKind.NamespaceImport,
  ts.SyntaxKind.ImportEqualsDeclaration,
]);

/** For each name in a file, its declarations and their scopes. It spares a type checker for questions of scope alone. */
const bindingsIn = onceEach((file: TS.SourceFile) => {
  const bindings = new Map<string, Map<TS.Node | undefined, TS.Node[]>>();
  walk(file, (node) => {
    const { name } = node as TS.NamedDeclaration;
    if (!BINDINGS.has(node.kind) || !name || !ts.isIdentifier(name)) return;
    const scopes = memo(bindings, name.text, () => new Map<TS.Node | undefined, TS.Node[]>());
    memo(scopes, scopeOf(node), (): TS.Node[] => []).push(node);
  });
  return bindings;
});

/** The declarations that a name stands for at a place: several for overloads and merged types. */
export function declarationsOf(name: string, place: TS.Node): readonly TS.Node[] {
  const scopes = bindingsIn(place.getSourceFile()).get(name);
  const scope = scopes && ts.findAncestor(place, (node) => scopes.has(node));
  return (scope && scopes.get(scope)) ?? [];
}

/** A name's declarations in any scope of a file, such as inside a UMD wrapper. */
export function declarationsAnywhere(name: string, file: TS.SourceFile): TS.Node[] {
  return [...(bindingsIn(file).get(name)?.values() ?? [])].flat();
}

export function isValueDeclaration(node: TS.Node): boolean {
  return !ts.isInterfaceDeclaration(node) && !ts.isTypeAliasDeclaration(node);
}

/** The declaration of the value that a name stands for. Docs declare one name many times: the latest so far counts. */
export function valueDeclarationOf(name: string, place: TS.Node): TS.Node | undefined {
  const all = declarationsOf(name, place).filter(isValueDeclaration);
  const variables = all.filter((node) => ts.isVariableDeclaration(node) && node.pos <= place.pos);
  return all.find((node) => ts.isParameter(node) || (isFunction(node) && node.body)) ?? variables.at(-1) ?? all[0];
}

/** Whether an identifier uses a binding, rather than naming a declaration or a property. */
export function isReference(node: TS.Node): node is TS.Identifier {
  if (!ts.isIdentifier(node)) return false;
  const parent = node.parent as TS.Node & { name?: TS.Node; propertyName?: TS.Node; right?: TS.Node };
  if (ts.isQualifiedName(parent)) return parent.left === node;
  return ts.isShorthandPropertyAssignment(parent) || (parent.name !== node && parent.propertyName !== node);
}

const referencesIn = onceEach((scope: TS.Node) => descendants(scope, isReference));

/** The uses of the binding that `name` declares or refers to. */
export function usesOf(name: TS.Identifier): TS.Identifier[] {
  const [declaration] = declarationsOf(name.text, name);
  const scope = declaration && scopeOf(declaration);
  if (!scope) return [];
  return referencesIn(scope).filter(
    (use) => use.text === name.text && declarationsOf(use.text, use)[0] === declaration,
  );
}
