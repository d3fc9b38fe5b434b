import type { Parameter, Spec } from '../spec.js';
import { ts, type TS } from './compiler.js';
import { reactSpec } from './declared/builtins.js';
import { streamSpec } from './declared/streams.js';
import type { Reading } from './reading.js';
import { ANYTHING, oneOf, withoutUndefined } from './specs.js';
import { isScript, keyText, passedParameters, type FunctionNode } from './syntax/nodes.js';
import { inferParameters } from './untyped/infer.js';

/** A declaration file may list dozens of overloads that differ only in how many arguments they take. */
const MAX_OVERLOADS = 8;

/** Whether a script's function has types in its comment. */
export function hasDocumentedTypes(node: FunctionNode): boolean {
  const isTypeTag = (tag: TS.JSDocTag) => ts.isJSDocTypeTag(tag) || ts.isJSDocOverloadTag(tag);
  const holders = ts.isVariableDeclaration(node.parent) ? [node, node.parent] : [node];
  return (
    holders.flatMap((holder) => ts.getJSDocTags(holder)).some(isTypeTag) ||
    node.parameters.some((parameter) => ts.getJSDocType(parameter))
  );
}

/** The parameter lists of a function as it is written, with no regard to the class or wrapper that it is in. */
export function parameterListsOf(reading: Reading, node: FunctionNode): Parameter[][] {
  const typed = !isScript(node) || hasDocumentedTypes(node);
  if (!typed || !reading.program.getSourceFile(node.getSourceFile().fileName)) return [inferParameters(reading, node)];
  const { checker } = reading;
  const overloaded = ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node);
  const signatures = overloaded ? checker.getTypeAtLocation(node).getCallSignatures() : [];
  const own = checker.getSignatureFromDeclaration(node);
  return declaredLists(reading, signatures.length > 0 || !own ? signatures : [own], node);
}

/** One list for each overload. */
export function declaredLists(
  reading: Reading,
  signatures: readonly TS.Signature[],
  implementation: FunctionNode | undefined,
): Parameter[][] {
  return signatures.slice(0, MAX_OVERLOADS).map((signature) => declaredParameters(reading, signature, implementation));
}

function declaredParameters(
  reading: Reading,
  signature: TS.Signature,
  implementation: FunctionNode | undefined,
): Parameter[] {
  const { checker } = reading;
  const injected = signature.declaration !== undefined && ts.isConstructorDeclaration(signature.declaration);
  const written = implementation ? passedParameters(implementation) : [];
  let inferred: Parameter[] | undefined;

  return signature.getParameters().flatMap((symbol, index): Parameter[] => {
    const declaration =
      symbol.valueDeclaration && ts.isParameter(symbol.valueDeclaration) ? symbol.valueDeclaration : undefined;
    const type = checker.getTypeOfSymbol(symbol);
    const rest = declaration ? isRest(declaration) : checker.isArrayType(type) && symbol.name === 'args';
    const name = keyText(written[index]?.name) ?? (symbol.name.startsWith('__') ? `arg${index}` : symbol.name);
    const optional = declaration !== undefined && !rest && isOptional(checker, declaration, type);
    if (rest && checker.isTupleType(type)) return spread(reading, name, type as TS.TupleTypeReference);

    const element = rest ? (checker.getBaseConstraintOfType(type) ?? type).getNumberIndexType() : type;
    if (implementation && !isTelling(declaration, element) && !(element && streamSpec(reading, element))) {
      inferred ??= inferParameters(reading, implementation);
      const guess = inferred[index];
      if (guess && (guess.passing === 'rest') === rest) return [{ ...guess, ...(optional && { optional }) }];
    }
    let spec: Spec = element ? reading.typeSpec(element, { injected }) : { kind: 'anything' };
    if (implementation && implementation === reading.target.implementation && isUnknown(element) && !rest) {
      // Any value is of its type, and those that the body looks for are seldom drawn by chance.
      const sought = (inferred ??= inferParameters(reading, implementation))[index];
      if (sought?.passing === 'position' && sought.spec.kind !== 'anything') spec = oneOf([sought.spec, ANYTHING]);
    }
    return [
      {
        name,
        spec: optional ? withoutUndefined(spec) : spec,
        passing: rest ? 'rest' : 'position',
        origin: 'declared',
        ...(optional && { optional }),
      },
    ];
  });
}

function isUnknown(type: TS.Type | undefined): boolean {
  return type !== undefined && (type.flags & ts.TypeFlags.Unknown) !== 0;
}

function isRest(declaration: TS.ParameterDeclaration): boolean {
  return (
    declaration.dotDotDotToken !== undefined || ts.getJSDocType(declaration)?.kind === ts.SyntaxKind.JSDocVariadicType
  );
}

function isOptional(checker: TS.TypeChecker, declaration: TS.ParameterDeclaration, type: TS.Type): boolean {
  if (!isScript(declaration)) return checker.isOptionalParameter(declaration);
  // The compiler lets a script's caller leave out any parameter.
  const bracketed = ts.getJSDocParameterTags(declaration).some((tag) => tag.isBracketed);
  return (
    bracketed ||
    declaration.initializer !== undefined ||
    (type.isUnion() && type.types.some(({ flags }) => flags & ts.TypeFlags.Undefined))
  );
}

/** Whether a type says more than the function's body and its callers would. */
function isTelling(declaration: TS.ParameterDeclaration | undefined, type: TS.Type | undefined): boolean {
  if (!declaration || !type) return type !== undefined;
  const { parent } = declaration;
  const guards = parent.type && ts.isTypePredicateNode(parent.type);
  if (type.flags & ts.TypeFlags.Any) return guards === true || reactSpec(type) !== undefined;
  if (!isScript(declaration) || declaration.type) return true;
  const written = ts.getJSDocType(declaration);
  if (!written) return ts.getJSDocTypeTag(parent) !== undefined;
  return !/^[?!]?(object|array|function)=?$/i.test(written.getText()) || ts.isJSDocTypeLiteral(written);
}

function spread(reading: Reading, name: string, tuple: TS.TupleTypeReference): Parameter[] {
  const types = reading.checker.getTypeArguments(tuple);
  return tuple.target.elementFlags.flatMap((flags, index): Parameter[] => {
    const type = types[index];
    if (!type) return [];
    const passing = flags & ts.ElementFlags.Variable ? 'rest' : 'position';
    return [
      {
        name: `${name}${index}`,
        spec: reading.typeSpec(type),
        passing,
        origin: 'declared',
        ...(flags & ts.ElementFlags.Optional && { optional: true }),
      },
    ];
  });
}
