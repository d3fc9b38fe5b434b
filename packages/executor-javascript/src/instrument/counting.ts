import type { Node } from '@babel/types';
import type { Probe } from '@confidence-scorer/executor-api';
import { patchesGlobals } from './globals.js';
import { isFallThroughGuard } from './guards.js';
import type { Place, Walker } from './walker.js';

const UNPROBED_STATEMENTS = /^(FunctionDeclaration|EmptyStatement|TS)/;

export function countStatements(walker: Walker, statements: readonly Node[], outer: Place): void {
  statements.forEach((statement, index) => {
    const isGuard = isFallThroughGuard(statement, statements[index - 1], outer.parameters);
    const place = isGuard ? { ...outer, guard: true } : outer;
    if (!UNPROBED_STATEMENTS.test(statement.type)) walker.editor.before(statement, hit(walker, statement, place));
    if (place.probed && patchesGlobals(statement)) walker.editor.before(statement, '__cs.patch();');
    walker.visit(statement, place);
  });
}

export function countBranch(walker: Walker, body: Node, place: Place, first = ''): void {
  walker.editor.wrap(body, `{${first}${hit(walker, body, place)}`, '}', () => walker.visit(body, place));
}

export function hit(walker: Walker, statement: Node, place: Place): string {
  return place.probed ? `__cs.hit(${walker.editor.probe(statement, 'statement', place.guard)});` : '';
}

export function countExpression(
  walker: Walker,
  expression: Node,
  kind: Probe['kind'],
  place: Place,
  span = expression,
): void {
  if (!place.probed) return walker.visit(expression, place);
  const site = walker.editor.probe(span, kind, place.guard);
  walker.editor.wrap(expression, `(__cs.hit(${site}),`, ')', () => walker.visit(expression, place));
}
