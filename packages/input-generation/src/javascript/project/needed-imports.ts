import { isBuiltin } from 'node:module';
import { ts, type TS } from '../compiler.js';
import { memo } from '../memo.js';
import { exportsOf, importOf, specifiersIn, type Import } from '../syntax/modules.js';
import { isFunction, isScript, returnedBy, walk } from '../syntax/nodes.js';
import { declarationsOf, isReference } from '../syntax/scope.js';
import type { Sources } from './sources.js';

/** Past this many files, imports stay unresolved and what rests on them counts as guessed. */
const MAX_FILES = 600;

/** The parts of a body, an initial value or some markup that have a say in a type. Undefined for any other node. */
function partsDecidingType(node: TS.Node): readonly TS.Node[] | undefined {
  const { parent } = node;
  if (ts.isJsxElement(node) || ts.isJsxSelfClosingElement(node) || ts.isJsxFragment(node)) return [];
  if (ts.isVariableDeclaration(parent) || ts.isPropertyDeclaration(parent))
    return parent.initializer === node && parent.type && !isFunction(node) ? [] : undefined;
  if (!isFunction(parent) || parent.body !== node) return undefined;
  if (parent.type || ts.isConstructorDeclaration(parent)) return [];
  return ts.isBlock(node) && !parent.asteriskToken ? returnedBy(parent) : undefined;
}

/**
 * The imports on which the types of some declarations rest, found by following names. The compiler would load every
 * file that a module imports at any depth, which in an application is all of it.
 */
export class NeededImports {
  /** For each file, the specifiers to resolve. */
  readonly imports = new Map<string, Set<string>>();
  /** The type names that no file in reach declares. */
  readonly globals = new Set<string>();
  /** Whether a type comes from one of Node's own modules. */
  usesNode = false;
  readonly #sources: Sources;
  readonly #pending: Set<TS.Node>;

  constructor(sources: Sources, declarations: readonly TS.Node[]) {
    this.#sources = sources;
    this.#pending = new Set(declarations);
    for (const node of this.#pending) {
      if (ts.isSourceFile(node)) this.#needWhole(node);
      else walk(node, (each) => this.#visit(each));
    }
  }

  #visit(node: TS.Node): boolean {
    if (ts.isDecorator(node)) return false;
    const deciding = partsDecidingType(node);
    if (deciding && !isScript(node)) {
      for (const part of deciding) this.#pending.add(part);
      return false;
    }
    const imported = importOf(node);
    if (ts.isBindingElement(node) && !imported) this.#pending.add(ts.walkUpBindingElementsAndPatterns(node));
    if (imported) this.#needImport(node.getSourceFile(), imported);
    else if (ts.isExportSpecifier(node)) this.#needName((node.propertyName ?? node.name).text, node);
    else if (isReference(node)) this.#needName(node.text, node);
    return true;
  }

  #needName(name: string, place: TS.Node): void {
    const declarations = declarationsOf(name, place);
    const { parent } = place;
    if (declarations.length === 0 && (ts.isTypeNode(parent) || ts.isQualifiedName(parent))) this.globals.add(name);
    for (const declaration of declarations) {
      const imported = importOf(declaration);
      const member = ts.isQualifiedName(parent)
        ? parent.right
        : ts.isPropertyAccessExpression(parent)
          ? parent.name
          : undefined;
      if (imported)
        this.#needImport(
          place.getSourceFile(),
          imported.name === '*' && member ? { ...imported, name: member.text } : imported,
        );
      else
        this.#pending.add(
          ts.isBindingElement(declaration) ? ts.walkUpBindingElementsAndPatterns(declaration) : declaration,
        );
    }
  }

  #open(from: TS.SourceFile, specifier: string): TS.SourceFile | undefined {
    this.usesNode ||= isBuiltin(specifier);
    const resolved = this.#sources.resolve(specifier, from.fileName);
    if (!resolved || (resolved.isExternalLibraryImport && /\.[cm]?jsx?$/.test(resolved.resolvedFileName)))
      return undefined;
    if (this.imports.size >= MAX_FILES && !this.imports.has(resolved.resolvedFileName)) return undefined;
    memo(this.imports, from.fileName, () => new Set()).add(specifier);
    memo(this.imports, resolved.resolvedFileName, () => new Set());
    return this.#sources.file(resolved.resolvedFileName);
  }

  #needImport(from: TS.SourceFile, { specifier, name }: Import): void {
    const file = this.#open(from, specifier);
    if (!file) return;
    const { named, assigned } = exportsOf(file);
    const declaration = named.get(name);
    if (isScript(file) || assigned || name === '*') this.#pending.add(file);
    else if (declaration) for (const each of [declaration, ...declarationsOf(name, file)]) this.#pending.add(each);
    else {
      const route = this.#starRoute(file, name, new Set());
      if (route === undefined) this.#pending.add(file);
      else this.#needImport(file, { specifier: route, name });
    }
  }

  /** Which `export *` of a file provides a name. */
  #starRoute(file: TS.SourceFile, name: string, seen: Set<TS.SourceFile>): string | undefined {
    if (seen.has(file)) return undefined;
    seen.add(file);
    const routes = exportsOf(file).stars.flatMap((specifier) => {
      const path = this.#sources.resolve(specifier, file.fileName)?.resolvedFileName;
      const target = path === undefined ? undefined : this.#sources.file(path);
      return target ? [{ specifier, target }] : [];
    });
    const route =
      routes.find(({ target }) => exportsOf(target).named.has(name)) ??
      routes.find(({ target }) => this.#starRoute(target, name, seen));
    return route?.specifier;
  }

  #needWhole(file: TS.SourceFile): void {
    if (isScript(file)) return this.#needScript(file);
    for (const statement of file.statements) if (!ts.isImportDeclaration(statement)) this.#pending.add(statement);
    for (const specifier of exportsOf(file).stars) this.#needImport(file, { specifier, name: '*' });
  }

  /** A script's types are in its comments, which a walk of the tree does not enter. */
  #needScript(file: TS.SourceFile): void {
    const comments = (file.text.match(/\/\*\*[^]*?\*\//g) ?? []).join('\n');
    const inComments = [...comments.matchAll(/(?:import\(|from\s)\s*['"]([^'"]+)['"]/g)].map(
      ([, specifier = '']) => specifier,
    );
    const own = specifiersIn(file).filter((specifier) => this.#sources.implementation(specifier, file));
    for (const specifier of [...inComments, ...own]) this.#needImport(file, { specifier, name: '*' });
    for (const [type] of comments.matchAll(/@\w+\s*\{.*\}/g)) {
      for (const [name] of type.matchAll(/\b[A-Z]\w*/g)) {
        if (declarationsOf(name, file).length === 0) this.globals.add(name);
        for (const declaration of declarationsOf(name, file)) {
          this.#pending.add(
            ts.isBindingElement(declaration) ? ts.walkUpBindingElementsAndPatterns(declaration) : declaration,
          );
        }
      }
    }
  }
}
