import type { SignatureRequest } from '../../spec.js';
import { ts, type TS } from '../compiler.js';
import type { Sources } from '../project/sources.js';
import { instanceMembers, staticMembers } from './members.js';
import { exportsOf } from './modules.js';
import { bindingName, descendants, isFunction, keyText, type FunctionNode } from './nodes.js';
import { declarationsAnywhere, declarationsOf, isValueDeclaration, valueDeclarationOf } from './scope.js';
import { constructorOf, functionOf, memberValue, valueOf } from './values.js';

/** The syntax behind a request. */
export interface Target {
  readonly file: TS.SourceFile;
  /** What declares or assigns it. An accessor may have two. */
  readonly declarations: readonly TS.Node[];
  /** The code that runs. A class may have no constructor, and a wrapper may hide its function. */
  readonly implementation?: FunctionNode;
  /** The class or object that it is a member or the constructor of. */
  readonly owner?: TS.Node;
  /** The owner's name, or its own where it has no owner. */
  readonly path: readonly string[];
  readonly member?: string;
  readonly changedLines?: readonly number[];
  /** The names of the functions inside it that hold a change. */
  readonly changedInside?: ReadonlySet<string>;
}

export function findTarget(sources: Sources, request: SignatureRequest): Target | undefined {
  const file = sources.file(sources.absolute(request.file));
  if (!file) return undefined;
  const path = segmentsOf(request.name);
  if (request.kind === 'constructor' && path.length > 1 && path.at(-1) === 'constructor') path.pop();
  const member = request.kind === 'constructor' || path.length === 1 ? undefined : path.pop();
  const declaration = findPath(sources, file, path, request.line);
  const value = valueOf(sources, declaration);

  // A class that a call makes has no syntax of its own, only a declared type.
  if (request.kind === 'constructor' && !(value && ts.isCallExpression(value))) {
    return value && { file, path, declarations: [value], owner: value, implementation: constructorOf(sources, value) };
  }
  const declarations =
    member === undefined ? [declaration ?? []].flat() : value ? membersNamed(value, member, request) : [];
  const implementation = functionOf(sources, declarations.at(-1));
  if (declarations.length > 0) {
    const changedInside = implementation && namesAround(implementation, request.changedLines ?? []);
    const owner = member === undefined ? undefined : value;
    return {
      file,
      path,
      member,
      declarations,
      implementation,
      owner,
      changedInside,
      changedLines: request.changedLines,
    };
  }

  const [byLine] = descendants(file, isFunction).filter((node) => lineOf(node) === request.line);
  return byLine && { file, path, member, declarations: [byLine], implementation: byLine, owner: value };
}

/** Splits at dots, but not inside `[Symbol.iterator]`. */
function segmentsOf(name: string): string[] {
  return name.match(/\[[^\]]*\]|[^.[]+/g) ?? [name];
}

function lineOf(node: TS.Node): number {
  return node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;
}

function namesAround(outer: FunctionNode, lines: readonly number[]): Set<string> {
  const holdsOne = (node: TS.Node) => node !== outer && lines.some((line) => spans(node, line));
  const nameOf = (node: TS.Node) =>
    ts.isPropertyAssignment(node.parent) ? keyText(node.parent.name) : bindingName(node);
  return new Set(
    descendants(outer, isFunction)
      .filter(holdsOne)
      .flatMap((node) => nameOf(node) ?? []),
  );
}

function spans(node: TS.Node, line: number): boolean {
  return lineOf(node) <= line && line <= node.getSourceFile().getLineAndCharacterOfPosition(node.end).line + 1;
}

function findPath(sources: Sources, file: TS.SourceFile, [first = '', ...rest]: readonly string[], line: number) {
  const nested = declarationsAnywhere(first, file).filter(
    (node) => !ts.isParameter(node) && !ts.isFunctionExpression(node),
  );
  const { named } = exportsOf(file);
  const main = named.get('default');
  const exported = named.get(first) ?? (main && bindingName(main) === first ? main : []);
  const candidates = [...declarationsOf(first, file), exported, ...nested].flat().filter(isValueDeclaration);
  const found =
    candidates.find((node) => spans(node, line)) ?? candidates[0] ?? (first === 'exports' ? file : undefined);
  // An overload has no code of its own.
  const root =
    found && ts.isFunctionDeclaration(found) && !found.body ? valueDeclarationOf(first, found.parent) : found;
  return rest.reduce<TS.Node | undefined>((owner, key) => memberValue(sources, valueOf(sources, owner), key), root);
}

function membersNamed(owner: TS.Node, member: string, { kind, line }: SignatureRequest): TS.Node[] {
  const groups = [instanceMembers(owner), staticMembers(owner)];
  if (kind === 'static' || kind === 'function') groups.reverse();
  const named = groups.map((group) => group.filter(({ name }) => name === member)).filter((group) => group.length > 0);
  // A static accessor is of the same kind as an instance's.
  const found = (kind === 'accessor' && named.find((group) => group.some(({ node }) => spans(node, line)))) || named[0];
  return found?.map(({ node }) => node) ?? [];
}

/** The names under which a file exports a value. */
export function exportNamesOf(sources: Sources, file: TS.SourceFile, value: TS.Node | undefined): string[] {
  if (!value) return [];
  const { named, assigned } = exportsOf(file);
  const whole = assigned ? valueOf(sources, named.get('default')) : undefined;
  const entries = [...[...named].map(([name, node]) => ({ name, node })), ...(whole ? staticMembers(whole) : [])];
  return [...new Set(entries.filter(({ node }) => valueOf(sources, node) === value).map(({ name }) => name))];
}
