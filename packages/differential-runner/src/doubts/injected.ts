import type { Signature } from '@confidence-scorer/input-generation';
import type { Hides } from './reads.js';
import { partsOf } from './typing.js';

/**
 * Tells the calls on a stand-in that only the head is given, because no caller shows what it really gets. It may take
 * the place of an import. Then its answers have nothing to do with the real thing's, and its effects are none that the
 * base did not have. `baseSource` gives the text of the base's file.
 */
export function injectedCalls(signature: Signature, baseSource: () => string): Hides {
  const names = partsOf(signature)
    .parameters.filter(({ only, spec }) => only === 'head' && spec.kind !== 'sampled_from')
    .map(({ name }) => name);
  if (names.length === 0) return () => false;
  const called = new Set(baseSource().match(/[\w$]+(?=\()/g));
  return ({ name, role, ignored }) => {
    const path = name.split(/\W+/);
    if (role === 'log' || !names.includes(path[0] ?? '')) return false;
    return (role === 'read' && !ignored) || called.has(path.at(-1) ?? '');
  };
}
