/** Remembers files as they were before the code wrote to them, to report what it left behind and to put them back. */
import type { Effect } from '../../../protocol/outcome.js';
import { contentSnapshot, scrub } from '../values/text.js';
import { builtin } from './patching.js';
import { scene } from './scene.js';

const fs = builtin('fs');
const { dirname, join, sep } = builtin('path');

interface Entry {
  readonly kind: 'file' | 'folder' | 'link';
  readonly content: Buffer;
  readonly mode: number;
}

/** A path and all that lies under it, parents first. Empty where it does not exist. */
type Tree = Map<string, Entry>;

const atInputStart = new Map<string, Tree>();
const atCallStart = new Map<string, Tree>();

/** Set while the executor itself uses the file system. */
export const journal = { working: false };

function unobserved<T>(work: () => T): T {
  journal.working = true;
  try {
    return work();
  } finally {
    journal.working = false;
  }
}

function readTree(path: string, tree: Tree = new Map()): Tree {
  try {
    const stats = fs.lstatSync(path, { throwIfNoEntry: false });
    const { mode = 0 } = stats ?? {};
    if (stats?.isFile()) tree.set(path, { kind: 'file', content: fs.readFileSync(path), mode });
    if (stats?.isSymbolicLink()) tree.set(path, { kind: 'link', content: fs.readlinkSync(path, 'buffer'), mode });
    if (!stats?.isDirectory()) return tree;
    tree.set(path, { kind: 'folder', content: Buffer.alloc(0), mode });
    for (const name of fs.readdirSync(path).sort()) readTree(join(path, name), tree);
  } catch {
    // A name that no file can have, or a file that the code has made unreadable.
  }
  return tree;
}

export const isWithin = (folder: string, path: string): boolean => path === folder || path.startsWith(folder + sep);

export function beforeWrite(path: string): void {
  if (scene.loading) return;
  scene.touched = true;
  unobserved(() => {
    let top = path;
    while (!fs.existsSync(dirname(top)) && top !== dirname(top)) top = dirname(top);
    for (const known of [atInputStart, atCallStart]) {
      if (![...known.keys()].some((other) => isWithin(other, top))) known.set(top, readTree(top));
    }
  });
}

export function forgetEarlierWrites(): void {
  atCallStart.clear();
}

const same = (a: Entry | undefined, b: Entry | undefined): boolean =>
  a && b ? a.kind === b.kind && a.content.equals(b.content) : a === b;

/** What lay at each path before the first write: a later, wider record may already hold the work of an earlier one. */
function earliest(known: Map<string, Tree>): [before: Tree, now: Tree] {
  const [before, now]: [Tree, Tree] = [new Map(), new Map()];
  for (const [top, tree] of [...known].reverse()) {
    for (const path of before.keys()) if (isWithin(top, path)) before.delete(path);
    for (const [path, entry] of tree) before.set(path, entry);
    readTree(top, now);
  }
  return [before, now];
}

const pathsOf = (...trees: Tree[]): string[] => [...new Set(trees.flatMap((tree) => [...tree.keys()]))].sort();

function leftBehind(): Effect[] {
  const [before, now] = earliest(atCallStart);
  return pathsOf(before, now).flatMap((path): Effect[] => {
    const [old, entry] = [before.get(path), now.get(path)];
    if (same(old, entry) || (entry ?? old)?.kind === 'folder') return [];
    const name = scrub(path).replaceAll(sep, '/').replace('<root>/', '');
    return [{ kind: 'file', path: name, content: entry ? contentSnapshot(entry.content) : null }];
  });
}

function restore(): void {
  const [before, now] = earliest(atInputStart);
  for (const path of pathsOf(before, now)) {
    const [old, entry] = [before.get(path), now.get(path)];
    if (same(old, entry) && old?.mode === entry?.mode) continue;
    // A file is rewritten where it is, since the code may hold it open.
    if (entry && (old?.kind !== entry.kind || entry.kind === 'link')) fs.rmSync(path, { recursive: true, force: true });
    if (old?.kind === 'link') fs.symlinkSync(old.content, path);
    if (!old || old.kind === 'link') continue;
    if (old.kind === 'folder') fs.mkdirSync(path, { recursive: true });
    else if (!same(old, entry)) fs.writeFileSync(path, old.content);
    fs.chmodSync(path, old.mode);
  }
}

export function closeJournal(): Effect[] {
  if (atInputStart.size === 0) return [];
  return unobserved(() => {
    const effects = leftBehind();
    restore();
    atInputStart.clear();
    atCallStart.clear();
    return effects;
  });
}
