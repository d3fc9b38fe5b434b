/** What a module holds under a name, which may be dotted. `module` is a path from the root. */
export interface Held {
  readonly module: string;
  readonly name: string;
}

/** A method of a class or an interface. */
export interface RenamedMember {
  readonly base: string;
  readonly head: string;
  /** The names of the types and variables that are known to stand for its owner, in lower case and without `_`. */
  readonly holders: readonly string[];
  /** The old name still works, and passes its calls on. */
  readonly kept?: boolean;
}

/** A parameter that calls can name. */
export interface RenamedParameter {
  /** Its function's last name in the base, or for a constructor its class's. */
  readonly of: string;
  readonly base: string;
  readonly head: string;
}

/** What a change altered that cannot be seen from outside it. Nothing that an entry point exports is among it. */
export interface Refactoring {
  /** The classes, functions and constants that were renamed together with their uses. */
  readonly definitions: readonly { readonly base: Held; readonly head: Held }[];
  readonly members: readonly RenamedMember[];
  readonly parameters: readonly RenamedParameter[];
  /** Of classes with methods. `holder` is the last word of the class's name, which untyped code calls its objects by. */
  readonly fields: readonly { readonly base: string; readonly head: string; readonly holder: string }[];
  /** Of each edited class with methods, by its name in the base: the fields that no unedited code outside it reads. */
  readonly internalFields: readonly { readonly class: string; readonly fields: readonly string[] }[];
}
