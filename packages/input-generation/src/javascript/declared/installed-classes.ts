import type { Spec } from '../../spec.js';
import { isAbstract, isService } from '../classes/instances.js';
import { constructorLists } from '../classes/makers.js';
import { ts, type TS } from '../compiler.js';
import { isInstalled } from '../project/sources.js';
import type { Reading } from '../reading.js';
import { isPublic } from '../syntax/members.js';
import { importOf } from '../syntax/modules.js';
import { descendants } from '../syntax/nodes.js';

/**
 * Real instances of an installed package's value class, such as a decimal, which the function's file imports. A
 * stand-in would break the laws that a refactoring relies on: `a.plus(b)` would differ from `b.plus(a)`.
 */
export function installedClassSpec(reading: Reading, declaration: TS.Node, type: TS.Type): Spec | undefined {
  // A class inside a namespace is often a type only, with nothing of that name to import.
  if (!ts.isClassDeclaration(declaration) || !ts.isSourceFile(declaration.parent)) return undefined;
  if (!isInstalled(declaration.parent.fileName) || !isValueClass(declaration)) return undefined;
  const { checker, target } = reading;
  const bindings = descendants(target.file, (node) => ts.isImportSpecifier(node) || ts.isImportClause(node));
  const binding = bindings.find(({ name }) => {
    const symbol = name && checker.getSymbolAtLocation(name);
    return symbol !== undefined && checker.getAliasedSymbol(symbol) === type.getSymbol();
  });
  const imported = binding && importOf(binding);
  if (!imported || imported.specifier.startsWith('.')) return undefined;
  const maker = { module: imported.specifier, name: imported.name };
  const makers = constructorLists(reading, declaration, type).map((parameters) => ({ maker, parameters }));
  return makers.length > 0 ? { kind: 'instances', makers, members: [] } : undefined;
}

/** One that computes new instances from its own, and waits for nothing. */
function isValueClass(declaration: TS.ClassDeclaration): boolean {
  const { members, name } = declaration;
  const results = members.filter(ts.isMethodDeclaration).map((method) => method.type?.getText() ?? '');
  const canMake =
    !isAbstract(declaration) && members.filter(ts.isConstructorDeclaration).every((each) => isPublic('', each));
  return (
    canMake &&
    !isService(declaration, true) &&
    results.includes(name?.text ?? '') &&
    !results.some((text) => text.startsWith('Promise'))
  );
}
