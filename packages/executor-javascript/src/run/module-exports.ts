/** Finds the exports that may show a module's state, by reading its functions' compiled source. */
import { exportedAs, ownModule } from '../load/references.js';
import { isDeclaredClass, layoutOf } from '../observe/classes.js';
import { type Callable, isMap, isObject, isProxy, isSet, type Members } from '../realm/kinds.js';

export interface Export {
  readonly name: string;
  /** Of a function: whether it takes a key. */
  readonly arity?: number;
  /** The module's source changes what it shows. */
  readonly written: boolean;
  read(key?: unknown): unknown;
}

/** What one function's source shows. */
interface Study {
  readonly words: readonly string[];
  readonly writes: readonly string[];
  readonly helpers: readonly Callable[];
  readonly readsState: boolean;
  readonly onlyReads: boolean;
}

const CHAIN = String.raw`(?<![\w$.])([\w$]+(?:\.[\w$]+|\[[^\]\n]*\])*)`;
const ASSIGNS = String.raw`\s*(?:(?:\*\*|\|\||&&|\?\?|[-+*/%&|^])?=(?![=>])|\+\+|--)`;
const MUTATES = String.raw`\.(?:push|pop|shift|unshift|splice|sort|reverse|fill|set|add|delete|clear)\(`;
const WRITE = new RegExp(
  String.raw`(?<!(?:const|let|var) )${CHAIN}(?:${ASSIGNS}|${MUTATES})|(?:delete |\+\+|--|Object\.assign\()${CHAIN}`,
  'g',
);
const CALL = /(?<!__cs\.|[\w$])([\w$]+|[)\]])(?:\?\.)?\(/g;
const HARMLESS_CALL =
  /^(get|has|at|slice|concat|keys|values|entries|from|fromEntries|hasOwn|includes|indexOf|join|map|filter|find|some|every|reduce|trim|to[A-Z]\w+|min|max|round|floor|ceil|abs|parse|stringify|structuredClone|String|Number|Boolean|Map|Set|\w*Error|function|__name)$/;
const MAX_FUNCTIONS = 200;

const sourceOf = (value: unknown): string => Function.prototype.toString.call(value);
const wordsIn = (source: string): Set<string> => new Set(source.match(/(?<![\w$]|[^.]\.)[A-Za-z_$][\w$]*/g));
const writesIn = (source: string): string[] => Array.from(source.matchAll(WRITE), ([, a, b]) => a ?? b ?? '');
const isOwnFunction = (value: unknown): value is Callable =>
  typeof value === 'function' && sourceOf(value).includes('__cs.');

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    // A binding that was never initialised, or a revoked proxy.
    return undefined;
  }
}

/** A library's object, such as a client or a logger, is not the module's state. */
function isState(value: unknown): boolean {
  if (!isObject(value)) return true;
  if (typeof value === 'function' || isProxy(value)) return false;
  const { own, hasMethods } = layoutOf(value);
  return own || !hasMethods || Array.isArray(value) || isMap(value) || isSet(value);
}

function staticFields(owner: object): Members {
  const fields = Object.entries(Object.getOwnPropertyDescriptors(owner));
  const shown = fields.filter(([key, { enumerable, value }]) => enumerable && key[0] !== '_' && isState(value));
  return Object.fromEntries(shown.map(([key, { value }]) => [key, value]));
}

/** None where the module's values are too odd to be asked what they are. */
export const findExports = (): Export[] => attempt(readExports) ?? [];

function readExports(): Export[] {
  const { module, scopes } = ownModule();
  const exports = (isObject(module.exports) && !isProxy(module.exports) ? module.exports : {}) as Members;
  const binding = (name: string): unknown => attempt(() => scopes[0]?.read(name));
  const exported = Object.keys(exports).map((name) => [name, attempt(() => exports[name])] as const);

  const studied = new Map<unknown, Study>();
  const study = (one: Callable): Study => {
    const known = studied.get(one);
    if (known) return known;
    const source = sourceOf(one);
    const [words, writes] = [[...wordsIn(source)], writesIn(source)];
    const values = words.map(binding);
    const isHarmless = ([, callee = '']: RegExpMatchArray): boolean =>
      HARMLESS_CALL.test(callee) || callee === one.name || isOwnFunction(binding(callee));
    const found = {
      words,
      writes,
      helpers: values.filter(isOwnFunction),
      readsState: values.some((value) => value !== undefined && isState(value)),
      onlyReads:
        [...source.matchAll(CALL)].every(isHarmless) &&
        !writes.some((chain) => /\W/.test(chain) || binding(chain) !== undefined),
    };
    studied.set(one, found);
    return found;
  };
  const withHelpers = (starts: readonly unknown[]): Study[] => {
    const found = new Set(starts.filter(isOwnFunction));
    for (const one of found) if (found.size < MAX_FUNCTIONS) for (const it of study(one).helpers) found.add(it);
    return [...found].map(study);
  };
  const members = exported.flatMap(([, value]) =>
    isObject(value) && isState(value) && !Array.isArray(value)
      ? Object.values(Object.getOwnPropertyDescriptors(value)).map((it) => it.value)
      : [],
  );
  const writes = withHelpers([exports, ...exported.map(([, value]) => value), ...members]).flatMap((it) => it.writes);
  const written = new Set(writes.map((chain) => /^(?:(?:module\.)?exports\.)?([\w$]*)/.exec(chain)?.[1] ?? ''));

  const asReader = (name: string, reader: Callable): Export[] => {
    if (reader.length > 1 || reader.constructor !== Function) return [];
    const parts = study(reader).onlyReads ? withHelpers([reader]) : undefined;
    if (!parts?.every(({ onlyReads }) => onlyReads)) return [];
    const isWritten = parts.some(({ words }) => words.some((word) => written.has(word)));
    const readsState = isWritten || parts.some((it) => it.readsState);
    const read = (key: unknown): unknown => (reader.length === 0 ? reader() : reader(key));
    return readsState ? [{ name, arity: reader.length, written: isWritten, read }] : [];
  };

  const own = exported.flatMap(([name, value]): Export[] => {
    if (name.startsWith('_')) return [];
    if (isObject(value) && isDeclaredClass(value))
      return written.has(name) ? [{ name, written: true, read: () => staticFields(value) }] : [];
    if (isOwnFunction(value)) return asReader(name, value);
    return isState(value) ? [{ name, written: written.has(name), read: () => exports[name] }] : [];
  });
  const importedNames = new Set(writes.flatMap((chain) => /^import_\w+\.(\w+)/.exec(chain)?.[1] ?? []));
  const imported = [...importedNames].flatMap((name): Export[] => {
    const [value, another] = exportedAs(name);
    return isObject(value) && isState(value) && !another ? [{ name, written: true, read: () => value }] : [];
  });
  return [...own, ...imported];
}
