/** Which statement or item of the head is a base's one, edited. What has no partner was inserted or deleted. */
import type { SyntaxNode } from '../core/summary.js';
import { align, sameSyntax } from '../core/syntax-diff.js';
import { isConditional, isExit, isText, shapeOf, wordsIn } from './trees.js';

/** A deletion beside an insertion must not pass for one edit, or neither could be accepted without the other. */
const MIN_LIKENESS = 0.6;
const MAX_COMPARISONS = 10_000;

export interface Match {
  readonly base?: SyntaxNode;
  readonly head?: SyntaxNode;
}

/** All items of both lists, in order. */
export function pairItems(base: readonly SyntaxNode[], head: readonly SyntaxNode[]): Match[] {
  const matches: Match[] = [];
  let [inBase, inHead] = [0, 0];
  const closeGap = (baseEnd: number, headEnd: number): void => {
    for (const match of pairInGap(base.slice(inBase, baseEnd), head.slice(inHead, headEnd))) matches.push(match);
    [inBase, inHead] = [baseEnd + 1, headEnd + 1];
  };
  for (const [old, now] of align(base, head, shapeOf).pairs) {
    closeGap(base.indexOf(old, inBase), head.indexOf(now, inHead));
    matches.push({ base: old, head: now });
  }
  closeGap(base.length, head.length);
  return matches;
}

/** The base's items that follow an insertion. One that was deleted beside it does if a later insertion may be its rewrite. */
export function baseAfter(matches: readonly Match[], index: number): SyntaxNode[] {
  const rest = matches.slice(index + 1);
  const kept = rest.findIndex(({ base, head }) => base && head);
  const gap = kept === -1 ? rest : rest.slice(0, kept);
  const deleted = gap.flatMap(({ base }) => base ?? []);
  const rewritten = deleted.toReversed().slice(0, gap.length - deleted.length);
  return [...rewritten, ...rest.slice(gap.length).flatMap(({ base }) => base ?? [])];
}

/** The likeliest pair, and then those before and after it. */
function pairInGap(base: readonly SyntaxNode[], head: readonly SyntaxNode[]): Match[] {
  let best = { likeness: 0, inBase: 0, inHead: 0 };
  if (base.length * head.length <= MAX_COMPARISONS) {
    for (const [inBase, old] of base.entries()) {
      for (const [inHead, now] of head.entries()) {
        const likeness = likenessOf(old, now, base.length === head.length && inBase === inHead);
        if (likeness > best.likeness) best = { likeness, inBase, inHead };
      }
    }
  }
  if (best.likeness < MIN_LIKENESS)
    return [...head.map((one) => ({ head: one })), ...base.map((one) => ({ base: one }))];
  const { inBase, inHead } = best;
  return [
    ...pairInGap(base.slice(0, inBase), head.slice(0, inHead)),
    { base: base[inBase], head: head[inHead] },
    ...pairInGap(base.slice(inBase + 1), head.slice(inHead + 1)),
  ];
}

function likenessOf(base: SyntaxNode, head: SyntaxNode, inSamePlace: boolean): number {
  if (base.key !== undefined || head.key !== undefined) return base.key === head.key ? 2 : 0;
  const shared = sharedWords(base, head);
  // One name in a list of names is seldom another's new spelling.
  if (base.role !== 'step') return inSamePlace && !isText(base) && !isText(head) ? MIN_LIKENESS + shared : shared;
  return servesAlike(base, head) ? MIN_LIKENESS + shared : shared;
}

/** Both return, test the same, or give the same thing its value. */
function servesAlike(base: SyntaxNode, head: SyntaxNode): boolean {
  if (isExit(base) || isExit(head)) return base.label === head.label;
  if (base.binds && head.binds) return base.binds.some((name) => head.binds?.includes(name));
  if (isConditional(base) && isConditional(head)) return sameSyntax(base.children[0], head.children[0]);
  const [old, now] = [targetOf(base), targetOf(head)];
  return old !== undefined && sameSyntax(old, now);
}

function targetOf(step: SyntaxNode): SyntaxNode | undefined {
  return [step, ...step.children].find(({ label }) => /^(?:Aug)?Assign/.test(label))?.children[0];
}

const vocabularies = new WeakMap<SyntaxNode, ReadonlySet<string>>();

function vocabularyOf(node: SyntaxNode): ReadonlySet<string> {
  const words = vocabularies.get(node) ?? wordsIn([node]);
  vocabularies.set(node, words);
  return words;
}

/** From 0 to 1. */
export function sharedWords(base: SyntaxNode, head: SyntaxNode): number {
  const [old, now] = [vocabularyOf(base), vocabularyOf(head)];
  return (2 * [...old].filter((word) => now.has(word)).length) / (old.size + now.size || 1);
}
