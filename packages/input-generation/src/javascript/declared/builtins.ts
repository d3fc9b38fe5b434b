import type { Spec } from '../../spec.js';
import { LIBRARY_FOLDER, ts, type TS } from '../compiler.js';
import type { Reading } from '../reading.js';
import { ANYTHING, BOOLEANS, constants, declared, NULL, NUMBERS, OBJECTS, oneOf, TEXT, UNKNOWN } from '../specs.js';

const BINARY = /^(Buffer|ArrayBuffer|DataView|(Big)?(Int|Uint|Float)\d+(Clamped)?Array)$/;
const ERRORS = /^(Type|Range|Syntax|Reference|URI|Eval)?Error$/;

function made(name: string, specs: readonly Spec[] = [], module = ''): Spec {
  const parameters = specs.map((spec, index) => declared(`arg${index}`, spec));
  return { kind: 'instances', makers: [{ maker: { module, name }, parameters }], members: [] };
}

const HEADERS: Spec = {
  kind: 'dictionaries',
  keys: { kind: 'text', pattern: '^[a-z][a-z-]{0,15}$' },
  values: { kind: 'text', pattern: '^[!-~]{0,20}$' },
};

const PLAIN: Readonly<Record<string, Spec>> = {
  Date: { kind: 'scalars', type: 'datetime' },
  RegExp: { kind: 'scalars', type: 'regexp' },
  URL: { kind: 'scalars', type: 'url' },
  String: TEXT,
  Number: NUMBERS,
  Boolean: BOOLEANS,
  Object: OBJECTS,
  Function: { kind: 'callbacks', returns: ANYTHING },
  ArrayBufferView: { kind: 'binary', as: 'Uint8Array' },
  SharedArrayBuffer: UNKNOWN,
  TemplateStringsArray: UNKNOWN,
  RegExpMatchArray: { kind: 'lists', elements: TEXT, min_size: 1 },
  WeakMap: made('WeakMap'),
  WeakSet: made('WeakSet'),
  AbortController: made('AbortController'),
  AbortSignal: {
    kind: 'instances',
    makers: [
      {
        maker: { module: '', name: 'AbortSignal.any' },
        factory: true,
        parameters: [declared('signals', constants([]))],
      },
      { maker: { module: '', name: 'AbortSignal.abort' }, factory: true, parameters: [] },
    ],
    members: [],
  },
  TextEncoder: made('TextEncoder'),
  TextDecoder: made('TextDecoder'),
  FormData: made('FormData'),
  Blob: made('Blob', [{ kind: 'lists', elements: TEXT }]),
  File: made('File', [
    { kind: 'lists', elements: TEXT },
    { kind: 'text', pattern: '^[a-z][a-z .-]{0,8}\\.(txt|csv|json|png|jpg|svg|pdf|mp4)$' },
    { kind: 'records', fields: { lastModified: constants(0), type: TEXT }, optional: ['type'] },
  ]),
  URLSearchParams: made('URLSearchParams', [{ kind: 'dictionaries', keys: TEXT, values: TEXT }]),
  Headers: made('Headers', [HEADERS]),
  Request: made('Request', [
    { kind: 'text', pattern: '^https://example\\.com(/[a-z0-9]{1,6}){0,3}(\\?[a-z]=[a-z0-9]{0,4})?$' },
    {
      kind: 'records',
      fields: { method: constants('GET', 'POST', 'PUT', 'DELETE', 'HEAD'), headers: HEADERS },
      optional: ['method', 'headers'],
    },
  ]),
  Response: made('Response', [
    TEXT,
    {
      kind: 'records',
      fields: { status: constants(200, 201, 302, 400, 404, 500), headers: HEADERS },
      optional: ['status', 'headers'],
    },
  ]),
  EventEmitter: made('EventEmitter', [], 'node:events'),
};

/** The values of one of the platform's classes, whose type arguments are given. */
export function platformSpec(
  name: string,
  [first = ANYTHING, second = ANYTHING]: readonly Spec[] = [],
): Spec | undefined {
  if (Object.hasOwn(PLAIN, name)) return PLAIN[name];
  if (BINARY.test(name)) return { kind: 'binary', as: name };
  if (ERRORS.test(name)) return { kind: 'errors', class: { module: '', name } };
  const list = { kind: 'lists', elements: first } as const;
  if (/^(Readonly)?Array$|^ArrayLike$/.test(name)) return list;
  if (/^(Readonly)?Set$/.test(name)) return { ...list, as: 'set' };
  if (/^(Readonly)?Map$/.test(name)) return { kind: 'dictionaries', keys: first, values: second, as: 'map' };
  if (/^Promise(Like)?$/.test(name)) return { kind: 'promises', value: first };
  if (name === 'Iterable') return oneOf([list, { ...list, as: 'iterator' }]);
  if (/^((Iterable|Array|Map|Set)?Iterator|Generator)$/.test(name)) return { ...list, as: 'iterator' };
  if (/^Async(Iterable|(Iterable)?Iterator|Generator)$/.test(name)) return { ...list, as: 'async-iterator' };
  return undefined;
}

export function isFromPlatform(symbol: TS.Symbol | undefined): boolean {
  const paths = symbol?.declarations?.map((declaration) => declaration.getSourceFile().fileName) ?? [];
  return paths.some((path) => path.startsWith(LIBRARY_FOLDER) || path.includes('/@types/node/'));
}

export function builtinSpec({ checker }: Reading, type: TS.Type, inner: (type: TS.Type) => Spec): Spec | undefined {
  const symbol = type.getSymbol();
  if (!symbol || !isFromPlatform(symbol) || !platformSpec(symbol.name)) return undefined;
  const { objectFlags } = type as TS.ObjectType;
  if (objectFlags & ts.ObjectFlags.Anonymous)
    return constants({ $: 'reference', to: { module: '', name: symbol.name } });
  const generic =
    objectFlags & ts.ObjectFlags.Reference && !BINARY.test(symbol.name) && !Object.hasOwn(PLAIN, symbol.name);
  const used = generic
    ? checker.getTypeArguments(type as TS.TypeReference).slice(0, symbol.name.endsWith('Map') ? 2 : 1)
    : [];
  return platformSpec(symbol.name, used.map(inner));
}

/** React's own types, which are known by name even where its declarations are not installed. */
export function reactSpec(type: TS.Type): Spec | undefined {
  const symbol = type.aliasSymbol ?? type.getSymbol();
  const home = symbol?.declarations?.[0]?.getSourceFile().fileName;
  if (!symbol || (home !== undefined && !/\/(p?react|csstype)\//.test(home))) return undefined;
  if (/^(ReactNode|ComponentChildren)$/.test(symbol.name)) return oneOf([TEXT, NULL]);
  if (symbol.name === 'CSSProperties')
    return { kind: 'records', fields: { color: constants('red') }, optional: ['color'] };
  if (!/^(ReactElement|ReactPortal|Element|VNode)$/.test(symbol.name)) return undefined;
  // Only React can make an element.
  const maker = {
    maker: { module: 'react', name: 'createElement' },
    factory: true,
    parameters: [declared('tag', constants('span'))],
  };
  return home?.includes('/react/') && symbol.name !== 'ReactPortal'
    ? { kind: 'instances', makers: [maker], members: [] }
    : UNKNOWN;
}

/** React takes `key` and `ref` for itself, so a component never finds them among its props. */
export function isKeptByReact({ name, declarations }: TS.Symbol): boolean {
  return (
    (name === 'key' || name === 'ref') &&
    declarations?.every(
      (node) =>
        ts.isInterfaceDeclaration(node.parent) &&
        /^(Ref|Class)?Attributes$/.test(node.parent.name.text) &&
        node.getSourceFile().fileName.includes('/react/'),
    ) === true
  );
}
