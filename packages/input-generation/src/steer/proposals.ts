/** What to try for one comparison, without tracing anything. What turns its outcome comes first, and then near misses. */
import { fullDocuments } from '../generate/documents.js';
import type { Kit } from '../generate/draw.js';
import { EDGE_DAYS, FORMATS } from '../generate/formats.js';
import { resized, variantOf } from '../generate/text.js';
import { distinct, interleave, times } from '../model/lists.js';
import { matches } from '../patterns/match.js';
import { samplePattern } from '../patterns/sample.js';
import type { Input } from '../recipe.js';
import { layoutOf } from '../search/layout.js';
import type { Comparison, Operand } from '../spec.js';
import type { Trial } from './bench.js';
import { jsonRetyped, jsonSeeds, MAX_KEYS } from './json-text.js';
import { knobsOf, resizedFields, type Knob } from './knobs.js';
import { partsFound, refitted } from './refit.js';
import { around } from './solve.js';
import { Substituter } from './substitute.js';

const MAX_MEMBERS = 16;

type Format = Extract<Comparison, readonly [number, 'parses', ...unknown[]]>[3];

/** What can be proposed near one trial, and the knobs of its input. */
export function proposerFor(kit: Kit, { input, comparisons }: Trial): { proposer: Proposer; knobs: Knob[] } {
  const layout = layoutOf(kit, input);
  const all = [...comparisons.values()];
  const separators = distinct(all.toReversed().flatMap(([, op, , part]) => (op === 'split' && part ? [part] : [])));
  const kept = distinct(partsFound(all));
  const knobs = knobsOf(kit, layout, { separators: separators.slice(0, 2), kept });
  return { proposer: new Proposer(kit, new Substituter(kit, layout), knobs, kept), knobs };
}

class Proposer {
  constructor(
    private readonly kit: Kit,
    private readonly substituter: Substituter,
    private readonly knobs: readonly Knob[],
    private readonly kept: readonly string[],
  ) {}

  propose(comparison: Comparison): Iterable<Input> {
    switch (comparison[1]) {
      case 'in':
        return this.#lookUp(comparison[2], comparison[3]);
      case 'matches':
        return this.#instead(comparison[2], this.#matching(comparison[2], comparison[3]));
      case 'parses':
        return this.#instead(comparison[2], this.#parsable(comparison[2], comparison[3]));
      case 'split': {
        const [, , subject, separator] = comparison;
        const joined = (fields: readonly string[]) => fields.join(separator);
        const longer = joined([subject, 'b']);
        const numerals = [3, 2, 4, 5, 6].map((count) => joined(resizedFields([], count)));
        return this.#instead(subject, [
          longer,
          joined([longer, 'c']),
          ...numerals,
          subject + separator,
          separator + subject,
          joined([subject, '', 'b']),
        ]);
      }
      case 'startsWith':
      case 'endsWith':
      case 'includes':
        return this.#containing(comparison[1], comparison[2], comparison[3]);
      default:
        return this.#compared(comparison[1], comparison[2], comparison[3]);
    }
  }

  /** The subject replaced by each text. Where it cannot be found in the input, any text may be what it came from. */
  *#instead(subject: string, texts: readonly string[]): Generator<Input> {
    const lanes = texts.map((text) => this.substituter.replaced(subject, text));
    let found = false;
    for (const input of interleave(lanes)) {
      found = true;
      yield input;
    }
    if (!found) yield* interleave(texts.slice(0, 2).map((text) => this.substituter.anywhere(text)));
  }

  *#compared(op: string, left: Operand, right: Operand): Generator<Input> {
    const directions = bothWays(left, right);
    if (typeof left === 'number' && typeof right === 'number') {
      const lanes = bothWays(left, right).flatMap(([have, want]) =>
        this.knobs.filter(({ value }) => value === have).map((knob) => around(knob, want)),
      );
      yield* interleave(lanes);
    }
    yield* interleave(directions.map(([have, want]) => this.substituter.replaced(have, want)));
    if (typeof left === 'number' && typeof right === 'number' && op !== '==') {
      // A character's code has no knob, and equality does not turn a strict comparison.
      const past = (have: number, want: number) => this.substituter.replaced(have, want + Math.sign(want - have));
      yield* interleave([past(left, right), past(right, left)]);
    }
    if (typeof left !== 'string' || typeof right !== 'string') {
      const text = [left, right].find((operand) => typeof operand === 'string');
      return text === undefined ? undefined : yield* this.substituter.anywhere(text);
    }
    const near = (want: string) =>
      op === '==' ? [variantOf(this.kit.dice, want), `${want}a`] : [`${want}a`, want.slice(0, -1)];
    yield* this.#instead(left, [right, ...near(right)]);
    yield* interleave(near(left).map((text) => this.substituter.replaced(right, text)));
  }

  *#containing(op: 'startsWith' | 'endsWith' | 'includes', subject: string, part: string): Generator<Input> {
    const half = subject.length >> 1;
    const inside = subject.slice(0, half) + part + subject.slice(half);
    const [atStart, atEnd] = [part + subject, subject + part];
    const placed = {
      startsWith: [atStart, part, atEnd],
      endsWith: [atEnd, part, atStart],
      includes: [inside, atStart, atEnd, part],
    };
    const missed = [
      `a${subject}`,
      `${subject}a`,
      subject.replace(part, ''),
      subject.toUpperCase(),
      atStart,
      atEnd,
      part,
    ];
    const [best = ''] = placed[op];
    const piece = op === 'endsWith' ? subject.slice(half) : subject.slice(0, half + 1);
    yield* interleave([
      this.#instead(
        subject,
        subject[op](part) ? missed : [best, ...this.#asLong(subject, best, part), ...placed[op].slice(1)],
      ),
      interleave([piece, subject].map((text) => this.substituter.replaced(part, text))),
    ]);
  }

  /** The text with its new part, cut to the subject's length, which another guard may have asked for. */
  #asLong(subject: string, text: string, part: string): string[] {
    const cut = refitted(text, subject.length, [...this.kept, part]);
    return cut === undefined || subject.length <= part.length ? [] : [cut];
  }

  #lookUp(key: Operand, among: readonly Operand[]): Iterable<Input> {
    const members = this.kit.dice.shuffled(among).slice(0, MAX_MEMBERS);
    const missing = typeof key === 'number' ? key + 1 : `${key}a`;
    const keys = among.includes(key) ? [missing, ...members] : members;
    const turned = this.knobs.filter(({ value }) => value === key);
    const lengths = keys.flatMap((one) =>
      typeof one === 'number' ? turned.flatMap((knob) => knob.set(one) ?? []) : [],
    );
    return interleave([
      interleave(keys.map((member) => this.substituter.replaced(key, member))),
      this.substituter.toggled(key, among),
      lengths,
      interleave(members.slice(0, 2).map((member) => this.substituter.replaced(member, key))),
    ]);
  }

  #matching(subject: string, pattern: string): string[] {
    const { dice, lexicon } = this.kit;
    const flags = lexicon.patterns.find(({ source }) => source === pattern)?.flags;
    const samples = times(8, (index) => samplePattern(dice, pattern, flags, index % 4 === 3) ?? '');
    const [first = '', second = ''] = samples;
    const beside = [first + subject, subject + first].filter((text) => matches(pattern, text, flags));
    const asLong = [...beside.flatMap((text) => this.#asLong(subject, text, first)), resized(first, subject.length)];
    const fitting = [...asLong.filter((text) => matches(pattern, text, flags)), ...beside].slice(0, 2);
    return [first, ...fitting, subject + first, ...samples.slice(1), `${first} ${second}`, `a${second}`, `${second}\n`];
  }

  #parsable(subject: string, format: Format): string[] {
    const { dice, lexicon } = this.kit;
    switch (format) {
      case 'json': {
        const keys = dice.shuffled(lexicon.keys).slice(0, MAX_KEYS);
        // Blind changes of kind would only make documents that nobody writes.
        if (this.kit.signature.documents) return [...fullDocuments(this.kit), '{}', 'null', '[]'];
        return [...interleave([jsonSeeds(keys), dice.shuffled(jsonRetyped(subject, keys))])];
      }
      case 'url':
        return [
          'https://example.com/path?key=value#part',
          'https://example.com/',
          ...times(4, () => FORMATS.url(dice, lexicon)),
        ];
      case 'date':
        return ['2024-03-15', '2024-03-15T09:30:45', ...EDGE_DAYS.slice(0, 5), FORMATS.instant(dice, lexicon)];
      case 'integer':
        return ['12', '0', '-3', '10', '007', '1.5', ''];
      case 'float':
        return ['12', '1.5', '0', '-3', '1e3', ''];
    }
  }
}

function bothWays<T>(left: T, right: T): [have: T, want: T][] {
  return [
    [left, right],
    [right, left],
  ];
}
