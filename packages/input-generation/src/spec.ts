import type { Access, Call, Input, ParameterName, Recipe, Reference, Role, ScalarType, Side } from './recipe.js';
import type { Exposure, Intake, JsonSchema, Route } from './routes/route.js';

/** The closed vocabulary from which every input is built, whether it came from types, usage, the user or a model. */
export type Spec = SpecKind & {
  /** Values seen in tests, call sites, docs and defaults. They are tried early, and mutated. */
  readonly examples?: readonly Recipe[];
};

export interface Bounds {
  readonly min_value?: number;
  readonly max_value?: number;
}

export interface Sizes {
  readonly min_size?: number;
  readonly max_size?: number;
}

export type SpecKind =
  /** `big` is a JavaScript bigint. */
  | ({ readonly kind: 'integers'; readonly big?: boolean } & Bounds)
  /** A JavaScript `number`, whole ones included, or a Python `float`. */
  | ({ readonly kind: 'floats' } & Bounds)
  | ({ readonly kind: 'text'; readonly pattern?: string } & Sizes)
  | ({ readonly kind: 'binary'; readonly as?: string } & Sizes)
  | { readonly kind: 'booleans' }
  /** `null` or `None`. */
  | { readonly kind: 'none' }
  | { readonly kind: 'undefined' }
  | { readonly kind: 'scalars'; readonly type: ScalarType }
  | { readonly kind: 'sampled_from'; readonly values: readonly Recipe[] }
  /** `as` makes it Python's `tuple[T, ...]`, a set, or an iterator that can be read once. */
  | ({ readonly kind: 'lists'; readonly elements: Spec; readonly as?: ListForm } & Sizes)
  | { readonly kind: 'tuples'; readonly elements: readonly Spec[] }
  /** An object or dict with free keys; `as: 'map'` is a JavaScript `Map`. */
  | ({ readonly kind: 'dictionaries'; readonly keys: Spec; readonly values: Spec; readonly as?: 'map' } & Sizes)
  | RecordSpec
  | { readonly kind: 'one_of'; readonly options: readonly Spec[] }
  | { readonly kind: 'promises'; readonly value: Spec }
  | { readonly kind: 'errors'; readonly class: Reference }
  /** `any`, `unknown`, a free type variable, or no type at all: a mix of plain values and the code's constants. */
  | { readonly kind: 'anything' }
  /** An entry of `Signature.definitions`; the way to write a recursive or shared type. */
  | { readonly kind: 'named'; readonly name: string }
  | InstanceSpec
  | CallbackSpec
  | CollaboratorSpec;

export type ListForm = 'tuple' | 'set' | 'frozenset' | 'iterator' | 'async-iterator';

export interface RecordSpec {
  readonly kind: 'records';
  readonly fields: Readonly<Record<string, Spec>>;
  readonly optional?: readonly string[];
  /** The values of keys beyond `fields`. Without it there are no other keys. */
  readonly rest?: Spec;
  /** `instance` is Python's object with attributes rather than a dict, and `request` a route's argument. */
  readonly as?: 'instance' | 'request';
}

/** One way to make an instance: the class itself, or a factory. */
export interface Maker {
  readonly maker: Reference;
  readonly factory?: boolean;
  /** It refuses what its parameters' specs rule out, so what either version's take is worth giving it. */
  readonly validates?: boolean;
  readonly parameters: readonly Parameter[];
}

export interface InstanceSpec {
  readonly kind: 'instances';
  readonly makers: readonly Maker[];
  /** The public members that a sequence may use. */
  readonly members: readonly Member[];
}

export interface CallbackSpec {
  readonly kind: 'callbacks';
  /** Absent where it returns nothing. For an async one, what it resolves to. */
  readonly returns?: Spec | 'self';
  readonly async?: boolean;
  /** Overrides what follows from its name and `returns`. */
  readonly role?: Role;
  readonly parameters?: readonly ParameterName[];
}

export interface CollaboratorSpec {
  readonly kind: 'collaborators';
  /** The type's name, which tells a logger from a store. */
  readonly name: string;
  readonly class?: Reference;
  readonly members: Readonly<Record<string, Spec>>;
  /** The new names of those of its members that the change renamed. */
  readonly headNames?: readonly string[];
  readonly optional?: readonly string[];
}

export interface Parameter {
  readonly name: string;
  /** For `rest` and `named-rest`, the spec of one element. */
  readonly spec: Spec;
  /** `either` is Python's ordinary parameter: passed by position, or by name after one that was left out. */
  readonly passing: 'position' | 'name' | 'either' | 'rest' | 'named-rest';
  readonly optional?: boolean;
  /** `shown` by calls, tests, examples or a default; `guessed` from the body, the name, or nothing. */
  readonly origin: 'declared' | 'shown' | 'guessed';
  /** A parameter that only one revision has. */
  readonly only?: Side;
}

export interface Member {
  /** '' stands for calling the object itself. */
  readonly name: string;
  readonly access: Access;
  readonly parameters: readonly Parameter[];
  /** It changes something that the function under test reads, or reads what that changes. */
  readonly prepares?: boolean;
}

/** The literals that a function, its constants and its helpers name. */
export interface Constants {
  readonly numbers: readonly number[];
  readonly strings: readonly string[];
  readonly patterns: readonly { readonly source: string; readonly flags: string }[];
}

/** All that is known of how to call one function. */
export interface Signature {
  /** One entry for each overload; an accessor has one for `get` and one for `set`. */
  readonly forms: readonly { readonly access: Access; readonly parameters: readonly Parameter[] }[];
  /** For instance methods and accessors. Static methods and methods of object literals have none. */
  readonly receiver?: InstanceSpec & Pick<Spec, 'examples'>;
  /** What can be done with the result: the members of a constructed or returned object, or a returned function. */
  readonly resultMembers?: readonly Member[];
  readonly definitions: Readonly<Record<string, Spec>>;
  /** Whole calls seen in tests, call sites and docs, or given by the user. */
  readonly examples: readonly Input[];
  /** Seen calls that need a reference with a `source`. Merging two signatures takes them into the rest. */
  readonly written?: readonly Input[];
  readonly constants: Constants;
  /** Of two merged signatures, the strings that only one names. */
  readonly changedStrings?: readonly string[];
  /** The error classes that the code catches, for stand-ins to throw. */
  readonly caught: readonly Reference[];
  /** Exported values that the code knows by identity, such as a symbol by which a callback says "skip this". */
  readonly sentinels?: readonly Reference[];
  /** The shapes of the JSON that the code parses from text. */
  readonly documents?: readonly Spec[];
  /** The limits on what the code keeps from call to call, such as a cache's size. Empty where none is a constant. */
  readonly capacities?: readonly number[];
  /** In place of all else, for a request with `callsOf`: the calls of each. A part that is not spelt out is a hole. */
  readonly calls?: readonly (readonly Call[])[];
  /** Stand-ins for the clients that the code imports. An input has them as keyword arguments, which JavaScript lacks. */
  readonly clients?: readonly Parameter[];
  /** For a route, in place of `forms`. */
  readonly route?: Route;
  /** For a schema, in place of `forms`. It is called with one value, and returns what it makes of it, or throws. */
  readonly schema?: JsonSchema;
  /** Of two merged signatures, what `forms` was made from. */
  readonly intakes?: Readonly<Record<Side, Intake>>;
  /** Why no input can be built, where none can. */
  readonly unbuildable?: string;
}

/** Which function to describe. */
export interface SignatureRequest {
  /** From the repository's root, with forward slashes. */
  readonly file: string;
  /** `name`, `Class.member`, `object.method` or `default`. */
  readonly name: string;
  readonly kind: 'function' | 'constructor' | 'method' | 'static' | 'accessor';
  readonly line: number;
  readonly exposure?: Exposure;
  /** Where it changed. Members of its result that hold these lines are tried first. */
  readonly changedLines?: readonly number[];
  /** Files that may show how it is called: tests, callers, docs. */
  readonly mentionedIn: readonly string[];
  /** Asks only what the repository's own code passes to these functions and classes. */
  readonly callsOf?: readonly Reference[];
  /** Asks only for `clients`: those that the statement at `line` reaches, and those of these modules, such as middleware. */
  readonly clientsWith?: readonly string[];
}

export type Operand = null | boolean | number | string;

/** What the running code compared or looked up, by which the search steers. `site` is the place in the code. */
export type Comparison =
  | readonly [site: number, op: '==' | '<' | '<=' | '>' | '>=', left: Operand, right: Operand]
  | readonly [site: number, op: 'startsWith' | 'endsWith' | 'includes' | 'split', subject: string, part: string]
  /** A look-up of `key` in an object, dict, set or list whose first keys or members are `among`. */
  | readonly [site: number, op: 'in', key: Operand, among: readonly Operand[]]
  | readonly [site: number, op: 'matches', subject: string, pattern: string]
  | readonly [site: number, op: 'parses', subject: string, format: 'json' | 'url' | 'date' | 'integer' | 'float'];
