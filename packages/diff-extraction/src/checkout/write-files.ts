import { copyFileSync, existsSync, linkSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { EXECUTABLE_MODE, isRegularFile, SYMLINK_MODE } from '../git/diff-output.js';
import type { Revision, Revisions, Side } from '../git/revisions.js';
import { isInside, prepareFile, realPathOf } from './paths.js';

// The synchronous calls here are several times cheaper than a trip through the thread pool for each file.
const FILES_BETWEEN_PAUSES = 500;

/** Gives the head those of the base's files that did not change. */
export async function shareUnchangedFiles(
  { base, head }: Revisions,
  paths: readonly string[],
  roots: Readonly<Record<Side, string>>,
  signal?: AbortSignal,
): Promise<void> {
  const folders = new Set<string>();
  let count = 0;
  for (const path of paths) {
    if (base.entries.get(path) !== head.entries.get(path) || !head.has(path)) continue;
    const target = join(roots.head, path);
    const folder = dirname(target);
    if (!folders.has(folder)) mkdirSync(folder, { recursive: true });
    folders.add(folder);
    linkOrCopy(join(roots.base, path), target);
    if (++count % FILES_BETWEEN_PAUSES === 0) await setImmediate(undefined, { signal });
  }
}

function linkOrCopy(from: string, to: string): void {
  try {
    linkSync(from, to);
  } catch {
    // Git mangles no name, but a name that is not UTF-8 cannot be spelled from here.
    if (existsSync(from)) copyFileSync(from, to);
  }
}

/** Written as stored on both sides, so that a conversion of line endings cannot apply to only one. */
export async function writeChangedFiles(
  revisions: Revisions,
  side: Side,
  root: string,
  workingTree: string,
): Promise<void> {
  for (const { [side]: entry } of revisions.differences) {
    if (!entry || !isRegularFile(entry)) continue;
    const content = await revisions[side].read(entry.path);
    const target = prepareFile(root, entry.path);
    rmSync(target, { force: true });
    if (content) writeFileSync(target, content, { mode: entry.mode === EXECUTABLE_MODE ? 0o755 : 0o644 });
    else if (side === 'head') copyFileSync(join(workingTree, entry.path), target);
  }
}

/** The targets of a revision's links, by path. */
export async function readSymlinks(revision: Revision): Promise<Map<string, string>> {
  const targets = new Map<string, string>();
  for (const { path, mode } of revision.entries.values()) {
    if (mode === SYMLINK_MODE) targets.set(path, (await revision.read(path))?.toString() ?? '');
  }
  return targets;
}

/** Keeps only the links that end inside the checkout. */
export function createSymlinks(targets: Iterable<readonly [string, string]>, root: string): void {
  const links: string[] = [];
  for (const [path, target] of targets) {
    // The usual `node_modules/` in .gitignore misses a link of that name, and the installed packages take its place.
    if (/(^|\/)node_modules$/.test(path)) continue;
    const place = prepareFile(root, path);
    rmSync(place, { recursive: true, force: true });
    if (!isInside(root, resolve(dirname(place), target))) continue;
    try {
      symlinkSync(target, place);
      links.push(place);
    } catch {
      // Where links need a privilege, git writes a plain file too.
      writeFileSync(place, target);
    }
  }
  // A chain of links can lead out although each looks harmless alone.
  const escaping = links.filter((link) => !isInside(root, realPathOf(link) ?? dirname(root)));
  for (const link of escaping) rmSync(link, { force: true });
}
