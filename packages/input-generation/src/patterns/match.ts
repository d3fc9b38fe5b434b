import type { AST } from '@eslint-community/regexpp';
import { parsePattern, type Pattern } from './parse.js';

const MAX_STEPS = 200_000;

/**
 * Whether the pattern is found in the text. It follows every way through the pattern at once, so it never
 * backtracks. Backreferences, lookbehinds and word boundaries are taken on trust, as is a pattern that cannot be read.
 */
export function matches(source: string, text: string, flags = ''): boolean {
  const pattern = parsePattern(source, flags);
  if (!pattern) return true;
  const characters = [...text];
  return new Matcher(pattern, characters).after(pattern.root, [...characters.keys(), characters.length]).length > 0;
}

class Matcher {
  #steps = 0;

  constructor(
    private readonly pattern: Pattern,
    private readonly text: readonly string[],
  ) {}

  /** Where a match of the node can end, given where it can start. */
  after(node: AST.Pattern | AST.Element, starts: readonly number[]): readonly number[] {
    this.#steps += starts.length;
    if (starts.length === 0 || this.#steps > MAX_STEPS) return [];
    switch (node.type) {
      case 'Pattern':
      case 'Group':
      case 'CapturingGroup':
        return this.#afterAny(node.alternatives, starts);
      case 'Quantifier':
        return this.#afterRepeats(node, starts);
      case 'Assertion':
        return starts.filter((at) => this.#holdsAt(node, at));
      case 'Backreference':
        return [...this.text.keys(), this.text.length].slice(Math.min(...starts));
      case 'Character': {
        const fold = (text: string) => (this.pattern.ignoreCase ? text.toLowerCase() : text);
        return this.#step(starts, (character) => fold(character) === fold(String.fromCodePoint(node.value)));
      }
      default:
        return this.#step(starts, (character) => this.pattern.holds(node, character));
    }
  }

  #afterAny(alternatives: readonly AST.Alternative[], starts: readonly number[]): readonly number[] {
    const ends = alternatives.flatMap(({ elements }) => elements.reduce((at, node) => this.after(node, at), starts));
    return [...new Set(ends)];
  }

  #afterRepeats({ element, min, max }: AST.Quantifier, starts: readonly number[]): readonly number[] {
    let front = starts;
    for (let count = 0; count < min && front.length > 0; count++) front = this.after(element, front);
    const ends = new Set(front);
    for (let count = min; count < max && front.length > 0; count++) {
      front = this.after(element, front).filter((at) => !ends.has(at));
      for (const at of front) ends.add(at);
    }
    return [...ends];
  }

  #holdsAt(node: AST.Assertion, at: number): boolean {
    if (node.kind === 'start') return at === 0;
    if (node.kind === 'end') return at === this.text.length;
    return node.kind !== 'lookahead' || this.#afterAny(node.alternatives, [at]).length > 0 !== node.negate;
  }

  #step(starts: readonly number[], accepts: (character: string) => boolean): number[] {
    return starts.filter((at) => at < this.text.length && accepts(this.text[at] ?? '')).map((at) => at + 1);
  }
}
