import { wordsOf } from '../../generate/lexicon.js';
import type { Maker, Spec } from '../../spec.js';
import { making } from '../classes/makers.js';
import { ts, type TS } from '../compiler.js';
import { declaredLists } from '../parameters.js';
import type { Reading } from '../reading.js';
import { exportsOf } from '../syntax/modules.js';
import { bindingName, isFunction, wordsIn } from '../syntax/nodes.js';
import { valueOf } from '../syntax/values.js';

const MAX_CANDIDATES = 40;
const MAX_FACTORIES = 6;
const MAX_NAMED_FACTORIES = 3;

interface Candidate {
  readonly node: TS.Node;
  /** The annotation that says what it makes. */
  readonly annotation: string;
}

/** Whether a type holds internals, such as `_def`, which only its own library can fill in. */
export function isOpaque({ checker }: Reading, type: TS.Type): boolean {
  return type.getProperties().some((property) => {
    if (!/^_[a-z]/.test(property.name) || property.name === '_id' || property.flags & ts.SymbolFlags.Optional)
      return false;
    const held = checker.getApparentType(checker.getTypeOfSymbol(property));
    const isActive = (member: TS.Symbol) => checker.getTypeOfSymbol(member).getCallSignatures().length > 0;
    return !checker.isArrayType(held) && !isPrimitiveWrapper(held) && held.getProperties().some(isActive);
  });
}

function isPrimitiveWrapper(type: TS.Type): boolean {
  return /^(String|Number|Boolean|BigInt|Date)$/.test(type.getSymbol()?.name ?? '');
}

/** Values of an opaque type, from the functions beside it that make one. */
export function opaqueSpec(reading: Reading, type: TS.Type, title: string): Spec | undefined {
  const all = candidatesFor(reading, type);
  const namesIt = ({ annotation }: Candidate) => annotation.split(/[^\w$]+/).includes(title);
  const others = spreadOver(
    all.filter((each) => !namesIt(each)),
    MAX_CANDIDATES,
  );
  const factoriesOf = (some: readonly Candidate[]) => some.flatMap((each) => signatureFor(reading, each, type));
  const signatures = factoriesOf([...all.filter(namesIt).slice(0, MAX_CANDIDATES), ...others]);
  const named = factoriesOf(namedByTarget(reading, all)).slice(0, MAX_NAMED_FACTORIES);
  // The simplest are the likeliest to be given valid arguments, and end a recursive type.
  const required = ({ signature }: Factory) =>
    signature.declaration?.parameters.filter(
      (each) => ts.isParameter(each) && !reading.checker.isOptionalParameter(each),
    ).length ?? 0;
  const fewest = Math.min(...signatures.map(required));
  const simplest = spreadOver(
    signatures.filter((each) => required(each) === fewest),
    MAX_FACTORIES,
  );
  return instancesFrom(
    reading,
    [...named, ...simplest.filter(({ node }) => named.every((one) => one.node !== node))],
    type,
  );
}

/**
 * Those whose kind the function speaks of, as `checkTuple` or `schema.optional` speak of `TupleSchema` and
 * `OptionalSchema`. A word that many of them have says nothing.
 */
function namedByTarget({ target }: Reading, all: readonly Candidate[]): Candidate[] {
  const words = all.map(({ node }) => wordsOf(bindingName(node) ?? ''));
  const isRare = (word: string) => words.filter((list) => list.includes(word)).length <= Math.max(2, all.length / 4);
  const name = target.path.join(' ');
  const spokenIn = (text: string) => {
    const spoken = new Set(wordsOf(text));
    return all.filter((_, index) => {
      const telling = words[index]?.filter(isRare) ?? [];
      return telling.length > 0 && telling.every((word) => spoken.has(word));
    });
  };
  const code = target.implementation ? [...wordsIn(target.implementation)].join(' ') : '';
  return [...new Set([...spokenIn(name), ...spokenIn(code)])].filter(({ node }) => !target.declarations.includes(node));
}

/** Values of a branded primitive, from the function that checks a plain one and vouches for it. */
export function brandSpec(reading: Reading, type: TS.Type): Spec | undefined {
  const name = type.aliasSymbol?.name;
  const vouches = ({ node, annotation }: Candidate) => {
    const value = valueOf(reading.sources, node);
    if (annotation !== name || !isFunction(value) || value.parameters.length !== 1) return false;
    const takesPlain = /^(string|number|bigint)$/.test(value.parameters[0]?.type?.getText() ?? '');
    return takesPlain && value !== reading.target.implementation;
  };
  const signatures = candidatesFor(reading, type)
    .filter(vouches)
    .flatMap((each) => signatureFor(reading, each, type));
  return instancesFrom(reading, signatures.slice(0, MAX_FACTORIES), type);
}

function spreadOver<T>(values: readonly T[], count: number): T[] {
  const stride = Math.ceil(values.length / count);
  return values.filter((_, index) => index % stride === 0);
}

/** The annotated functions and constants that the type's file and the target's file export. */
function candidatesFor({ sources, target }: Reading, type: TS.Type): Candidate[] {
  const home = (type.aliasSymbol ?? type.getSymbol())?.declarations?.[0]?.getSourceFile();
  const files = new Set([home ?? target.file, target.file].filter((file) => sources.isOwn(file)));
  return [...files]
    .flatMap((file) => [...exportsOf(file).named.values()])
    .flatMap((node) => {
      if (!ts.isFunctionDeclaration(node) && !ts.isVariableDeclaration(node)) return [];
      const value = valueOf(sources, node);
      const annotation = node.type ?? (isFunction(value) ? value.type : undefined);
      return annotation ? [{ node, annotation: annotation.getText() }] : [];
    });
}

interface Factory {
  readonly node: TS.Node;
  readonly signature: TS.Signature;
  readonly factory: boolean;
}

function signatureFor({ checker }: Reading, { node }: Candidate, wanted: TS.Type): Factory[] {
  const type = checker.getTypeAtLocation(node);
  const [call] = type.getCallSignatures();
  const signature = call ?? type.getConstructSignatures()[0];
  const made = signature?.getReturnType();
  if (!signature || !made || !(made.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return [];
  const suits =
    (made.getSymbol() && made.getSymbol() === wanted.getSymbol()) || checker.isTypeAssignableTo(made, wanted);
  return suits ? [{ node, signature, factory: call !== undefined }] : [];
}

function instancesFrom(reading: Reading, factories: readonly Factory[], type: TS.Type): Spec | undefined {
  const makers = factories.flatMap(({ node, signature, factory }): Maker[] => {
    const maker = reading.referenceTo(node);
    const [parameters] = making(reading, signature.getReturnType(), type, () =>
      declaredLists(reading, [signature], undefined),
    );
    return maker && parameters ? [{ maker, factory, parameters }] : [];
  });
  return makers.length > 0 ? { kind: 'instances', makers, members: [] } : undefined;
}
