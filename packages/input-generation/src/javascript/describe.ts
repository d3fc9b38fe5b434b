import { Definitions } from '../model/definitions.js';
import type { InstanceSpec, Member, Parameter, Signature, SignatureRequest } from '../spec.js';
import { classSpec, instanceSpec, isAbstract, subclassesOf } from './classes/instances.js';
import { constructorLists } from './classes/makers.js';
import { classMembers } from './classes/members.js';
import { clientCallsIn } from './clients/client-calls.js';
import { clientParameters } from './clients/client-specs.js';
import type { TS } from './compiler.js';
import { reachableCode, readConstants } from './constants.js';
import { typeSpec } from './declared/type-spec.js';
import { findTypings, typeInTypings } from './declared/typings.js';
import { distinct } from './memo.js';
import { declaredLists, hasDocumentedTypes, parameterListsOf } from './parameters.js';
import { documentsIn } from './parsed-json.js';
import { callsOf } from './passed-arguments.js';
import type { Sources } from './project/sources.js';
import { Pruner } from './pruning.js';
import { withContexts } from './react/contexts.js';
import { viewMembers } from './react/view-members.js';
import { Reading } from './reading.js';
import { declaredResultMembers, writtenResultMembers } from './results.js';
import { accessorKind, instanceMembers } from './syntax/members.js';
import { isScript, type FunctionNode } from './syntax/nodes.js';
import { findTarget } from './syntax/target.js';
import { constructorOf, functionOf } from './syntax/values.js';
import { EMPTY_SIGNATURE, unbuildable } from './unbuildable.js';
import { exampleCalls, withSeenValues } from './untyped/examples.js';
import { inferParameters, inferThis } from './untyped/infer.js';

type Form = Signature['forms'][number];

interface Draft {
  readonly forms: readonly Form[];
  readonly resultMembers: readonly Member[];
  readonly madeByCall?: boolean;
}

export function describe(sources: Sources, request: SignatureRequest): Signature {
  if (request.callsOf) return { ...EMPTY_SIGNATURE, calls: request.callsOf.map((callee) => callsOf(sources, callee)) };
  if (request.clientsWith) return describeClients(sources, request);
  if (/(^|\.)#/.test(request.name)) return unbuildable('a #private member can only be called from inside its class');
  const target = findTarget(sources, request);
  if (!target) return unbuildable(`${request.name} was not found in ${request.file}`);

  const reading = new Reading(sources, target, findTypings(sources, target), request.mentionedIn, {
    typeSpec,
    classSpec,
  });
  if (target.owner && isAbstract(target.owner)) reading.subclasses = subclassesOf(reading, target.owner, target.member);
  const code = reachableCode(reading);
  reading.clientCalls = clientCallsIn(sources, code);
  const exported = typeInTypings(reading);
  const instanceType = exported?.getConstructSignatures()[0]?.getReturnType();
  const receiver = receiverOf(reading, request, instanceType);
  if (receiver?.makers.length === 0)
    return unbuildable(`${target.path.join('.')} is abstract, and no subclass that inherits this member was found`);

  const draft = draftOf(reading, request, receiver ? instanceType : exported, instanceType);
  if (draft.forms.length === 0) return unbuildable(`the parameters of ${request.name} cannot be told from its source`);
  return finish(
    reading,
    { ...draft, resultMembers: [...draft.resultMembers, ...viewMembers(reading)] },
    receiver,
    code,
  );
}

function describeClients(sources: Sources, { file: path, line, clientsWith = [] }: SignatureRequest): Signature {
  const file = sources.file(sources.absolute(path));
  const statement = file?.statements.find(({ end }) => file.getLineAndCharacterOfPosition(end).line + 1 >= line);
  if (!file || !statement) return EMPTY_SIGNATURE;
  const reading = new Reading(sources, { file, declarations: [statement], path: [] }, undefined, [], {
    typeSpec,
    classSpec,
  });
  const others = clientsWith.flatMap((other) => sources.file(sources.absolute(other)) ?? []);
  reading.clientCalls = clientCallsIn(sources, [...reachableCode(reading), ...others]);
  const clients = clientParameters(reading);
  if (clients.length === 0) return EMPTY_SIGNATURE;
  const pruner = new Pruner(reading.definitions.build(), (name) => reading.isMentioned(name));
  return { ...EMPTY_SIGNATURE, clients: pruner.parameters(clients), definitions: pruner.definitions };
}

function receiverOf(reading: Reading, { kind }: SignatureRequest, type: TS.Type | undefined): InstanceSpec | undefined {
  const { owner, declarations, member } = reading.target;
  if (!owner) return undefined;
  const onInstance =
    kind === 'method' ||
    (kind === 'accessor' && instanceMembers(owner).some(({ node }) => declarations.includes(node)));
  if (!onInstance) return undefined;
  return instanceSpec(reading, owner, type, member);
}

const calls = (lists: readonly (readonly Parameter[])[]): Form[] =>
  lists.map((parameters) => ({ access: 'call', parameters }));

/** `holder` is the declaration file's type for the function, or for what it is a member of. */
function draftOf(
  reading: Reading,
  { kind }: SignatureRequest,
  holder: TS.Type | undefined,
  instanceType: TS.Type | undefined,
): Draft {
  const { owner, implementation } = reading.target;
  if (kind === 'constructor' && owner) {
    return {
      forms: calls(constructorLists(reading, owner, instanceType)),
      resultMembers: classMembers(reading, owner, instanceType),
    };
  }
  if (kind === 'accessor') return { forms: accessorForms(reading), resultMembers: [] };

  const signatures = declaredSignatures(reading, holder, kind === 'constructor');
  const [first] = signatures;
  const written =
    implementation && (isScript(implementation) || !first) ? writtenResultMembers(reading, implementation) : [];
  if (!first) return { forms: implementation ? writtenForms(reading, implementation) : [], resultMembers: written };
  const lists = declaredLists(reading, signatures, kind === 'constructor' ? undefined : implementation);
  const documented = !first.declaration || !isScript(first.declaration) || written.length === 0;
  // One overload may give the answer, and a later one a function that gives it.
  const declared = (): readonly Member[] =>
    signatures.map((one) => declaredResultMembers(reading, one)).find(({ length }) => length > 0) ?? [];
  return {
    forms: calls(lists.map((parameters) => withContexts(reading, parameters))),
    resultMembers: documented ? reading.definitions.aside(declared) : written,
    madeByCall: kind === 'constructor',
  };
}

function writtenForms(reading: Reading, implementation: FunctionNode): Form[] {
  const lists = parameterListsOf(reading, implementation);
  const self = reading.target.owner ? undefined : inferThis(reading, implementation);
  return self ? lists.map((parameters) => ({ access: 'apply', parameters: [self, ...parameters] })) : calls(lists);
}

function accessorForms(reading: Reading): Form[] {
  return reading.target.declarations.flatMap((node): Form[] => {
    const setter = accessorKind(node) === 'set' ? functionOf(reading.sources, node) : undefined;
    if (!setter) return [{ access: 'get', parameters: [] }];
    return parameterListsOf(reading, setter).map((parameters) => ({ access: 'set', parameters }));
  });
}

/** The signatures that callers see: a declaration file's, or those of the declared name, whatever wraps its function. */
function declaredSignatures(
  reading: Reading,
  holder: TS.Type | undefined,
  constructs: boolean,
): readonly TS.Signature[] {
  const { declarations, implementation, member, file } = reading.target;
  const property = member === undefined ? undefined : holder?.getProperty(member);
  const fromTypings =
    (member === undefined ? holder : property && reading.checker.getTypeOfSymbol(property))?.getCallSignatures() ?? [];
  if (fromTypings.length > 0) return fromTypings;

  const declaration = declarations.at(-1);
  if (!declaration || (isScript(file) && implementation && !hasDocumentedTypes(implementation))) return [];
  const type = reading.checker.getTypeAtLocation(declaration).getNonNullableType();
  if (constructs) return type.getConstructSignatures();
  const signatures = type.getCallSignatures();
  // A loosely typed wrapper takes `...args: any[]`, which says less than the function inside it.
  const isLoose = ({ declaration: node }: TS.Signature) =>
    node !== implementation &&
    node?.parameters.length === 1 &&
    /^\.\.\.\w+(: (any|unknown|never)(\[\])?)?$/.test(node.parameters[0]?.getText() ?? '');
  return implementation && signatures.some(isLoose) ? [] : signatures;
}

/** Builds the definitions, and leaves in the signature only what can be honoured or is marked as a guess. */
function finish(
  reading: Reading,
  draft: Draft,
  receiver: InstanceSpec | undefined,
  code: readonly TS.Node[],
): Signature {
  // The function that is given to a maker of classes has other parameters than the class.
  const implementation = draft.madeByCall ? undefined : reading.target.implementation;
  const guesses = implementation ? reading.definitions.aside(() => inferParameters(reading, implementation)) : [];
  const clients = clientParameters(reading);
  const parsed = reading.definitions.aside(() => documentsIn(reading, code));
  const pruner = new Pruner(reading.definitions.build(), (name) => reading.isMentioned(name));

  const settle = (parameter: Parameter, index: number): Parameter[] =>
    pruner.isHollow(parameter.spec)
      ? [{ ...parameter, spec: pruner.patch(parameter.spec, guesses[index]?.spec), origin: 'guessed' }]
      : pruner.parameters([parameter]);
  const settled = distinct(draft.forms.map((form) => ({ ...form, parameters: form.parameters.flatMap(settle) })));
  const instances = receiver && pruner.instance(receiver);
  const resultMembers = pruner.members(draft.resultMembers);
  const documents = parsed.map((spec) => pruner.patch(spec, undefined));
  const definitions = new Definitions(pruner.definitions, 'javascript');

  const forms = settled.map((form) => ({
    ...form,
    parameters: withSeenValues(reading, implementation, form.parameters, definitions),
  }));
  const signature = {
    forms,
    ...(instances && { receiver: withConstructorValues(reading, instances, definitions) }),
    ...(resultMembers.length > 0 && { resultMembers }),
    ...(documents.length > 0 && { documents }),
    ...(clients.length > 0 && { clients: pruner.parameters(clients) }),
    definitions: pruner.definitions,
    examples: [],
    ...readConstants(reading, code),
  };
  return instances ? signature : { ...signature, examples: exampleCalls(reading, signature, definitions) };
}

/** A constructor that validates its arguments accepts those that its callers pass. */
function withConstructorValues(reading: Reading, spec: InstanceSpec, definitions: Definitions): InstanceSpec {
  const { owner } = reading.target;
  const implementation = owner && constructorOf(reading.sources, owner);
  const makers = spec.makers.map((maker) =>
    maker.factory
      ? maker
      : { ...maker, parameters: withSeenValues(reading, implementation, maker.parameters, definitions) },
  );
  return { ...spec, makers };
}
