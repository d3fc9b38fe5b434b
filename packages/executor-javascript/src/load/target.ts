import type { Access, Input, Signature } from '@confidence-scorer/input-generation';
import type { LoadRequest } from '@confidence-scorer/executor-api';
import { adapters, type Call, type Subject } from '../adapters/adapter.js';
import { splitName, use } from '../observe/members.js';
import type { Draft } from '../observe/scene.js';
import type { Callable } from '../realm/kinds.js';
import type { Task } from '../run/event-loop.js';
import type { LoadedModule, Modules } from './modules.js';
import { findIn } from './references.js';
import { isServerAction } from './runs-in-browser.js';

const { apply, construct } = Reflect;

export interface Target {
  /** What loading it did, or may do, outside the process. */
  readonly hazard?: string;
  readonly kind: LoadRequest['target']['kind'];
  /** Of a route or a schema, which only a run can describe. */
  readonly signature?: Signature;
  /** Takes the place of all that a call involves. */
  play?(input: Input, outcome: Draft): Task<void>;
  call(receiver: unknown, args: unknown[], access: Access | undefined): unknown;
}

/** Undefined where the function cannot be called from outside its module. */
export function reach(
  loaded: LoadedModule,
  modules: Modules,
  { file, name, kind, line }: LoadRequest['target'],
): Target | undefined {
  if (kind === 'method' || kind === 'accessor') {
    const parts = splitName(name);
    const member = parts.pop() ?? '';
    // An accessor with no receiver is static, or belongs to an object literal.
    const owner = findIn(loaded, parts.join('.'), line)?.value;
    const usual = kind === 'accessor' ? 'get' : 'call';
    return { kind, call: (receiver, args, access) => use(receiver ?? owner, member, access ?? usual, args) };
  }
  const found = findIn(loaded, kind === 'constructor' ? name.replace(/\.constructor$/, '') : name, line);
  const callable = adapters.reduce((value, adapter) => adapter.unwrap?.(value) ?? value, found?.value);
  if (typeof callable !== 'function') return undefined;
  if (kind === 'constructor') return { kind, call: (_receiver, args) => construct(callable, args) };
  const call = (args: unknown[]): unknown => apply(callable as Callable, found?.owner, args);
  const subject: Subject = {
    name,
    file: modules.fileOf(file),
    isAction: isServerAction(modules.codeOf(file)),
    exported: (pattern) => modules.exported(pattern),
  };
  const hosted = adapters.reduce<Call>((inner, adapter) => adapter.around?.(inner, subject) ?? inner, call);
  const applied = ([self, ...args]: unknown[]): unknown => apply(callable as Callable, self, args);
  return { kind, call: (_receiver, args, access) => (access === 'apply' ? applied : hosted)(args) };
}
