import type { Input, Language as LanguageName } from '@confidence-scorer/input-generation';
import type { Outcome, Result, Snapshot } from './protocol/outcome.js';

/** Where languages differ in what the engine does with their outcomes. It loads on every run, so it has to be light. */
export interface Dialect {
  readonly name: LanguageName;
  /** `1` and `1.0` are of two types, and a bare whole number in a snapshot is the integer. */
  readonly hasIntegers: boolean;
  /** A plain object's key is read as `value.key`, and not as `value["key"]`. */
  readonly keysAreFields: boolean;
  /** The order of some collections follows the process's hash seed. */
  readonly hasHashOrder: boolean;
  /** Probes count their columns in bytes, and not in UTF-16 units. */
  readonly columnsAreBytes: boolean;
  readonly costs: Costs;
  readonly errors: Errors;
  readonly printing: Printing;
  readonly testing: Testing;
  /** Absent where the code runs on the platform that it was written for. */
  readonly imitation?: Imitation;
}

/** Work stands in for time, so that every machine stops at the same input. A unit is about a microsecond on one side. */
export interface Costs {
  readonly call: number;
  /** Each thing that an outcome lists. */
  readonly part: number;
  /** Each value inside those. */
  readonly value: number;
  readonly step: number;
  /** No call gets more than this many times the usual steps, which take some seconds. */
  readonly mostStepsFactor: number;
  /** How many mixtures of its two versions one function can afford to load. */
  readonly mostMixtures: number;
}

export interface Errors {
  /** The classes which say that the code lacks something of its surroundings, whatever the input. */
  readonly missingSurroundings: readonly string[];
  /** Whether a type error's message says that a built-in value was asked for a method of another kind of value. */
  asksAnotherKind(message: string): boolean;
}

/** How a programmer writes values. Each `inside` is already written, and empty for an empty container. */
export interface Printing {
  readonly words: Readonly<Record<'null' | 'true' | 'false' | 'throws' | 'rejects' | 'promise', string>>;
  /** What stands between an instance's field and its value, and between a map's key and its value. */
  readonly signs: Readonly<Record<'field' | 'entry', string>>;
  /** By scalar type, where the language has a name of its own for it. */
  readonly scalars: Readonly<Record<string, string>>;
  float(text: string): string;
  bigint(digits: string): string;
  set(inside: string): string;
  object(inside: string): string;
  map(inside: string): string;
  instance(name: string, inside: string): string;
  /** What follows a map to read one key of it. */
  lookUp(key: string): string;
}

/** What a written test can say of a value. */
export interface Testing {
  /** By a snapshot's tag, scalar type or `typeof`; an array is a `list`. */
  readonly classes: Readonly<Record<string, string>>;
  /** The claim that counts a set or a map. */
  readonly count: 'length' | 'size';
  /** The hop to a map's value. */
  readonly lookUp: 'item' | 'entry';
  /** A map finds a key that is an object by its content, and not by its identity. */
  readonly findsKeysByContent: boolean;
  /** An object that is an instance's `content` can be read from the instance. */
  readonly readsObjectContent: boolean;
  /** Its first group is the `name` of a value that a snapshot gives by name. */
  readonly ownName: RegExp;
  /** A literal can equal a collaborator's stand-in that holds data. */
  readonly equalsCollaborators: boolean;
  /** A timer may run after a plain call has returned. */
  readonly timersOutliveCalls: boolean;
  /** Whether deep equality may find these two equal, although they differ. */
  overlooks(base: Snapshot | undefined, head: Snapshot | undefined, classes: readonly (string | undefined)[]): boolean;
  /** Why no test can take this input's steps. `differing` is the member whose answer differs. */
  obstacleIn(input: Input, differing?: string): string | undefined;
}

/** Where an executor imitates the code's platform: what an outcome says of the imitation's limits. */
export interface Imitation {
  /** The call, or the last step on its result, needed more than is imitated. */
  fellShort(outcome: Outcome): boolean;
  /** Ends the sentence "only one version failed, ", for a call in which it fell short for one version. */
  explainShortfall(call: string): string;
  /** It ended on a name that only the real platform has. */
  endsOnAbsentName(result: Result): boolean;
  /** The reason and the remedy, if it used such a name, even where it caught the error. */
  explainAbsentName(outcome: Outcome): string | undefined;
  /** The reason and the remedy, if it read something that its surroundings have to provide. */
  explainUnprovided(outcome: Outcome): string | undefined;
  /** The head's outcome, without the excuses that the base's outcome disproves. The same object if there are none. */
  withoutFalseGaps(base: Outcome, head: Outcome): Outcome;
}
