/** What a syntax tree needs beyond its labels in order to be split into edits. */
import type { Node } from '@babel/types';
import type { SyntaxNode } from '../../core/summary.js';
import type { Span } from '../../edit.js';
import { boundNames, isFunction, keyName } from './nodes.js';

export const NO_ENTRY = '...{}';
const FILLERS: Partial<Record<Node['type'], string>> = {
  BlockStatement: ';',
  ObjectExpression: NO_ENTRY,
  ArrayExpression: '...[]',
};

export function spanOf({ loc }: Node): Span | undefined {
  return loc ? [loc.start.line, loc.start.column, loc.end.line, loc.end.column] : undefined;
}

export const hasItems = ({ type }: Node): boolean => type === 'ObjectExpression' || type === 'ArrayExpression';

export const isTableEntry = ({ type }: Node): boolean => type === 'ObjectProperty' || type === 'SpreadElement';

export function keyOfItem(item: Node): string | undefined {
  return item.type === 'ObjectProperty' || item.type === 'ObjectMethod' ? keyName(item.key, item.computed) : undefined;
}

export function outlineOf(node: Node, role: SyntaxNode['role']): Pick<SyntaxNode, 'span' | 'filler' | 'binds'> {
  const filler = FILLERS[node.type];
  const binds = [...(role ? boundNames(node) : []), ...(isFunction(node) ? node.params.flatMap(boundNames) : [])];
  return {
    ...((role || filler || node.type === 'JSXElement') && { span: spanOf(node), filler }),
    ...(binds.length > 0 && { binds }),
  };
}
