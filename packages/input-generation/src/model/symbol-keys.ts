/** A key that is a symbol of the code's own is written `[name@module]`, and each side looks up its own symbol. */
import type { Reference } from '../recipe.js';

export function symbolKey({ module, name }: Reference): string {
  return `[${name}@${module}]`;
}

/** What the code calls the symbol; nothing for any other key. */
export function symbolName(key: string): string | undefined {
  return key[0] === '[' ? /^\[(?:[\w$]+\.)*([\w$]+)@.+\.[cm]?[jt]sx?\]$/.exec(key)?.[1] : undefined;
}
