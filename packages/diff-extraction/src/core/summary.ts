import type { Exposure, FunctionKind, Position } from '../affected-function.js';
import type { Span } from '../edit.js';

/** A syntax tree without what cannot change behaviour: types, comments, layout, quotes and parentheses. */
export interface SyntaxNode extends Position {
  /** The node's type with its own name, value or operator. */
  readonly label: string;
  /** A `step` (a statement, an arm of a conditional) may or may not run. A `block` only holds steps. */
  readonly role?: 'step' | 'block';
  /** Set for an entry of a table, which concerns only those who read that key or the whole. */
  readonly key?: string;
  readonly children: readonly SyntaxNode[];
  /** Set where its text can be exchanged for the other version's: a step, a block, a list, an item. */
  readonly span?: Span;
  /** For a block or a list whose items may come and go: code that does nothing, to stand in the place of one. */
  readonly filler?: string;
  /** An `expression` may be put in parentheses. A `chained` statement is an `else if`. */
  readonly form?: 'expression' | 'chained';
  /** The variables that it declares or assigns. */
  readonly binds?: readonly string[];
}

/** Deeper code is not analysed. Real code stays below a few hundred levels, even in a long chain of `+` or `else if`. */
export const MAX_NESTING = 800;

/** The `from` of a link into the module's own exports. */
export const OWN_EXPORTS = '';

/** A dotted name: in the module's own scope, or among the exports of the module that `from` specifies. */
export interface Link {
  readonly from?: string;
  readonly path: readonly string[];
}

export interface Use extends Link, Position {
  /** Set for `this.x`, which is a use of the member `x` or else of nothing: never of the class as a whole. */
  readonly memberOnly?: boolean;
}

/** `something.name`, where only a run could tell what `something` is. */
export interface MemberUse extends Position {
  readonly name: string;
  /** Whether `something` is a field of the function's own object. */
  readonly onField: boolean;
}

/** A string in the code that may be a path, or a part of one. What is filled in as it runs is a `*`. */
export interface PathText extends Position {
  readonly text: string;
}

/** Something that a module hands to a call or a decorator as it loads. */
export interface Handover {
  readonly link: Link;
  /** The last name of what takes it: `get` in `app.get('/', list)`. */
  readonly taker: string;
  /** Whether a method takes it under a name, as there. */
  readonly named: boolean;
}

/** A call that adds a route, middleware or another router to an application. */
export interface RoutingStep {
  readonly line: number;
  /** The name of the definition that it is a part of. */
  readonly cause: string;
  /** What it adds, in a form that can be compared. Empty for a route, and where the application is only handed on. */
  readonly text: string;
  readonly uses: readonly Link[];
  readonly route?: { readonly method: string; readonly handler?: Link };
  /** It stands before the routes of all the files that match this pattern. */
  readonly before?: string;
}

/** A view or a router that a module puts behind a path. */
export interface Mount {
  /** The definition that holds it: an application, a router, a table of URLs. */
  readonly holder: string;
  readonly link: Link;
  /** Its path and guards, and those of the holder, in a form that can be compared. */
  readonly terms: string;
}

/** A function, or as a `constant` anything else with a name: a variable, a field, a class without its members. */
export interface Definition {
  /** With its owners: `Class.member`. */
  readonly name: string;
  readonly kind: FunctionKind | 'constant';
  /** Private to its owner. */
  readonly hidden?: boolean;
  /** Whether using the owner uses it too: a constructor, a field, a method of an object literal. */
  readonly partOfOwner?: boolean;
  /** Set for a constant whose value is computed, and so may be a function. */
  readonly computed?: boolean;
  readonly exposedAs?: Exposure['as'];
  /** A place that every call of it runs. */
  readonly entry?: Position;
  /** Of a registration: the functions in it. The rest runs once, as the application starts. */
  readonly handlers?: readonly (readonly [start: Position, end: Position])[];
  /** Set where naming it as a parameter's type puts it to work: a model that validates, an injected dependency. */
  readonly validates?: boolean;
  readonly line: number;
  readonly endLine: number;
  readonly source: string;
  /** Only in changed files. */
  readonly syntax?: SyntaxNode;
  readonly uses: readonly Use[];
  readonly memberUses: readonly MemberUse[];
  /** The names in its type annotations, which tell whose members it may use. */
  readonly types: readonly (Link | Use)[];
  readonly paths?: readonly PathText[];
  /** What shapes the values of a class or an enum: its bases, its decorators, each member's value. */
  readonly traits?: Readonly<Record<string, string>>;
  /** Where its further members come from: the classes that it extends, or is an instance of. */
  readonly bases: readonly Link[];
}

/** A method that is no definition of its own, as an interface's is. */
export interface DeclaredMethod {
  readonly owner: string;
  readonly name: string;
  /** What it takes and gives, in a form that can be compared. */
  readonly type: string;
}

/** All that the analysis knows of a file, in any language. */
export interface ModuleSummary {
  readonly definitions: readonly Definition[];
  /** Names that stand for something else: imports and aliases. */
  readonly links: ReadonlyMap<string, Link>;
  /** Those of `links` that are imported for the type checker alone. */
  readonly typeImports?: readonly string[];
  /** The public names. */
  readonly exports: ReadonlyMap<string, Link>;
  /** Only for an ES module, whose imports are matched with exports before it runs: all that it exports, types too. */
  readonly linked?: { readonly names: readonly string[] };
  /** The modules whose exports it passes on. */
  readonly stars: readonly string[];
  /** The export that importing the module as a whole gives. */
  readonly main?: string;
  /** Whether names that are not public can be imported too, as in Python. */
  readonly open?: boolean;
  /** Whether its exports are public only where another module passes them on. */
  readonly internal?: boolean;
  /** Whether what `stars` brings is not public, because the module lists its public names. */
  readonly closedList?: boolean;
  /** The top-level code that belongs to no definition. Only in changed files. */
  readonly rest?: SyntaxNode;
  /** What that code uses. */
  readonly restUses?: readonly Link[];
  readonly handovers?: readonly Handover[];
  readonly routing?: readonly RoutingStep[];
  readonly mounts?: readonly Mount[];
  /** Only in changed files. */
  readonly declaredMethods?: readonly DeclaredMethod[];
  /** The annotations that can stop it loading (Python's evaluated ones, any in a script), in a form that can be compared. */
  readonly annotations?: string;
}

const STATIC_MARK = '.static ';

/** The name of a static member that stands beside an instance member of its name. */
export function staticTwinOf(name: string): string {
  return `${ownerOf(name)}${STATIC_MARK}${lastSegmentOf(name)}`;
}

/** A definition's name as code spells it. */
export function spelledName(name: string): string {
  return name.replace(STATIC_MARK, '.');
}

export function idOf(file: string, name: string): string {
  return `${file}::${name.replace(STATIC_MARK, '.static.')}`;
}

/** The dot in a key such as `[Symbol.iterator]` separates nothing. */
function lastDotIn(name: string): number {
  return name.lastIndexOf('.', name.endsWith(']') ? name.lastIndexOf('[') : name.length);
}

export function ownerOf(name: string): string | undefined {
  return lastDotIn(name) < 0 ? undefined : name.slice(0, lastDotIn(name));
}

export function lastSegmentOf(name: string): string {
  return name.slice(lastDotIn(name) + 1);
}
