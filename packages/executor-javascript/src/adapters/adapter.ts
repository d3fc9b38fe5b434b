import type { JsonSchema, Message, Step } from '@confidence-scorer/input-generation';
import { type ValueKind, valueKinds } from '../observe/walker.js';
import { isObject } from '../realm/kinds.js';
import type { Router } from '../routes/host.js';

export type Call = (args: unknown[]) => unknown;

/** The function under test, once its module has loaded. */
export interface Subject {
  readonly name: string;
  /** Absolute. */
  readonly file: string;
  /** Its module starts with `'use server'`. */
  readonly isAction: boolean;
  /** What the project's loaded modules export under a matching name. */
  exported(pattern: RegExp): unknown[];
}

/** Takes an input's steps on a result, where they are for the framework to take. */
export interface Stage {
  claims(steps: readonly Step[]): boolean;
  take(step: Step, args: unknown[]): unknown;
  /** Runs as the code does, at the end of an input whose steps it claimed. */
  close(): void;
}

/** All that the executor knows of one framework or library. Each member leaves alone what is not the framework's. */
export interface Adapter {
  readonly values?: readonly ValueKind[];
  readonly stage?: Stage;
  readonly router?: Router;
  /** What all code gets in place of a module, which is then not loaded. */
  insteadOf?(specifier: string): object | undefined;
  /** Sees each module that any code requires, packages too, and may give another object in its place. */
  required?(specifier: string, exports: object, from: string): object | undefined;
  /** What one of the library's schemas takes. */
  schemaOf?(value: object): JsonSchema | undefined;
  /** The request with real credentials in the place of those that it names. */
  sign?(message: Message): Message | undefined;
  /** What the project's code gets in place of a package's exports. */
  provide?(specifier: string, exports: object): object | undefined;
  /** The function inside one of the framework's wrappers. */
  unwrap?(value: unknown): unknown;
  /** Makes the call as the framework would. */
  around?(call: Call, subject: Subject): Call | undefined;
  /** Gets each instance that an input has constructed. */
  adopt?(instance: unknown): void;
}

/** The list is handed in at the start, since adapters themselves use the code that asks them. */
export const adapters: Adapter[] = [];

export function install(list: readonly Adapter[]): void {
  adapters.push(...list);
  valueKinds.push(...list.flatMap(({ values = [] }) => values));
}

export function stageFor(steps: readonly Step[] | undefined): Stage | undefined {
  return steps?.length ? adapters.find(({ stage }) => stage?.claims(steps))?.stage : undefined;
}

/** Undefined for what is no schema, or one that its library cannot describe. */
export function describeSchema(value: unknown): JsonSchema | undefined {
  try {
    const schema = isObject(value) && adapters.map((adapter) => adapter.schemaOf?.(value)).find(Boolean);
    return schema
      ? (JSON.parse(
          JSON.stringify(schema, (_key, part: unknown) => (typeof part === 'bigint' ? Number(part) : part)),
        ) as JsonSchema)
      : undefined;
  } catch {
    return undefined;
  }
}

const patched = new WeakSet<object>();

/** For a patch of a package's object, which every module that requires the package would make again. */
export function firstTime(owner: object): boolean {
  return !patched.has(owner) && Boolean(patched.add(owner));
}
