/** The parts from which the readers of unchecked JSON are built. Each copies what it knows and nothing else. */

const MAX_DEPTH = 200;
const MAX_TEXT = 1_000_000;

class Refusal extends Error {}

/** A value and where it lies. All the nodes of a document share one allowance, since YAML aliases can multiply it. */
export class Node {
  constructor(
    readonly value: unknown,
    private readonly allowance: { readonly most: number; used: number },
    private readonly parent?: Node,
    private readonly key: string | number = '',
    readonly depth = 0,
  ) {
    if (depth > MAX_DEPTH) throw new Refusal(`it is nested more than ${MAX_DEPTH} levels deep`);
    if (++allowance.used > allowance.most) throw new Refusal(`it has more than ${allowance.most} parts`);
  }

  refuse(problem: string): never {
    const path = this.#path().replace(/^\./, '');
    throw new Refusal(path ? `at ${shortened(path)}: ${problem}` : problem);
  }

  expected(what: string): never {
    return this.refuse(`expected ${what}, but found ${describe(this.value)}`);
  }

  /** Another value in this one's place. */
  holding(value: unknown): Node {
    return new Node(value, this.allowance, this.parent, this.key, this.depth);
  }

  get(key: string): Node {
    const object = this.#object();
    return this.#child(key, Object.hasOwn(object, key) ? object[key] : undefined);
  }

  keys(): string[] {
    return Object.keys(this.#object());
  }

  /** To spread into an object: the field if it is given, and otherwise nothing. */
  optional<Key extends string, T>(key: Key, read: (node: Node) => T): { [K in Key]?: T } {
    const node = this.get(key);
    return node.value == null ? {} : ({ [key]: read(node) } as { [K in Key]?: T });
  }

  list<T>(read: (node: Node) => T): T[] {
    if (!Array.isArray(this.value)) return this.expected('a list');
    return Array.from(this.value as unknown[], (item, index) => read(this.#child(index, item)));
  }

  pair<Key, Value>(readKey: (node: Node) => Key, readValue: (node: Node) => Value): [Key, Value] {
    const [key, value, extra] = this.list((node) => node);
    return key && value && !extra ? [readKey(key), readValue(value)] : this.expected('a key and a value');
  }

  entries<T>(read: (node: Node) => T): [string, T][] {
    return this.keys().map((key) => [key, read(this.get(key))]);
  }

  #object(): Readonly<Record<string, unknown>> {
    return isObject(this.value) ? this.value : this.expected('an object');
  }

  #child(key: string | number, value: unknown): Node {
    return new Node(value, this.allowance, this, key, this.depth + 1);
  }

  #path(): string {
    if (!this.parent) return '';
    return this.parent.#path() + (typeof this.key === 'number' ? `[${this.key}]` : `.${this.key}`);
  }
}

export type Reading<T> = { readonly value: T } | { readonly problem: string };

export function readJson<T>(json: unknown, mostParts: number, read: (node: Node) => T): Reading<T> {
  try {
    return { value: read(new Node(json, { most: mostParts, used: 0 })) };
  } catch (error) {
    if (error instanceof Refusal) return { problem: error.message };
    throw error;
  }
}

export function isObject(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function text(node: Node): string {
  if (typeof node.value !== 'string') return node.expected('text');
  return node.value.length > MAX_TEXT ? node.refuse(`the text is longer than ${MAX_TEXT} characters`) : node.value;
}

export function flag(node: Node): boolean {
  return typeof node.value === 'boolean' ? node.value : node.expected('true or false');
}

/** A quoted number will do. */
export function finite(node: Node): number {
  const { value } = node;
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number : node.expected('a number');
}

export function count(node: Node): number {
  const number = finite(node);
  return Number.isInteger(number) && number >= 0 ? number : node.expected('a whole number, 0 or more');
}

export function oneOf<const Word extends string>(words: readonly Word[]): (node: Node) => Word {
  return (node) => words.find((word) => word === node.value) ?? node.expected(`one of ${words.join(', ')}`);
}

export function listOf<T>(read: (node: Node) => T): (node: Node) => T[] {
  return (node) => node.list(read);
}

export function shortened(words: string): string {
  return words.length > 80 ? `${words.slice(0, 79)}…` : words;
}

function describe(value: unknown): string {
  if (value === undefined) return 'nothing';
  if (typeof value === 'string') return JSON.stringify(shortened(value));
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? 'a list' : 'an object';
}
