/**
 * Code that looks for a marker on one text, as for the `.*` of a wildcard, mostly goes on to compare the rest with
 * another text. Unrelated texts always disagree, so here both are written from the same one.
 */
import type { Kit } from '../generate/draw.js';
import { distinct, interleave, take } from '../model/lists.js';
import { matches } from '../patterns/match.js';
import { sparseSamples } from '../patterns/sample.js';
import type { Input } from '../recipe.js';
import { layoutOf, type Place } from '../search/layout.js';
import type { Trial } from './bench.js';

const MAX_MARKERS = 2;
const MAX_ECHOES = 24;

/** The markers of one function each get one turn. */
export class Echoes {
  readonly #markers = new Set<string>();

  constructor(private readonly kit: Kit) {}

  of({ input, comparisons }: Trial, priority: (site: number) => number): Input[] {
    if (this.#markers.size >= MAX_MARKERS) return [];
    const { places } = layoutOf(this.kit, input);
    const texts = places.filter(({ shape }) => shape?.kind === 'text');
    for (const [site, op, subject, marker] of comparisons.values()) {
      if ((op !== 'startsWith' && op !== 'endsWith') || priority(site) <= 0 || this.#markers.has(marker)) continue;
      const marked = texts.find(({ value }) => value === subject);
      const other = texts.find((place) => place !== marked);
      if (!marked || !other || !this.kit.signature.constants.strings.includes(marker)) continue;
      this.#markers.add(marker);
      return [...take(this.#textsFor(other), MAX_ECHOES)].flatMap((text) => {
        const moved = layoutOf(this.kit, other.put(text)).places[places.indexOf(marked)];
        return moved?.put(op === 'endsWith' ? text + marker : marker + text) ?? [];
      });
    }
    return [];
  }

  /** Its own text, its examples, and others of the patterns that it matches. Each also with round numbers. */
  #textsFor({ value, spec }: Place): string[] {
    const { dice, lexicon } = this.kit;
    const seen = [value, ...(spec.examples ?? [])].filter((text) => typeof text === 'string');
    const patterns = lexicon.patterns.filter(({ source, flags }) => matches(source, seen[0] ?? '', flags));
    const samples = patterns.map(({ source, flags }) => sparseSamples(dice, source, flags));
    const texts = distinct(interleave([seen, ...samples]));
    return distinct(texts.flatMap((text) => [text, rounded(text)]));
  }
}

/** Its first number is 1 and the others are 0, as in 1.0.0. */
function rounded(text: string): string {
  return text.replace(/\d+/g, '0').replace('0', '1');
}
