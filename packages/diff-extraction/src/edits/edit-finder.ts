import { isUtf8 } from 'node:buffer';
import type { DataFiles } from '../core/data-files.js';
import type { Impact } from '../core/impact.js';
import { isFunction, type Pair } from '../core/matching.js';
import type { Located } from '../core/module.js';
import type { SourceOptions, Sources } from '../core/sources.js';
import type { SyntaxNode } from '../core/summary.js';
import { decodeText } from '../core/text.js';
import { spellLink } from '../core/top-level.js';
import type { Edit, Patch } from '../edit.js';
import { SIDES, type Side } from '../git/revisions.js';
import { restoreBelongings, spellAdded, spellBelongings, writePythonImport, writeScriptImport } from './belongings.js';
import { isUnit } from './holes.js';
import { SourceText } from './source-text.js';
import { type Piece, splitDefinition, type Texts } from './split.js';
import { findRequired, join, joinMoved } from './ties.js';
import { digestOf, isExit, nodesIn, shapeOf, spell, wordsIn } from './trees.js';

/** A definition with more was rewritten, and is one edit. */
const MAX_PIECES = 48;

/** Splits each cause of a change into its edits. */
export class EditFinder {
  private readonly edits = new Map<string, readonly Edit[]>();
  private readonly texts = new Map<Located['module'], SourceText>();
  private readonly pairs: ReadonlyMap<string, Pair>;
  private causesAtLoad: ReadonlySet<string> | undefined;

  constructor(
    private readonly sources: Sources,
    private readonly impact: Impact,
    private readonly data: DataFiles,
    private readonly options: SourceOptions,
  ) {
    this.pairs = new Map([...sources.pairs.values()].flatMap((pair) => (pair.edited ? [[pair.id, pair]] : [])));
  }

  /** At least one. */
  of(cause: string): readonly Edit[] {
    const known = this.edits.get(cause);
    if (known) return known;
    const pair = this.pairs.get(cause);
    const split = pair ? this.split(pair) : [];
    const edits = split.length > 0 ? split : [this.whole(cause, pair)];
    this.edits.set(cause, edits);
    return edits;
  }

  private split({ id, base, head }: Pair): Edit[] {
    const [old, now] = [base?.definition.syntax, head?.definition.syntax];
    const [oldText, newText] = [base, head].map((version) => version && this.textOf(version));
    if (!base || !head || !old || !now || !oldText || !newText || now.label !== 'parts') return [];
    const [texts, trees] = [
      { base: oldText, head: newText },
      { base: old, head: now },
    ];
    const all = splitDefinition(old, now, texts, base.definition.name === head.definition.name);
    const pieces = all.length > MAX_PIECES ? [join(all)] : joinMoved(all, trees);
    const claimed = new Set(pieces.flatMap((piece) => [...wordsIn(piece.head, piece.holes)]));
    const digests = new Map<Piece, string>();
    for (const piece of pieces) {
      const spelt = SIDES.map((side) => piece[side].map((node) => spell(node, piece.holes)));
      const words = wordsIn(piece.head, piece.holes);
      const belongings = spellBelongings({ base, head }, words, claimed, this.sources, this.data);
      let digest = digestOf(id, spelt, placeOf(piece, old), belongings);
      while ([...digests.values()].includes(digest)) digest = digestOf(digest);
      digests.set(piece, digest);
    }
    const required = findRequired(pieces, trees);
    return pieces.map((piece) => ({
      cause: id,
      digest: digests.get(piece) ?? '',
      requires: [...(required.get(piece) ?? [])].flatMap((other) => digests.get(other) ?? []),
      ...this.describe(id, piece, { base, head }, texts),
    }));
  }

  private describe(
    cause: string,
    piece: Piece,
    versions: Readonly<Record<Side, Located>>,
    texts: Texts,
  ): Omit<Edit, 'cause' | 'digest' | 'requires'> {
    const { sources, options } = this;
    const { runs, patches, holes } = piece;
    const [old, now] = [wordsIn(piece.base, holes), wordsIn(piece.head, holes)];
    const writeImport = options.language.name === 'python' ? writePythonImport : writeScriptImport;
    const restored = (): Patch[] => restoreBelongings(versions, old, { sources, text: texts.head, writeImport });
    const ranOn = (side: Side) => ({ file: versions[side].module.file, spans: runs?.[side] ?? [] });
    const { line, endLine } = versions.head.definition;
    return {
      file: versions.head.module.file,
      ...(patches?.length ? linesOf(patches, texts.head) : { line, endLine }),
      ...(runs && !this.mattersAtLoad(cause) && { runs: { base: ranOn('base'), head: ranOn('head') } }),
      exits: nodesIn(piece.head, holes).flatMap((node) => (isExit(node) && isUnit(node) ? [node.span] : [])),
      ...(patches && { undo: { source: texts.head.text, patches: [...restored(), ...patches] } }),
      words: wordsOf(old, now),
    };
  }

  /** For what was added or removed, for data, and for a name that now stands for something else. */
  private whole(cause: string, pair: Pair | undefined): Edit {
    const [path = cause, name = ''] = cause.split('::');
    const file = pair?.latest.module.file ?? path;
    const { line = 1, endLine = 1 } = pair?.head?.definition ?? {};
    const syntax = SIDES.map((side) => pair?.[side]?.definition.syntax);
    const added = spellAdded(pair?.head ? [pair.head] : [], this.sources, this.data);
    const spelt = pair && [syntax[0] && shapeOf(syntax[0]), added];
    const digest = digestOf(cause, spelt ?? this.spellName(file, name));
    const words = wordsOf(wordsIn(syntax[0] ? [syntax[0]] : []), wordsIn(syntax[1] ? [syntax[1]] : []));
    return { cause, digest, file, line, endLine, exits: [], requires: [], words };
  }

  /** Where its own line does not show what changed, any edit of the file may have. */
  private spellName(file: string, name: string): unknown {
    const [old, now] = SIDES.map((side) => {
      const { links, exports } = this.sources.names[side].modules.get(file)?.summary ?? {};
      return [links?.get(name), exports?.get(name)].map((link) => link && spellLink(link)).join();
    });
    return old === now ? SIDES.map((side) => this.options.revisions[side].entries.get(file)?.id) : [old, now];
  }

  /** What runs while modules load is counted for no input. */
  private mattersAtLoad(cause: string): boolean {
    const { names, pairs } = this.sources;
    const { effects } = this.impact;
    if (!this.causesAtLoad) {
      const values = [...effects.keys()].filter((pair) => !isFunction(pair) || pair.latest.definition.computed);
      const called = [...names.head.modules.values()]
        .flatMap((module) => (module.summary.restUses ?? []).map((link) => names.head.meaningOf(module, link)))
        .flatMap((meaning) => names.head.usedBy(meaning).flatMap((definition) => pairs.get(definition) ?? []));
      this.causesAtLoad = new Set([...values, ...called].flatMap((pair) => [...(effects.get(pair)?.causes ?? [])]));
    }
    return this.causesAtLoad.has(cause);
  }

  /** Undefined where the text would not be the same once it is written again. */
  private textOf({ module }: Located): SourceText | undefined {
    const content = this.sources.originals.get(module);
    const text =
      this.texts.get(module) ??
      (content && new SourceText(decodeText(content), this.options.language.name === 'python'));
    if (text) this.texts.set(module, text);
    return content && text?.text.includes('\uFFFD') && !isUtf8(content) ? undefined : text;
  }
}

/**
 * Tells an edit from one that reads alike elsewhere in the definition, by the base alone and not by its neighbours: which
 * of the base's equal statements it alters, or under what heading it is inserted, and ahead of how many that matter.
 */
function placeOf({ base: [first], within, ahead }: Piece, tree: SyntaxNode): unknown {
  const nodes = nodesIn([tree]);
  const equals = first ? nodes.filter((node) => node.label === first.label && shapeOf(node) === shapeOf(first)) : [];
  const owner = within && nodes.find(({ children }) => children.includes(within));
  const isTop = !owner || tree.children.includes(owner);
  const bodies = new Set(isTop ? [] : nodesIn([owner]).filter((node) => node.role === 'block' || node === within));
  return [first && equals.indexOf(first), !isTop && [spell(owner, bodies), owner.children.indexOf(within)], ahead];
}

function wordsOf(old: ReadonlySet<string>, now: ReadonlySet<string>): Edit['words'] {
  const all = [...new Set([...old, ...now])];
  return { all, changed: all.filter((word) => old.has(word) !== now.has(word)) };
}

/** The lines on which the text really differs. */
function linesOf(patches: readonly Patch[], head: SourceText): Pick<Edit, 'line' | 'endLine'> {
  const written = patches.filter(({ start, end }) => end > start);
  const lines = (written.length > 0 ? written : patches).flatMap(({ start, end, text }) => {
    let [from, to] = [start, end];
    while (from < end && head.text[from] === text[from - start]) from++;
    while (to > from && head.text[to - 1] === text[text.length - (end - to) - 1]) to--;
    return [head.lineAt(from), head.lineAt(Math.max(from, to - 1))];
  });
  return { line: Math.min(...lines), endLine: Math.max(...lines) };
}
