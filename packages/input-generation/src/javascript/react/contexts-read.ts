import { ts, type TS } from '../compiler.js';
import type { Sources } from '../project/sources.js';
import { descendants, dottedName, isScript, unwrap } from '../syntax/nodes.js';
import { functionOf, valueOf } from '../syntax/values.js';

const HOOK = /(^|\.)use([A-Z]\w*)?$/;

/** The declarations of the React contexts that a component reads, itself or through the repository's hooks. */
export function contextsRead(sources: Sources, component: TS.Node | undefined): TS.VariableDeclaration[] {
  const contexts = new Set<TS.VariableDeclaration>();
  const readers = new Set(component && !isScript(component) ? [component] : []);
  for (const reader of readers) {
    for (const { expression, arguments: args } of descendants(reader, ts.isCallExpression)) {
      if (!HOOK.test(dottedName(expression) ?? '')) continue;
      const hook = functionOf(sources, expression);
      if (hook) readers.add(hook);
      const made = valueOf(sources, args[0]);
      const declaration = made && lacksDefault(made) && ts.findAncestor(made, ts.isVariableDeclaration);
      if (declaration) contexts.add(declaration);
    }
  }
  return [...contexts];
}

function lacksDefault(made: TS.Node): boolean {
  if (!ts.isCallExpression(made) || !/(^|\.)createContext$/.test(dottedName(made.expression) ?? '')) return false;
  const [fallback] = made.arguments;
  return !fallback || /^(null|undefined|\{\})$/.test(unwrap(fallback).getText());
}
