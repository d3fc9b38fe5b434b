import { basename, dirname, sep } from 'node:path';
import type { Side } from '@confidence-scorer/input-generation';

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
  return (line) => {
    let text = line;
    for (const [root, parent] of own) {
      if (text.includes(parent) && /^\{"type": ?"outcomes"/.test(text))
        text = text.replaceAll(root, '<root>').replaceAll(parent, '<root>/..');
    }
    return text;
  };
}
