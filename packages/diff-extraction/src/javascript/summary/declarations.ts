import type { Node, TSModuleDeclaration, VariableDeclarator } from '@babel/types';
import { OWN_EXPORTS } from '../../core/summary.js';
import type { Draft } from './draft.js';
import { destructure, exportedPath } from './imports.js';
import { boundNames, dottedPath } from './nodes.js';

/** Records a variable that only stands for something else, or the several that take it apart. False for any other. */
export function declareAlias(draft: Draft, { id, init }: VariableDeclarator): boolean {
  const named = (init && dottedPath(init)) ?? [];
  const own = exportedPath(named);
  const link = own ? { from: OWN_EXPORTS, path: own } : init && draft.linkOf(init);
  if (!link) return false;
  if (id.type === 'Identifier' && named.at(-1) === 'prototype') draft.prototypes.set(id.name, link.path.join('.'));
  const picked = destructure(id, link);
  for (const [name, target] of picked ?? []) draft.links.set(draft.qualify(name).join('.'), target);
  return picked !== undefined;
}

/** Each name of a pattern depends on the whole declarator. */
export function declareConstants(draft: Draft, declarator: VariableDeclarator, shown: Node): void {
  const code = declarator.init ? [declarator] : [];
  for (const name of boundNames(declarator.id)) {
    draft.add({ name: draft.qualify(name).join('.'), kind: 'constant', shown, code, computed: code.length > 0 });
  }
}

/** Has a namespace's statements read with its name before theirs. */
export function declareNamespace(
  draft: Draft,
  node: TSModuleDeclaration,
  readAll: (statements: readonly Node[]) => void,
): void {
  const { body } = node;
  if (!body) return;
  const statements: Node[] = body.type === 'TSModuleBlock' ? body.body : [body];
  const outer = draft.qualify;
  const path = boundNames(node).flatMap(outer);
  const inner = new Set(statements.flatMap(boundNames));
  const kept = statements.filter((each) => each !== body && each.type !== 'ExportNamedDeclaration');
  for (const name of kept.flatMap(boundNames)) draft.hidden.add([...path, name].join('.'));
  draft.add({ name: path.join('.'), kind: 'constant', shown: node, code: [] });
  draft.qualify = (name) => (inner.has(name) ? [...path, name] : outer(name));
  readAll(statements);
  draft.qualify = outer;
}
