import type { AST } from '@eslint-community/regexpp';
import type { Dice } from '../generate/dice.js';
import { cached } from '../model/lists.js';
import { parsePattern, type CharacterNode, type Pattern } from './parse.js';

const ALPHABET = [...'abcdefxyzABCDEFXYZ0123456789 \t\n\r!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~éÉß中😀'];
const MAX_LENGTH = 400;
const MAX_VISITS = 4000;
const MAX_OPTIONAL_PARTS = 12;
const classMembers = new WeakMap<CharacterNode, readonly (readonly string[])[]>();

/** Text that the pattern matches, lookarounds aside. With `near`, a count or a character may be just off. */
export function samplePattern(dice: Dice, source: string, flags = '', near = false): string | undefined {
  const pattern = parsePattern(source, flags);
  return pattern && new Sampler(dice, pattern, near).write(pattern.root);
}

/** Short texts that the pattern matches: one with none of its optional parts, and then one with each of them alone. */
export function sparseSamples(dice: Dice, source: string, flags = ''): string[] {
  const pattern = parsePattern(source, flags);
  if (!pattern) return [];
  const optional = new Set<AST.Quantifier>();
  const write = (wanted?: AST.Quantifier) =>
    new Sampler(dice, pattern, false, (node) => {
      if (node.max === 1 && node.min === 0) optional.add(node);
      // A group that repeats is the body of the text, as the numbers of a version are.
      const isBody = node.max > 1 && node.element.type.endsWith('Group');
      return Math.max(node.min, Number(node === wanted || isBody));
    }).write(pattern.root);
  const bare = write();
  return [bare, ...[...optional].slice(0, MAX_OPTIONAL_PARTS).map(write)];
}

class Sampler {
  readonly #captured = new Map<AST.CapturingGroup, string>();
  #length = 0;
  #visits = 0;

  constructor(
    private readonly dice: Dice,
    private readonly pattern: Pattern,
    private mayStray: boolean,
    private readonly countOf?: (node: AST.Quantifier) => number,
  ) {}

  write(node: AST.Pattern | AST.Element): string {
    if (this.#isFull()) return '';
    this.#visits++;
    switch (node.type) {
      case 'Pattern':
      case 'Group':
      case 'CapturingGroup': {
        const text = this.dice
          .pick(node.alternatives)
          .elements.map((element) => this.write(element))
          .join('');
        if (node.type === 'CapturingGroup') this.#captured.set(node, text);
        return text;
      }
      case 'Quantifier': {
        let text = '';
        for (let left = this.countOf?.(node) ?? this.#count(node); left > 0 && !this.#isFull(); left--)
          text += this.write(node.element);
        return text;
      }
      case 'Assertion':
        return '';
      case 'Backreference':
        return this.#counted([node.resolved].flat().map((group) => this.#captured.get(group) ?? '')[0] ?? '');
      default:
        return this.#counted(this.#strays(0.08) ? this.dice.pick(ALPHABET) : this.#character(node));
    }
  }

  #isFull(): boolean {
    return this.#length > MAX_LENGTH || this.#visits > MAX_VISITS;
  }

  #counted(text: string): string {
    this.#length += text.length;
    return text;
  }

  #strays(odds: number): boolean {
    if (!this.mayStray || !this.dice.chance(odds)) return false;
    this.mayStray = false;
    return true;
  }

  #count({ min, max }: AST.Quantifier): number {
    if (this.#strays(0.25)) return max < MAX_LENGTH && this.dice.chance(0.6) ? max + 1 : Math.max(0, min - 1);
    if (max < MAX_LENGTH && this.dice.chance(max > 20 ? 0.1 : 0.3)) return max;
    return this.dice.int(min, Math.min(max, min + this.dice.pick([1, 2, 2, 3, 6])));
  }

  #character(node: AST.Character | CharacterNode): string {
    const character =
      node.type === 'Character'
        ? String.fromCodePoint(node.value)
        : this.dice.pick(this.dice.pick(cached(classMembers, node, () => this.#members(node))));
    return this.pattern.ignoreCase && this.dice.chance(0.15) ? character.toUpperCase() : character;
  }

  /** Groups of a class's characters. Each written part is a group, so the dot of `[a-z.]` is no rarer than a letter. */
  #members(node: CharacterNode): string[][] {
    const held = (characters: readonly string[]) => characters.filter((one) => this.pattern.holds(node, one));
    const all = held(ALPHABET);
    const written = node.type === 'CharacterClass' && !node.negate ? node.elements.map(charactersOf) : [];
    const groups = [all, all.filter((one) => /[a-z\d]/i.test(one)), ...written.map(held)];
    const filled = groups.filter((group) => group.length > 0);
    return filled.length > 0 ? filled : [['']];
  }
}

function charactersOf(element: AST.CharacterClassElement): string[] {
  if (element.type === 'Character') return [String.fromCodePoint(element.value)];
  if (element.type !== 'CharacterClassRange') return [];
  const [from, to] = [element.min.value, element.max.value];
  const first = Array.from({ length: Math.min(26, to - from) }, (_, offset) => from + offset);
  return [...first, to].map((point) => String.fromCodePoint(point));
}
