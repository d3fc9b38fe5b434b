import type { Overlay } from '@confidence-scorer/executor-api';
import type { Edit } from '../contract.js';

type Patch = NonNullable<Edit['undo']>['patches'][number];

export const without = (edits: readonly Edit[], others: readonly Edit[]): Edit[] =>
  edits.filter((edit) => !others.includes(edit));

export const isWithin = (edits: readonly Edit[], others: readonly Edit[]): boolean =>
  edits.every((edit) => others.includes(edit));

/** The edits that may matter to one function, and how they hang together. */
export class EditSet {
  readonly all: readonly Edit[];
  private readonly closures = new Map<Edit, readonly Edit[]>();

  constructor(edits: readonly Edit[]) {
    const byDigest = new Map(edits.map((edit) => [edit.digest, edit]));
    this.all = [...byDigest.values()];
    // A statement that fills several constants is an edit of each.
    const places = new Map(this.all.map((edit) => [edit, edit.undo && JSON.stringify([edit.file, edit.undo.patches])]));
    for (const edit of this.all) {
      const needed = new Set([
        edit,
        ...this.all.filter((other) => other.undo && places.get(other) === places.get(edit)),
      ]);
      for (const { requires } of needed) for (const digest of requires) needed.add(byDigest.get(digest) ?? edit);
      this.closures.set(edit, [...needed]);
    }
  }

  /** These and all that they require, in the order of `all`. */
  closed(edits: readonly Edit[]): Edit[] {
    const needed = new Set(edits.flatMap((edit) => this.closures.get(edit) ?? []));
    return this.all.filter((edit) => needed.has(edit));
  }

  /** What is left when some are taken out, together with those that require them. */
  less(edits: readonly Edit[], taken: readonly Edit[]): Edit[] {
    return edits.filter((edit) => !this.closures.get(edit)?.some((needed) => taken.includes(needed)));
  }

  /** Those that have to be undone so that, of the ones `among`, only the `kept` stay. */
  toUndo(among: readonly Edit[], kept: readonly Edit[]): Edit[] {
    const staying = this.closed([...kept, ...this.all.filter(({ undo }) => !undo)]);
    return without(this.all, this.less(this.all, without(among, staying)));
  }
}

/** The head's files, with these edits taken out. */
export function overlayWithout(edits: readonly Edit[]): Overlay {
  const files = new Map<string, { source: string; patches: Map<string, Patch> }>();
  for (const { file, undo } of edits) {
    if (!undo) continue;
    const entry = files.get(file) ?? { source: undo.source, patches: new Map<string, Patch>() };
    files.set(file, entry);
    // Two edits may both bring back one helper.
    for (const patch of undo.patches) entry.patches.set(JSON.stringify(patch), patch);
  }
  return Object.fromEntries([...files].map(([file, { source, patches }]) => [file, patched(source, patches.values())]));
}

function patched(source: string, patches: Iterable<Patch>): string {
  let [text, done] = ['', 0];
  for (const patch of [...patches].sort((one, other) => one.start - other.start || one.end - other.end)) {
    if (patch.start < done) continue;
    text += source.slice(done, patch.start) + patch.text;
    done = patch.end;
  }
  return text + source.slice(done);
}
