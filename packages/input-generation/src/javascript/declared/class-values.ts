import type { Member, Spec } from '../../spec.js';
import { ts, type TS } from '../compiler.js';
import type { Reading } from '../reading.js';
import { constants, declared, UNKNOWN } from '../specs.js';
import { isFromPlatform } from './builtins.js';

/** A new class for each input, so that what is attached to it does not reach the next. */
export const CLASSES: Spec = { kind: 'scalars', type: 'class' };

/** The classes that a type such as `new () => T` stands for. */
export function classValueSpec(reading: Reading, type: TS.Type, signature: TS.Signature): Spec {
  const { checker } = reading;
  const returned = signature.getReturnType();
  const made = reading.definitions.argumentFor(returned) ?? checker.getBaseConstraintOfType(returned) ?? returned;
  // An interface and the constant that constructs it often share a name.
  const declaration = made.getSymbol()?.valueDeclaration;
  const reference = declaration && reading.referenceTo(declaration);
  if (reference && checker.isTypeAssignableTo(checker.getTypeOfSymbol(made.symbol), type))
    return constants({ $: 'reference', to: reference });
  const isFree = (member: TS.Symbol) =>
    member.flags & ts.SymbolFlags.Optional || member.name in Function || isFromPlatform(member);
  return type.getProperties().every(isFree) &&
    made.getProperties().every(({ flags }) => flags & ts.SymbolFlags.Optional)
    ? CLASSES
    : UNKNOWN;
}

const TARGET = declared('target', { kind: 'records', fields: { constructor: CLASSES } });
const KEY = declared('key', constants('member'));
const DECORATED = {
  Class: [declared('target', CLASSES)],
  Property: [TARGET, KEY],
  Method: [TARGET, KEY, declared('descriptor', { kind: 'records', fields: { value: { kind: 'callbacks' } } })],
  Parameter: [TARGET, KEY, declared('index', constants(0, 1))],
};

/** The calls that the language makes of a decorator, whose declared parameters say too little. */
export function decoratorCalls(checker: TS.TypeChecker, type: TS.Type): Member[] {
  const names = (type.isIntersection() ? type.types : [type]).map((each) =>
    each.aliasSymbol ? checker.symbolToString(each.aliasSymbol) : '',
  );
  return Object.entries(DECORATED)
    .filter(([kind]) => names.includes(`${kind}Decorator`))
    .map(([, parameters]) => ({ name: '', access: 'call', parameters }));
}
