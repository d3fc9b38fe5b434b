/** Definitions for code that is taken out of its module's tree before that is summarised. */
import type { Node } from '@babel/types';
import type { Position } from '../../affected-function.js';
import type { Definition, RoutingStep, SyntaxNode } from '../../core/summary.js';
import { entryOf } from '../summary/entry.js';
import { forEachChild, isFunction } from '../summary/nodes.js';
import { syntaxOfPart } from '../summary/syntax.js';
import { UseCollector } from '../summary/uses.js';

export interface Source {
  readonly file: string;
  readonly text: string;
  readonly withSyntax: boolean;
}

/** What a reader of routes adds to a summary. */
export interface Found {
  readonly definitions: Definition[];
  readonly routing: RoutingStep[];
}

/** `locals` are the names that the functions around the code bind. */
export function usesIn(code: readonly Node[], locals: readonly string[] = []): UseCollector {
  const params = locals.map((name) => ({ type: 'Identifier', name }));
  const scope = { type: 'ArrowFunctionExpression', params, body: { type: 'ArrayExpression', elements: code } };
  return new UseCollector((name) => [name]).add(scope as Node);
}

export function spelt(code: readonly Node[]): string {
  const spell = ({ label, children }: SyntaxNode): string => `${label}(${children.map(spell).join()})`;
  return code.map(syntaxOfPart).map(spell).join();
}

function functionsIn(node: Node): (readonly [Position, Position])[] {
  if (isFunction(node) && node.loc) return [[node.loc.start, node.loc.end]];
  const found: (readonly [Position, Position])[] = [];
  forEachChild(node, (child) => found.push(...functionsIn(child)));
  return found;
}

interface Parts extends Pick<Definition, 'name' | 'kind' | 'hidden' | 'exposedAs'> {
  readonly code: readonly Node[];
  /** From where to where a reader sees it. */
  readonly shown: readonly (readonly [first: Node, last: Node])[];
  readonly locals?: readonly string[];
}

export function define({ code, shown, locals, ...head }: Parts, { text, withSyntax }: Source): Definition {
  const { uses, memberUses, types, paths } = usesIn(code, locals);
  const children = withSyntax ? code.map(syntaxOfPart) : [];
  return {
    ...head,
    line: shown[0]?.[0].loc?.start.line ?? 1,
    endLine: shown.at(-1)?.[1].loc?.end.line ?? 1,
    source: shown.map(([first, last]) => text.slice(first.start ?? 0, last.end ?? 0)).join('\n'),
    syntax: withSyntax ? { label: 'parts', role: 'block', line: 1, column: 0, children } : undefined,
    entry: head.exposedAs && entryOf(code.at(-1)),
    handlers: code.flatMap(functionsIn),
    ...{ uses, memberUses, types, paths, bases: [] },
  };
}
