import type { CallbackSpec } from '../../spec.js';
import { ts, type TS } from '../compiler.js';
import type { Reading } from '../reading.js';
import { constants, UNKNOWN } from '../specs.js';
import { wordsIn } from '../syntax/nodes.js';

/** A stand-in for a function has no properties. */
export function needsProperties(reading: Reading, type: TS.Type): boolean {
  return type
    .getProperties()
    .some((property) => !(property.flags & ts.SymbolFlags.Optional) && wordsIn(reading.target.file).has(property.name));
}

/** Leaves out the overloads for one particular argument, such as a header's name, where others remain. */
export function generalSignatures(type: TS.Type): readonly TS.Signature[] {
  const all = type.getCallSignatures();
  const general = all.filter(
    ({ declaration }) =>
      !declaration?.parameters.some((each) => ts.isParameter(each) && each.type && ts.isLiteralTypeNode(each.type)),
  );
  return general.length > 0 ? general : all;
}

export function callbackSpec(
  reading: Reading,
  signature: TS.Signature,
  overloads: readonly TS.Signature[],
  owner?: TS.Type,
): CallbackSpec {
  const { checker } = reading;
  for (const parameter of signature.getTypeParameters() ?? []) reading.chosenByCaller.add(parameter);
  const predicate = checker.getTypePredicateOfSignature(signature);
  const returned = signature.getReturnType();
  if (predicate?.type && returned.flags & ts.TypeFlags.BooleanLike && !predicate.type.isTypeParameter()) {
    // A guard that said yes at random would vouch for values that are not of its type.
    return { kind: 'callbacks', returns: constants(false) };
  }
  const chains = (each: TS.Signature) =>
    each.getReturnType() === owner || each.declaration?.type?.kind === ts.SyntaxKind.ThisType;
  if (owner && chains(signature)) return { kind: 'callbacks', returns: 'self' };
  // One answer cannot suit overloads that return different things.
  const text = (each: TS.Signature) => checker.typeToString(each.getReturnType());
  const ambiguous = overloads.some((each) => text(each) !== text(signature));

  const async = /^Promise(Like)?$/.test(returned.getSymbol()?.name ?? '');
  const answer = (async && checker.getAwaitedType(returned)) || returned;
  const silent =
    answer.flags & (ts.TypeFlags.Void | ts.TypeFlags.Undefined) ||
    (answer.isUnion() && answer.types.some(({ flags }) => flags & ts.TypeFlags.Void));
  const returns = silent ? undefined : ambiguous ? UNKNOWN : reading.typeSpec(answer);
  return { kind: 'callbacks', ...(returns && { returns }), ...(async && { async }) };
}
