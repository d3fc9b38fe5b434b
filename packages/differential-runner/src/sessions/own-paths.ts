import { basename, dirname, join, sep } from 'node:path';
import type { Side } from '@confidence-scorer/input-generation';
import { SIDES } from '../sides.js';

/**
 * An executor writes its root as `<root>`, but code can also name the folder above it, or the checkout behind a copy.
 * Those differ between the sides through no fault of the code's, so this rewrites them in a line of outcomes.
 */
export function hideOwnPaths(side: Side, roots: readonly string[], runFolder: string): (line: string) => string {
  const isOwn = (parent: string): boolean => basename(parent) === side || parent.startsWith(runFolder + sep);
  const inJson = (path: string): string => JSON.stringify(path).slice(1, -1);
  const own = [...new Set(roots)]
    .filter((root) => isOwn(dirname(root)))
    .map((root) => [inJson(root), inJson(dirname(root))] as const);
  // A relative path shows only the end of it. Both names go on both sides, so that equal texts stay equal.
  const endings = own.length > 0 ? SIDES.map((name) => inJson(join(name, basename(roots[0] ?? '')))) : [];
  const hidden = inJson(join('<side>', basename(roots[0] ?? '')));
  return (line) => {
    if (!/^\{"type": ?"outcomes"/.test(line)) return line;
    let text = line;
    for (const [root, parent] of own) {
      if (text.includes(parent)) text = text.replaceAll(root, '<root>').replaceAll(parent, '<root>/..');
    }
    for (const ending of endings) if (text.includes(ending)) text = text.replaceAll(ending, hidden);
    return text;
  };
}
