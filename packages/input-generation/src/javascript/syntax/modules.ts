import { ts, type TS } from '../compiler.js';
import { onceEach } from '../memo.js';
import { assignmentsIn, dottedName, hasModifier, isScript, keyText, unwrap } from './nodes.js';

/** `name` is `*` for the whole module. */
export interface Import {
  readonly specifier: string;
  readonly name: string;
}

export interface Exports {
  /** A declaration, an expression or an export specifier. `module.exports` itself is `default`. */
  readonly named: ReadonlyMap<string, TS.Node>;
  /** Whether `default` is what `require` gives. */
  readonly assigned: boolean;
  /** The specifiers of `export * from`. */
  readonly stars: readonly string[];
}

/** What a node brings in from another module, if it is an import, a re-export or a `require`. */
export function importOf(node: TS.Node): Import | undefined {
  const from = (source: TS.Node | undefined, name: string) =>
    source && ts.isStringLiteralLike(source) ? { specifier: source.text, name } : undefined;
  if (ts.isImportClause(node)) return from(node.parent.moduleSpecifier, 'default');
  if (ts.isNamespaceImport(node)) return from(node.parent.parent.moduleSpecifier, '*');
  if (ts.isNamespaceExport(node)) return from(node.parent.moduleSpecifier, '*');
  if (ts.isImportSpecifier(node))
    return from(node.parent.parent.parent.moduleSpecifier, (node.propertyName ?? node.name).text);
  if (ts.isExportSpecifier(node))
    return from(node.parent.parent.moduleSpecifier, (node.propertyName ?? node.name).text);
  if (ts.isImportEqualsDeclaration(node) && ts.isExternalModuleReference(node.moduleReference)) {
    return from(node.moduleReference.expression, '*');
  }
  if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument)) {
    return from(node.argument.literal, node.qualifier?.getText().split('.')[0] ?? '*');
  }
  if (ts.isCallExpression(node) && dottedName(node.expression) === 'require') return from(node.arguments[0], '*');
  return undefined;
}

export const exportsOf = onceEach((file: TS.SourceFile): Exports => {
  const named = new Map<string, TS.Node>();
  const stars: string[] = [];
  let assigned = false;
  for (const statement of file.statements) {
    if (ts.isExportAssignment(statement)) {
      named.set('default', statement.expression);
      assigned = statement.isExportEquals === true;
    } else if (ts.isExportDeclaration(statement)) {
      const { exportClause: clause, moduleSpecifier } = statement;
      if (!clause) stars.push(keyText(moduleSpecifier) ?? '');
      else for (const each of ts.isNamedExports(clause) ? clause.elements : [clause]) named.set(each.name.text, each);
    } else if (hasModifier(statement, ts.ModifierFlags.Export)) {
      const isDefault = hasModifier(statement, ts.ModifierFlags.Default);
      for (const each of ts.isVariableStatement(statement) ? statement.declarationList.declarations : [statement]) {
        const name = isDefault ? 'default' : keyText((each as TS.NamedDeclaration).name);
        if (name !== undefined && !(named.has(name) && ts.isModuleDeclaration(each))) named.set(name, each);
      }
    }
  }
  for (const { target, value } of isScript(file) ? assignmentsIn(file) : []) {
    const name = /^(?:module\.)?exports\.([^.]+)$/.exec(target)?.[1];
    if (name !== undefined && !(name === 'default' && assigned)) named.set(name, value);
    if (target !== 'module.exports') continue;
    named.set('default', value);
    assigned = true;
    const object = unwrap(value);
    for (const property of ts.isObjectLiteralExpression(object) ? object.properties : []) {
      const key = keyText(property.name);
      if (key !== undefined && key !== 'default') named.set(key, property);
    }
  }
  return { named, assigned, stars };
});

/** The modules that a file's top level imports. */
export const specifiersIn = onceEach((file: TS.SourceFile): string[] =>
  ts.preProcessFile(file.text, true, true).importedFiles.map(({ fileName }) => fileName),
);
