import { ts, type TS } from '../compiler.js';
import { keyText } from '../syntax/nodes.js';

/** The compiler gives what it cannot resolve a type that acts as `any`, but is not the same object. */
export function isUnresolved(checker: TS.TypeChecker, type: TS.Type): boolean {
  return (type.flags & ts.TypeFlags.Any) !== 0 && type !== checker.getAnyType();
}

/** A property's name as a step or a recipe writes it. Nothing for a private name or a symbol of the code's own. */
export function propertyName(property: TS.Symbol): string | undefined {
  if (!/^(__[@#]|#)/.test(property.name)) return property.name;
  const name = keyText(ts.getNameOfDeclaration(property.valueDeclaration));
  return name?.startsWith('[') ? name : undefined;
}
