export const SYMLINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';
export const EXECUTABLE_MODE = '100755';

export interface TreeEntry {
  readonly path: string;
  readonly mode: string;
  readonly id: string;
}

export function isRegularFile(entry: TreeEntry): boolean {
  return entry.mode.startsWith('100');
}

/** A file that differs. An added one has no `base`, and a deleted one no `head`. */
export interface FileDifference {
  /** The head's path, if it has one. */
  readonly path: string;
  readonly base?: TreeEntry;
  readonly head?: TreeEntry;
  readonly patch: string;
}

const RAW_RECORD = /:(\d+) (\d+) (\w+) (\w+) ([A-Z])\d*\0([^\0]*)\0/y;

/** Reads the output of `--raw -z --patch`: a record for each file, then their patches in the same order. */
export function parseDifferences(output: string): FileDifference[] {
  const records = [];
  let offset = 0;
  for (;;) {
    RAW_RECORD.lastIndex = offset;
    const match = RAW_RECORD.exec(output);
    if (!match) break;
    offset = RAW_RECORD.lastIndex;
    const [, baseMode = '', headMode = '', baseId = '', headId = '', status, basePath = ''] = match;
    let path = basePath;
    if (status === 'R') {
      path = output.slice(offset, output.indexOf('\0', offset));
      offset += path.length + 1;
    }
    records.push({ status, path, base: entry(basePath, baseMode, baseId), head: entry(path, headMode, headId) });
  }
  const patches = output.slice(offset + 1).split(/(?<=\n)(?=diff --git )/);
  let next = 0;
  return records.map(({ status, ...file }) => {
    // A file that became a link, or the reverse, is printed as a deletion and an addition.
    const count = status === 'T' ? 2 : 1;
    next += count;
    return { ...file, patch: patches.slice(next - count, next).join('') };
  });
}

function entry(path: string, mode: string, id: string): TreeEntry | undefined {
  return Number(mode) === 0 ? undefined : { path, mode, id };
}

export function isBinaryPatch(patch: string): boolean {
  return /\nBinary files .* differ\n/.test(patch);
}

/** The runs of lines that a patch adds, as first and last line of the head. */
export function addedLines(patch: string): [number, number][] {
  const runs: [number, number][] = [];
  let line: number | undefined;
  for (const text of patch.split('\n')) {
    if (text.startsWith('diff ')) line = undefined;
    else if (text.startsWith('@@')) line = Number(/\+(\d+)/.exec(text)?.[1]);
    else if (line !== undefined && text.startsWith(' ')) line++;
    else if (line !== undefined && text.startsWith('+')) {
      const last = runs.at(-1);
      if (last?.[1] === line - 1) last[1] = line;
      else runs.push([line, line]);
      line++;
    }
  }
  return runs;
}
