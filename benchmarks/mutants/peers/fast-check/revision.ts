import { createRequire } from 'node:module';
import type { Reference } from '@confidence-scorer/input-generation';

/** What a name stands for in one revision. */
export type Revision = (reference: Reference) => unknown;

const require = createRequire(import.meta.url);

export function memberOf(owner: unknown, name: string): unknown {
  return owner == null ? undefined : (owner as Record<PropertyKey, unknown>)[keyOf(name)];
}

/** A member may be a well-known symbol, written as `[Symbol.iterator]`. */
export function keyOf(name: string): PropertyKey {
  const symbol = /^\[Symbol\.(\w+)\]$/.exec(name)?.[1];
  return symbol === undefined ? name : (Reflect.get(Symbol, symbol) as symbol);
}

/** Runs the code that `bundle` made. */
export function loadRevision(code: string): Revision {
  const exported: Record<string, unknown> = { '': globalThis };
  const declared: Record<string, () => unknown> = {};
  new Function('exported', 'declared', 'require', code)(exported, declared, require);

  function topLevel(module: string, name: string): unknown {
    const exports = exported[module] ?? (require(module) as unknown);
    if (name === 'default') return memberOf(exports, name) ?? exports;
    try {
      return declared[`${module}::${name}`]?.() ?? memberOf(exports, name);
    } catch {
      // Only the export has this name, as in `module.exports = function name() {}`.
      return memberOf(exports, name) ?? exports;
    }
  }
  return ({ module, name }) => {
    const [top = '', ...rest] = name.split('.');
    return rest.reduce(memberOf, topLevel(module, top));
  };
}
