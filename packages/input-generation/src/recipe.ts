/**
 * A recipe is JSON that says how to build a value. Each side builds its own value from it, with its own revision's
 * classes. Recipes are stored in reports, so a form that is here stays readable.
 */
export type Recipe = null | boolean | number | string | readonly Recipe[] | TaggedRecipe;

export type Language = 'javascript' | 'python';
export type Side = 'base' | 'head';

/**
 * Something that a module holds: a class, an enum member, a constant. `module` is a path from the repository's root
 * with its extension (`src/money.ts`, `shop/money.py`), an import name (`decimal`, `node:events`), or '' for a global
 * or builtin. `name` may be dotted, and need not be exported. `headModule` is set where the head keeps it elsewhere.
 */
export interface Reference {
  readonly module: string;
  readonly name: string;
  readonly headModule?: string;
  /** Python: the whole text of `module`, for a class or function that only a test or a page of documentation defines. */
  readonly source?: string;
}

/** Values that are written as text: ISO 8601 for dates and times, seconds for `timedelta`, `/source/flags` for `regexp`. */
export type ScalarType =
  | 'date'
  | 'datetime'
  | 'time'
  | 'timedelta'
  | 'decimal'
  | 'fraction'
  | 'complex'
  | 'uuid'
  | 'path'
  | 'url'
  | 'regexp'
  | 'symbol'
  /** An empty JavaScript class, by its name. */
  | 'class';

export type Entries = readonly (readonly [string, Recipe])[];

export type TaggedRecipe =
  | { readonly $: 'undefined' }
  /** A gap in a sparse array. */
  | { readonly $: 'hole' }
  /** A float that a JSON number cannot carry. A bare whole number is a Python `int`, so `1.0` is written this way. */
  | { readonly $: 'float'; readonly value: number | 'NaN' | 'Infinity' | '-Infinity' | '-0' }
  /** A JavaScript bigint, or a Python integer beyond the safe range. */
  | { readonly $: 'bigint'; readonly value: string }
  /** A JavaScript `Date` is a `datetime`; text that does not parse gives an invalid date. */
  | { readonly $: 'scalar'; readonly type: ScalarType; readonly value: string }
  /** `as` is `Buffer`, `ArrayBuffer`, `DataView`, a typed array, `bytes`, `bytearray`, `BytesIO` or `StringIO`. */
  | { readonly $: 'binary'; readonly as: string; readonly values: readonly number[] }
  /** Python only: in JavaScript a tuple is an array. */
  | { readonly $: 'tuple'; readonly items: readonly Recipe[] }
  | { readonly $: 'set'; readonly items: readonly Recipe[]; readonly frozen?: boolean }
  /** A plain object, or a dict with text keys. `as` makes it an instance of a bare class, one with no prototype, or a `Request`. */
  | { readonly $: 'object'; readonly entries: Entries; readonly as?: 'instance' | 'bare' | 'request' }
  /** A `Map`, or a dict with any keys. */
  | { readonly $: 'map'; readonly entries: readonly (readonly [Recipe, Recipe])[] }
  | { readonly $: 'iterator'; readonly items: readonly Recipe[]; readonly async?: boolean }
  | { readonly $: 'promise'; readonly value: Recipe }
  | { readonly $: 'error'; readonly class: Reference; readonly message: string }
  | { readonly $: 'reference'; readonly to: Reference }
  /** Among a call's arguments: one that only this side's version takes. The other side leaves it out. */
  | { readonly $: 'only'; readonly side: Side; readonly value: Recipe }
  | InstanceRecipe
  | CallbackRecipe
  | CollaboratorRecipe;

export interface Call {
  readonly args: readonly Recipe[];
  /** Python's keyword arguments. */
  readonly kwargs?: Entries;
}

/** `set` assigns the first argument. `apply` calls a JavaScript function with the first argument as its `this`. */
export type Access = 'call' | 'get' | 'set' | 'apply';

/** One use of an object. `member` may be a well-known symbol, as `[Symbol.iterator]`, a dotted path, or in Python an item, as `[0]`; '' calls the object itself. */
export interface Step extends Call {
  readonly member: string;
  readonly access: Access;
}

/** `new Class(...args)`, or `maker(...args)` for a factory, and then the steps. */
export interface InstanceRecipe extends Call {
  readonly $: 'instance';
  readonly maker: Reference;
  readonly factory?: boolean;
  readonly steps: readonly Step[];
}

/** `self` is the collaborator that the method belongs to, for fluent interfaces. */
export type Answer =
  | { readonly returns: Recipe }
  | { readonly throws: Reference }
  | { readonly argument: number }
  | { readonly self: true };

/**
 * `log` is a logger, tracer or metric. A `read` still counts as an effect where the base ignores its result. A `link`
 * is a read that returns its receiver: no answer shows its arguments, so they are compared, but not how often they come.
 */
export type Role = 'effect' | 'read' | 'link' | 'log';

export interface ParameterName {
  readonly name: string;
  readonly default?: Recipe;
}

/**
 * A recording stand-in for a function. It answers with `answers[hash(arguments) % answers.length]`, built afresh on
 * each call. A cursor gives its answers in order and then repeats the last.
 */
export interface CallbackRecipe {
  readonly $: 'callback';
  /** How reports name it: `matches`, `mailer.send`. */
  readonly name: string;
  readonly role: Role;
  readonly answers: readonly Answer[];
  readonly async?: boolean;
  readonly cursor?: boolean;
  /** Binds keywords to positions, so that both ways of writing a call are the same call. */
  readonly parameters?: readonly ParameterName[];
}

/** A stand-in for an object with methods. With `class`, it passes for an instance of it, and no constructor runs. */
export interface CollaboratorRecipe {
  readonly $: 'collaborator';
  readonly name: string;
  readonly class?: Reference;
  readonly members: Entries;
  /** The new names of those of its members that the change renamed. */
  readonly headNames?: readonly string[];
}

/** What every request and subprocess of one call is answered with. Status 0 is a failed connection. */
export interface Reply {
  readonly status: number;
  readonly body: string;
}

/** One thing about the process that is not as usual. */
export type Circumstance =
  /** An environment variable. Null leaves it unset. */
  | { readonly kind: 'variable'; readonly name: string; readonly value: string | null }
  /** A time zone by its IANA name, or the clock's time in ISO 8601. */
  | { readonly kind: 'zone' | 'instant'; readonly value: string }
  /** The command line, after the program's name. */
  | { readonly kind: 'argv'; readonly value: readonly string[] }
  /** `name` is a path from the root, or from `~/`. `value` is the file's text, and null where it is missing. */
  | { readonly kind: 'file'; readonly name: string; readonly value: string | null; readonly unreadable?: boolean };

/**
 * A column's value. Decimals, uuids and JSON are text, and so are times: `2024-05-15`, `10:20:30` and, in UTC,
 * `2024-05-15 10:20:30`.
 */
export type Cell = null | boolean | number | string;
/** A column that is left out takes its default. */
export type Row = Readonly<Record<string, Cell>>;

/** What the database holds at the start. A side skips the tables and columns that its schema lacks. */
export interface Database {
  /** A table comes after those that it refers to. All others hold only what the schema put there. */
  readonly tables: readonly { readonly name: string; readonly rows: readonly Row[] }[];
  /** Rows that no `ORDER BY` orders come in the opposite order. */
  readonly reversed?: boolean;
}

/** What the receiver's last step of that name gave, or a field of it, takes the place of an argument of the call. */
export interface HandedOn {
  readonly member: string;
  readonly field?: string;
  /** The field is a key of a plain object or a dict. */
  readonly isKey?: boolean;
  readonly argument: number;
}

/** One trial of a function. */
export interface Input extends Call {
  /** The object whose member is under test, with the steps that come first. */
  readonly receiver?: InstanceRecipe;
  /** For accessors; otherwise `call`. */
  readonly access?: Access;
  /** Calls of the same function that come first, for state that a module keeps. */
  readonly earlier?: readonly Call[];
  /** Without such a step, the argument stays as it is written. */
  readonly handedOn?: HandedOn;
  /** Steps on the receiver after the call. */
  readonly later?: readonly Step[];
  /** Steps on what the call returned or constructed. */
  readonly onResult?: readonly Step[];
  readonly reply?: Reply;
  /** The process is in these from its start, before any module loads. */
  readonly surroundings?: readonly Circumstance[];
  readonly database?: Database;
}
