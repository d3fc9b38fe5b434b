import type { ChangedFile } from '@confidence-scorer/diff-extraction';

/** A saved input names its classes by their files. This tells it where the head that it is replayed on has moved them. */
export function followMoves(input: unknown, files: readonly ChangedFile[]): unknown {
  const moves = new Map(files.flatMap(({ basePath, path }) => (basePath === undefined ? [] : [[basePath, path]])));
  if (moves.size === 0 || input === undefined) return input;
  return JSON.parse(JSON.stringify(input), (_key, part: { module?: string; name?: string } | null) => {
    const headModule = part?.name !== undefined && part.module !== undefined && moves.get(part.module);
    return headModule ? { headModule, ...part } : part;
  });
}
