import type { Spec } from '../../spec.js';
import { ts, type TS } from '../compiler.js';
import type { Place, Reading } from '../reading.js';
import { ANYTHING, BOOLEANS, constants, NULL, NUMBERS, OBJECTS, oneOf, TEXT, UNDEFINED, UNKNOWN } from '../specs.js';
import { builtinSpec, reactSpec } from './builtins.js';
import { brandSpec } from './factories.js';
import { objectSpec, titleOf } from './object-spec.js';
import { streamSpec } from './streams.js';
import { isUnresolved } from './symbols.js';

const { TypeFlags } = ts;

/** Lists and unions nested deeper than this become definitions, which also ends a recursive alias. */
const MAX_INLINE_DEPTH = 3;
/** Of a wider union of object types, the first so many are enough. */
const MAX_OBJECT_OPTIONS = 24;

const PRIMITIVES: readonly (readonly [TS.TypeFlags, Spec])[] = [
  [TypeFlags.Unknown, ANYTHING],
  [TypeFlags.String, TEXT],
  [TypeFlags.Number, NUMBERS],
  [TypeFlags.Boolean, BOOLEANS],
  [TypeFlags.BigInt, { kind: 'integers', big: true }],
  [TypeFlags.ESSymbol, { kind: 'scalars', type: 'symbol' }],
  [TypeFlags.Null, NULL],
  [TypeFlags.Undefined | TypeFlags.Void, UNDEFINED],
  [TypeFlags.NonPrimitive, OBJECTS],
];

/** The values of a declared type. */
export function typeSpec(reading: Reading, type: TS.Type, place: Place = {}): Spec {
  const { checker } = reading;
  const known =
    reactSpec(type) ??
    streamSpec(reading, type) ??
    PRIMITIVES.find(([flags]) => type.flags & flags)?.[1] ??
    literalSpec(checker, type);
  if (known) return known;
  if (type.flags & TypeFlags.Any) return isUnresolved(checker, type) ? UNKNOWN : ANYTHING;

  const { depth = 0 } = place;
  if (depth > MAX_INLINE_DEPTH)
    return reading.definitions.define(type, titleOf(type), () => typeSpec(reading, type), 'nested');
  const inner = (each: TS.Type) => typeSpec(reading, each, { depth: depth + 1 });
  if (type.isUnion()) {
    const objects = type.types.filter(({ flags }) => flags & TypeFlags.StructuredType);
    const kept = type.types.filter((each) => objects.indexOf(each) < MAX_OBJECT_OPTIONS);
    return oneOf(kept.map((each) => typeSpec(reading, each, place)));
  }
  if (type.flags & TypeFlags.Instantiable) return genericSpec(reading, type, inner);
  if (type.isIntersection()) {
    // A brand that no function vouches for exists only for the compiler.
    const carrier = type.types.find((each) => isPrimitive(each) || checker.isArrayType(each));
    if (carrier) return brandSpec(reading, type) ?? inner(carrier);
    const bound =
      type.types.some(({ flags }) => flags & TypeFlags.Instantiable) && checker.getBaseConstraintOfType(type);
    if (bound && bound !== type) return inner(bound);
  } else if (!(type.flags & TypeFlags.Object)) return UNKNOWN;
  if (checker.isTupleType(type)) return tupleSpec(checker, type as TS.TupleTypeReference, inner);
  return (
    builtinSpec(reading, type, inner) ?? measurableSpec(type) ?? objectSpec(reading, type, place.injected === true)
  );
}

/** A type such as `HasLength` is there for strings and collections, and not for objects with one number in them. */
function measurableSpec(type: TS.Type): Spec | undefined {
  if (!/^(Has|With)(Length|Size)$|^(Length|Size?)able$/.test(titleOf(type))) return undefined;
  const list = { kind: 'lists', elements: NUMBERS } as const;
  const members = type.getProperties().map(({ name }) => name);
  return String(members) === 'length'
    ? oneOf([TEXT, list])
    : String(members) === 'size'
      ? { ...list, as: 'set' }
      : undefined;
}

function isPrimitive({ flags }: TS.Type): boolean {
  return (flags & (TypeFlags.StringLike | TypeFlags.NumberLike | TypeFlags.BigIntLike | TypeFlags.BooleanLike)) !== 0;
}

function literalSpec(checker: TS.TypeChecker, type: TS.Type): Spec | undefined {
  if (type.flags & TypeFlags.BooleanLiteral) return constants(checker.typeToString(type) === 'true');
  if (type.flags & TypeFlags.TemplateLiteral) return { kind: 'text', pattern: `^${patternOf(type)}$` };
  if (type.flags & TypeFlags.StringMapping)
    return { kind: 'text', pattern: /^(Upper|Capital)/.test(type.symbol.name) ? '^[A-Z]*$' : '^[a-z]*$' };
  if (!type.isLiteral()) return undefined;
  const { value } = type;
  return constants(
    typeof value === 'object' ? { $: 'bigint', value: (value.negative ? '-' : '') + value.base10Value } : value,
  );
}

function patternOf(type: TS.Type): string {
  const { texts, types } = type as TS.TemplateLiteralType;
  const hole = ({ flags }: TS.Type) =>
    flags & (TypeFlags.Number | TypeFlags.BigInt) ? '(?:0|-?[1-9][0-9]{0,5})' : '.*';
  return texts
    .map((text, index) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&') + (types[index] ? hole(types[index]) : ''))
    .join('');
}

function genericSpec(reading: Reading, type: TS.Type, inner: (type: TS.Type) => Spec): Spec {
  const argument = reading.definitions.argumentFor(type);
  if (argument) return inner(argument);
  if (reading.chosenByCaller.has(type)) return UNKNOWN;
  const bound = reading.checker.getBaseConstraintOfType(type);
  const isFree = !bound || bound === type || bound.flags & (TypeFlags.Unknown | TypeFlags.Any);
  if (isFree) return type.isTypeParameter() && !(bound && isUnresolved(reading.checker, bound)) ? ANYTHING : UNKNOWN;
  // `keyof T` for a free T: which keys are valid depends on another argument.
  if (bound.isUnion() && bound.types.some(({ flags }) => flags & TypeFlags.ESSymbol) && isKeyOf(reading.checker, type))
    return UNKNOWN;
  return inner(bound);
}

function isKeyOf(checker: TS.TypeChecker, type: TS.Type): boolean {
  const declaration = type.getSymbol()?.declarations?.find(ts.isTypeParameterDeclaration);
  return (declaration?.constraint ? checker.getTypeFromTypeNode(declaration.constraint) : type).isIndexType();
}

/** One tuple for each length that optional and rest elements allow, with up to two of the rest. */
function tupleSpec(checker: TS.TypeChecker, type: TS.TupleTypeReference, inner: (type: TS.Type) => Spec): Spec {
  const { elementFlags, minLength } = type.target;
  const elements = checker.getTypeArguments(type).slice(0, elementFlags.length).map(inner);
  const restAt = elementFlags.findIndex((flags) => flags & ts.ElementFlags.Variable);
  const rest = elements[restAt];
  const shapes = rest
    ? (elementFlags[restAt] === ts.ElementFlags.Rest ? [0, 1, 2] : [0]).map((count) =>
        elements.toSpliced(restAt, 1, ...Array<Spec>(count).fill(rest)),
      )
    : elements
        .map((_, index) => elements.slice(0, index))
        .slice(minLength)
        .concat([elements]);
  return oneOf(shapes.map((shape) => ({ kind: 'tuples', elements: shape })));
}
