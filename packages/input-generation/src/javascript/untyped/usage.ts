import type { Recipe } from '../../recipe.js';
import type { TS } from '../compiler.js';
import { memo } from '../memo.js';

export type Kind = 'string' | 'number' | 'boolean' | 'bigint' | 'symbol' | 'array' | 'object' | 'function';

/** What code does with one value, and with its parts. */
export class Usage {
  /** The kinds that operations on it call for. */
  readonly needs = new Set<Kind>();
  /** The kinds that it is tested for, by `typeof` and the like. */
  readonly tested = new Set<Kind>();
  /** The classes that it is tested for: a platform class's name, or a declaration. */
  readonly classes = new Set<string | TS.Node>();
  /** The constants that it is compared with or defaults to. */
  readonly values: Recipe[] = [];
  readonly properties = new Map<string, Usage>();
  /** What is done with its elements, or with the values under keys that the code computes. */
  element?: Usage;
  /** What is done with the result of calling it. */
  result?: Usage;
  /** The code copes with its absence. */
  optional = false;
  /** It is told from `null`, which says nothing of `undefined`. */
  nullable = false;
  /** It serves as a condition. */
  condition = false;
  /** It is handed to code that cannot be seen, or kept in a result. */
  escapes = false;
  /** The code asks for its class or its tag, and so is made for any value. */
  open = false;
  /** It serves as an index, a count or bits. */
  whole = false;
  /** It is indexed by number or iterated. */
  sequence = false;
  /** It is read by `for await`. */
  streamed = false;
  /** Its keys are listed or computed. */
  keyed = false;
  /** It is kept in an object's field. */
  stored = false;
  /** As a method's result: it may take the place of the object, as in `if (name) query = query.where(name)`. */
  replacesOwner = false;
  awaited = false;
  /** Anything is done with it at all. */
  used = false;

  property(name: string): Usage {
    return memo(this.properties, name, () => new Usage());
  }

  /** A copy that lacks some properties. */
  without(...names: string[]): Usage {
    const properties = new Map([...this.properties].filter(([name]) => !names.includes(name)));
    return Object.assign(new Usage(), this, { properties });
  }

  elements(): Usage {
    return (this.element ??= new Usage());
  }

  called(): Usage {
    return (this.result ??= new Usage());
  }
}
