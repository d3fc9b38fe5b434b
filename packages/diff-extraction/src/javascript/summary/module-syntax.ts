/** `import` and `export` statements. */
import type { ExportNamedDeclaration, ImportDeclaration, Node, Program } from '@babel/types';
import type { ModuleSummary } from '../../core/summary.js';
import type { Draft } from './draft.js';
import { boundNames } from './nodes.js';

const nameOf = (node: Node): string =>
  node.type === 'Identifier' ? node.name : node.type === 'StringLiteral' ? node.value : '';

export function readImport(draft: Draft, node: ImportDeclaration): void {
  if (node.specifiers.length === 0 && node.importKind !== 'type') draft.loose.push(node);
  for (const specifier of node.specifiers) {
    const whole = specifier.type === 'ImportNamespaceSpecifier' ? [] : ['default'];
    const path = specifier.type === 'ImportSpecifier' ? [nameOf(specifier.imported)] : whole;
    draft.links.set(specifier.local.name, { from: node.source.value, path });
    if (node.importKind === 'type' || (specifier.type === 'ImportSpecifier' && specifier.importKind === 'type')) {
      draft.typeImports.push(specifier.local.name);
    }
  }
}

export function readExportList(draft: Draft, { specifiers, source, exportKind }: ExportNamedDeclaration): void {
  for (const specifier of exportKind === 'type' ? [] : specifiers) {
    if (specifier.type === 'ExportSpecifier' && specifier.exportKind === 'type') continue;
    const path = specifier.type === 'ExportSpecifier' ? [nameOf(specifier.local)] : [];
    draft.export(nameOf(specifier.exported), { from: source?.value, path });
  }
}

export function linkingOf({ sourceType, body }: Program, text: string): ModuleSummary['linked'] {
  if (sourceType !== 'module' || /\brequire\(|\bexport\s*(=|type\s*\*)|\bexports\s*[.=]/.test(text)) return undefined;
  const names = body.flatMap((node): string[] => {
    if (node.type === 'ExportDefaultDeclaration') return ['default'];
    if (node.type !== 'ExportNamedDeclaration') return [];
    const declared = node.declaration && 'id' in node.declaration && node.declaration.id;
    const ambient = boundNames(node.declaration);
    return [
      ...node.specifiers.map(({ exported }) => nameOf(exported)),
      ...ambient,
      ...(declared ? [nameOf(declared)] : []),
    ];
  });
  return { names };
}
