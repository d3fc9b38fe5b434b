/** Remembers files as they were before the code wrote to them, to report what it left behind and to put them back. */
import type { Effect, Snapshot } from '@confidence-scorer/executor-api';
import { scene } from '../observe/scene.js';
import { contentSnapshot, scrub } from '../observe/text.js';
import { builtin } from '../realm/patching.js';
import { exists, realPath, shown } from './paths.js';

const fs = builtin('fs');
const { dirname, join, sep } = builtin('path');

const PERMISSIONS = 0o7777;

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

export function unobserved<T>(work: () => T): T {
  const { working } = journal;
  journal.working = true;
  try {
    return work();
  } finally {
    journal.working = working;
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

/** Whether the input has written the path, or made a folder above it. */
export function hasMade(path: string): boolean {
  return [...atInputStart].some(([top, tree]) => isWithin(top, path) && (tree.size === 0 || tree.has(path)));
}

export function beforeWrite(path: string): void {
  if (scene.loading) return;
  scene.touched = true;
  unobserved(() => {
    let top = path;
    while (!exists(dirname(top)) && top !== dirname(top)) top = dirname(top);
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
    // Where a link has taken the place of a folder above it, the path leads to another's files.
    if (realPath(top, false) === top) readTree(top, now);
  }
  return [before, now];
}

const pathsOf = (...trees: Tree[]): string[] => [...new Set(trees.flatMap((tree) => [...tree.keys()]))].sort();

function contentOf({ kind, content }: Entry): Snapshot {
  return kind === 'link' ? { $: 'named', name: `a link to ${scrub(content.toString())}` } : contentSnapshot(content);
}

function hasNewMode(old: Entry | undefined, { kind, mode }: Entry): boolean {
  if (kind === 'link') return false;
  if (old?.kind !== kind) return (mode & PERMISSIONS) !== (kind === 'folder' ? 0o755 : 0o644);
  // The checkout was made under the user's mask, which may let the group write.
  return mode !== old.mode && mode !== (old.mode & ~0o020);
}

function leftBehind(): Effect[] {
  const [before, now] = earliest(atCallStart);
  const filled = new Set([...now.keys()].map((path) => dirname(path)));
  const effects: Effect[] = [];
  const leave = (path: string, content: Snapshot): number => effects.push({ kind: 'file', path, content });
  for (const path of pathsOf(before, now)) {
    const [old, entry] = [before.get(path), now.get(path)];
    const [oldFile, file] = [old, entry].map((it) => (it?.kind === 'folder' ? undefined : it));
    const name = shown(path).replace('<root>/', '');
    if (!same(oldFile, file)) leave(name, file ? contentOf(file) : null);
    else if (old?.kind !== entry?.kind && !filled.has(path) && !name.startsWith('<scratch>/tmp/'))
      leave(`${name}/`, entry ? { $: 'named', name: 'an empty folder' } : null);
    if (entry && hasNewMode(old, entry))
      leave(`the mode of ${name}`, (entry.mode & PERMISSIONS).toString(8).padStart(3, '0'));
  }
  return effects;
}

/** With what it holds, whose paths lead elsewhere once a link is back in its place. */
function remove(path: string, now: Tree): void {
  if (now.get(path)?.kind !== 'folder') return fs.unlinkSync(path);
  fs.rmSync(path, { recursive: true, force: true });
  for (const held of now.keys()) if (isWithin(path, held)) now.delete(held);
}

function restore(): void {
  const [before, now] = earliest(atInputStart);
  for (const path of pathsOf(before, now)) {
    const [old, entry] = [before.get(path), now.get(path)];
    if (same(old, entry) && old?.mode === entry?.mode) continue;
    // A file is rewritten where it is, since the code may hold it open.
    if (entry && (old?.kind !== entry.kind || entry.kind === 'link')) remove(path, now);
    if (old?.kind === 'link') fs.symlinkSync(old.content, path);
    if (!old || old.kind === 'link') continue;
    if (old.kind === 'folder') fs.mkdirSync(path, { recursive: true });
    else if (!same(old, entry)) {
      if (entry?.kind === 'file') fs.chmodSync(path, 0o600);
      fs.writeFileSync(path, old.content);
    }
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
