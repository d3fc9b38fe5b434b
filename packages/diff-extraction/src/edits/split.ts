/** Splits two versions of a definition into pieces, each with the patches that take it out of the head's text. */
import type { SyntaxNode } from '../core/summary.js';
import { sameSyntax } from '../core/syntax-diff.js';
import type { Patch, Span } from '../edit.js';
import type { Side } from '../git/revisions.js';
import { findHoles, type Hole, isUnit, type Unit } from './holes.js';
import { baseAfter, pairItems, sharedWords } from './pair-items.js';
import type { SourceText, Stretch } from './source-text.js';
import { type Holes, isConditional, isExit, nodesIn, spell, variableOf, variablesSetBy } from './trees.js';

export interface Piece extends Readonly<Record<Side, readonly SyntaxNode[]>> {
  readonly holes: Holes;
  /** What runs whenever it matters. Absent for a definition's own heading or value. */
  readonly runs?: Readonly<Record<Side, readonly Span[]>>;
  /** The base's block or list that an insertion is in. */
  readonly within?: SyntaxNode;
  /** For each statement or branch that it inserts, how many of the base's come after it whose order matters to it. */
  readonly ahead?: readonly number[];
  /** Absent where it cannot be taken out. */
  readonly patches?: readonly Patch[];
}

export type Texts = Readonly<Record<Side, SourceText>>;

const spansOf = (...nodes: (SyntaxNode | undefined)[]): Span[] => nodes.filter(isUnit).map(({ span }) => span);
const FILLS_A_LIST = /^[.*]/;

/** `keepsName`: the heading of the base's version may stand in for the head's. */
export function splitDefinition(base: SyntaxNode, head: SyntaxNode, texts: Texts, keepsName: boolean): Piece[] {
  const splitter = new Splitter(texts);
  if (head.filler !== undefined || base.children.length !== head.children.length) splitter.splitList(base, head);
  else base.children.forEach((part, index) => splitter.split(part, head.children[index] ?? part));
  return splitter.pieces.map((piece) => {
    const [old, now] = [piece.base[0], piece.head[0]];
    if (!old || !now || !base.children.includes(old)) return piece;
    const isSameForm = old.label === now.label || piece.holes.size === 0;
    return { ...piece, runs: undefined, patches: keepsName && isSameForm ? piece.patches : undefined };
  });
}

class Splitter {
  readonly pieces: Piece[] = [];

  constructor(private readonly texts: Texts) {}

  split(base: SyntaxNode, head: SyntaxNode): void {
    if (sameSyntax(base, head)) return;
    if (head.filler !== undefined && base.filler === head.filler && base.label === head.label && head.children[0])
      return this.splitList(base, head);
    if (!isUnit(base) || !isUnit(head)) return void this.pieces.push({ base: [base], head: [head], holes: new Set() });
    const areConditional = isConditional(base) && isConditional(head);
    if (areConditional && this.splitChain(base, head)) return;

    const holes = findHoles(base, head);
    const patches = this.patchesAround(base, head, holes);
    const common = { holes: new Set(holes.flat()), runs: { base: [base.span], head: [head.span] } };
    // The condition is one edit, and what follows the first branch is another.
    const cut = areConditional ? holes.findIndex(([, now]) => isIn(head.children[1], now)) + 1 : 0;
    const parts =
      cut > 0
        ? [
            { base: base.children.slice(0, 2), head: head.children.slice(0, 2), patches: patches.slice(0, cut) },
            { base: base.children.slice(2), head: head.children.slice(2), patches: patches.slice(cut) },
          ]
        : [{ base: [base], head: [head], patches }];
    for (const part of parts) {
      const [old, now] = [part.base, part.head].map((nodes) => nodes.map((node) => spell(node, common.holes)).join());
      if (old !== now)
        this.pieces.push({ ...common, ...part, patches: part.patches.filter((one) => this.alters(one)) });
    }
    for (const [old, now] of holes) this.split(old, now);
  }

  splitList(base: SyntaxNode, head: SyntaxNode): void {
    const matches = pairItems(base.children, head.children);
    const { filler } = head;
    for (const [index, { base: old, head: now }] of matches.entries()) {
      if (old && now) {
        this.split(old, now);
        continue;
      }
      const next = (): SyntaxNode | undefined => matches.find((match, place) => place > index && match.head)?.head;
      const patch =
        filler === undefined ? undefined : now ? this.removal(now, filler) : this.restoration(old, next(), head);
      this.pieces.push({
        ...{ base: old ? [old] : [], head: now ? [now] : [], holes: new Set(), within: base },
        runs: isUnit(old ?? now) ? { base: spansOf(old), head: spansOf(now) } : undefined,
        ahead:
          now?.role === 'step'
            ? [baseAfter(matches, index).filter((other) => mattersTo(now, other)).length]
            : undefined,
        patches: patch && [patch],
      });
    }
  }

  /** A branch that comes into a chain of `else if`, or leaves it, is one edit, and the later ones are not. */
  private splitChain(base: Unit, head: Unit): boolean {
    const likeness = (old?: SyntaxNode, now?: SyntaxNode): number => {
      const [one, other] = [old?.children[0], now?.children[0]];
      return one && other ? sharedWords(one, other) + Number(sameSyntax(one, other)) : 0;
    };
    const [nextOld, nextNew] = [nextInChain(base), nextInChain(head)];
    const start = this.afterKeyword('head', head);
    const grew = chainLength(head) - chainLength(base);
    if (grew > 0 && nextNew && likeness(base, nextNew) > likeness(base, head)) {
      const patches = [{ start, end: this.afterKeyword('head', nextNew), text: '' }];
      const runs = { base: [], head: [head.span] };
      const ahead = [chainLength(base)];
      this.pieces.push({ base: [], head: head.children.slice(0, 2), holes: new Set(), runs, ahead, patches });
      this.split(base, nextNew);
      return true;
    }
    if (grew >= 0 || !nextOld || likeness(nextOld, head) <= likeness(base, head)) return false;
    const clause = [this.afterKeyword('base', base), this.afterKeyword('base', nextOld)] as const;
    const patches = [this.patch([start, start], clause)];
    const runs = { base: [base.span], head: [] };
    this.pieces.push({ base: base.children.slice(0, 2), head: [], holes: new Set(), runs, patches });
    this.split(nextOld, head);
    return true;
  }

  /** One for each stretch of text before, between and after the holes. */
  private patchesAround(base: Unit, head: Unit, holes: readonly Hole[]): Patch[] {
    const skipsKeyword = isConditional(base) && isConditional(head);
    const [old = [], now = []] = (['base', 'head'] as const).map((side, index) => {
      const whole = side === 'base' ? base : head;
      const [start, end] = this.stretchOf(side, whole);
      const inner = holes.flatMap((hole) => this.stretchOf(side, hole[index] ?? whole));
      return [skipsKeyword ? this.afterKeyword(side, whole) : start, ...inner, end];
    });
    const between = (offsets: number[], index: number): Stretch => [
      offsets[2 * index] ?? 0,
      offsets[2 * index + 1] ?? 0,
    ];
    return [...holes, undefined].map((_, index) => {
      const patch = this.patch(between(now, index), between(old, index));
      if (head.form !== 'expression') return patch;
      return { ...patch, text: `${index === 0 ? '(' : ''}${patch.text}${index === holes.length ? ')' : ''}` };
    });
  }

  private removal(item: SyntaxNode, filler: string): Patch | undefined {
    if (!isUnit(item)) return undefined;
    const [start, end] = this.stretchOf('head', item);
    return { start, end, text: filler };
  }

  /** Puts a deleted item back: before the one that follows it, or at the end of the list. */
  private restoration(item: SyntaxNode | undefined, next: SyntaxNode | undefined, list: SyntaxNode): Patch | undefined {
    const neighbour = next ?? list.children.at(-1);
    if (!isUnit(item) || !isUnit(neighbour)) return undefined;
    const [start, end] = this.stretchOf('head', neighbour);
    const indent = this.texts.head.indentAt(start);
    const joint = FILLS_A_LIST.test(list.filler ?? '') ? ', ' : `\n${indent}`;
    const text = this.texts.base.indented(this.stretchOf('base', item), indent);
    return next ? { start, end: start, text: text + joint } : { start: end, end, text: joint + text };
  }

  private patch([start, end]: Stretch, old: Stretch): Patch {
    return { start, end, text: this.texts.base.indented(old, this.texts.head.indentAt(start)) };
  }

  private alters({ start, end, text }: Patch): boolean {
    return this.texts.head.text.slice(start, end) !== text;
  }

  private stretchOf(side: Side, { span }: Unit): Stretch {
    return this.texts[side].stretchOf(span);
  }

  private afterKeyword(side: Side, conditional: Unit): number {
    return this.texts[side].text.indexOf('if', this.stretchOf(side, conditional)[0]) + 'if'.length;
  }
}

/** One of two statements may leave before the other runs, or sets a variable that the other names. */
function mattersTo(inserted: SyntaxNode, other: SyntaxNode): boolean {
  const [own, theirs] = [nodesIn([inserted]), nodesIn([other])];
  const feeds = (setters: readonly SyntaxNode[], readers: readonly SyntaxNode[]): boolean => {
    const names = new Set<string | undefined>(setters.flatMap(variablesSetBy));
    return readers.some((node) => names.has(variableOf(node)));
  };
  return theirs.some(isExit) || feeds(own, theirs) || feeds(theirs, own);
}

function nextInChain({ children }: SyntaxNode): Unit | undefined {
  const next = children[2]?.children[0];
  return isUnit(next) && next.form === 'chained' ? next : undefined;
}

function chainLength(conditional: SyntaxNode | undefined): number {
  return conditional ? 1 + chainLength(nextInChain(conditional)) : 0;
}

/** A branch without braces is a block only in the tree. */
function isIn(branch: SyntaxNode | undefined, hole: SyntaxNode): boolean {
  return branch === hole || branch?.children[0] === hole;
}
