import type { Node, Statement } from '@babel/types';
import { parseJavaScript } from '@confidence-scorer/diff-extraction';

export interface Exports {
  readonly system: 'module' | 'commonjs';
  /** The exported names, by the names that the code uses. `default` is also CommonJS's whole `module.exports`. */
  readonly names: ReadonlyMap<string, string>;
}

type Pairs = (readonly [local: string, exported: string])[];

/** What a test can import from the source. One that does not parse exports nothing. */
export function exportsOf(path: string, source: string): Exports {
  const body = statementsOf(path, source);
  const isModule = body.some(({ type }) => /^(Import|Export\w+)Declaration$|^TSExportAssignment$/.test(type));
  // The first export of a name wins.
  const names = new Map(body.flatMap(isModule ? moduleExports : commonExports).reverse());
  return { system: isModule ? 'module' : 'commonjs', names };
}

function statementsOf(path: string, source: string): Statement[] {
  try {
    return parseJavaScript(path, source).body;
  } catch {
    return [];
  }
}

function nameOf(node: Node | null | undefined): string | undefined {
  if (node?.type === 'Identifier') return node.name;
  if (node?.type === 'StringLiteral') return node.value;
  return node && 'id' in node ? nameOf(node.id as Node | null) : undefined;
}

/** A value may go by the name that it is exported under, or by its own. */
function exportedAs(exported: string | undefined, value?: Node): Pairs {
  if (exported === undefined) return [];
  const own = value?.type === 'StringLiteral' ? undefined : nameOf(value);
  return [
    [own ?? exported, exported],
    [exported, exported],
  ];
}

function moduleExports(statement: Statement): Pairs {
  if (statement.type === 'ExportDefaultDeclaration') return exportedAs('default', statement.declaration);
  if (statement.type === 'TSExportAssignment') return exportedAs('default', statement.expression);
  if (statement.type !== 'ExportNamedDeclaration' || statement.exportKind === 'type') return [];
  const { declaration, specifiers } = statement;
  const declared = declaration?.type === 'VariableDeclaration' ? declaration.declarations : [declaration];
  return [
    ...declared.flatMap((one) => exportedAs(nameOf(one))),
    ...specifiers.flatMap((one) =>
      one.type === 'ExportSpecifier' && one.exportKind !== 'type' ? exportedAs(nameOf(one.exported), one.local) : [],
    ),
  ];
}

function commonExports(statement: Statement): Pairs {
  return statement.type === 'ExpressionStatement' ? assigned(statement.expression) : [];
}

function assigned(node: Node): Pairs {
  if (node.type !== 'AssignmentExpression') return [];
  const { left, right } = node;
  const target = dotted(left);
  const member = /^(?:module\.)?exports\.([^.]+)$/.exec(target)?.[1];
  if (target !== 'module.exports') return [...exportedAs(member, right), ...assigned(right)];
  if (right.type !== 'ObjectExpression') return exportedAs('default', right);
  return right.properties.flatMap((one) =>
    one.type === 'SpreadElement' || one.computed
      ? []
      : exportedAs(nameOf(one.key), 'value' in one ? one.value : undefined),
  );
}

function dotted(node: Node): string {
  return node.type === 'MemberExpression' ? `${dotted(node.object)}.${dotted(node.property)}` : (nameOf(node) ?? '');
}
