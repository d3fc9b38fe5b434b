import { createHash } from 'node:crypto';
import type { Vocabulary } from './vocabulary.js';

const OF_THE_LANGUAGE =
  /^(__[a-z]+__|__esModule|default|use strict|undefined|object|function|string|number|boolean|symbol|bigint|utf-?8|ascii|hex|base64|[rw]b)$/;
const PUNCTUATION = /^(?:\\[nrt]|%[sdr]|[^\p{L}\p{N}]){0,3}$|^\s*$/u;
/** From here on a text's length says nothing of it, and code may check it, as of a key. */
const KEY_LENGTH = 16;

const padded = (start: string, filler: string, text: string): string =>
  start.padEnd(text.length < KEY_LENGTH ? 0 : text.length, filler);

/** Forms that code is likely to parse. A stand-in takes nothing from its text but the form. */
const FORMS: readonly (readonly [RegExp, (serial: number, text: string) => string])[] = [
  [/^\d+$/, (serial) => String(serial)],
  [/^\d+\.\d+$/, (serial) => `0.${serial}`],
  [/^v?\d+\.\d+\.\d+\.\d+$/, (serial) => `192.0.2.${serial % 256}`],
  [/^v?\d+\.\d+\.\w/, (serial, text) => `${text.startsWith('v') ? 'v' : ''}0.0.${serial}`],
  [/^\d{4}-\d\d-\d\d$/, (serial) => `${serial}-01-01`],
  [/^\d{4}-\d\d-\d\d[T ]\d/, (serial) => `${serial}-01-01T00:00:00`],
  [/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i, (serial) => `00000000-0000-4000-8000-${`${serial}`.padStart(12, '0')}`],
  [/^[\da-f]{16,}$/i, (serial, text) => padded(String(serial), '0', text)],
  [
    /^(https?|wss?|postgres(ql)?|mysql|rediss?|mongodb|amqps?):\/\//,
    (serial, text) => `${text.slice(0, text.indexOf(':'))}://masked${serial}.invalid/masked`,
  ],
  [/^[^\s@]+@[^\s@]+\.[a-z]+$/i, (serial) => `masked${serial}@masked.invalid`],
  [/^[\w+/-]{16,}==?$/, (serial, text) => padded(`masked${serial}`, 'A', text).replace(/.$/, '=')],
];

/**
 * The stand-ins for one file's literals. Each comes from the file's path and the literal's rank in it, so it is the
 * same in every run and cannot be traced back. A stand-in needs no escape in any kind of quotes.
 */
export class Masks {
  private readonly serials = new Map<string, number>();
  private readonly first: number;

  constructor(
    path: string,
    private readonly vocabulary: Vocabulary,
    /** Further words that may stay as keys, though not as values. */
    private readonly keys: ReadonlySet<string>,
  ) {
    this.first = 1000 + (createHash('sha256').update(path).digest().readUInt16BE() % 8000);
  }

  private isPublic(text: string): boolean {
    return this.vocabulary.has(text) || OF_THE_LANGUAGE.test(text);
  }

  /** `listed` marks an item of a list, whose letters or bytes may spell a secret though each is public. */
  text(text: string, listed = false): string {
    const isKept = PUNCTUATION.test(text) || (this.isPublic(text) && !(listed && text.length < 3));
    if (isKept) return text;
    const serial = this.serialOf(text);
    return FORMS.find(([form]) => form.test(text))?.[1](serial, text) ?? padded(`masked${serial}`, 'x', text);
  }

  /** Both are source text, without a sign. */
  number(text: string, listed = false): string {
    if (/^[01](\.0)?$/.test(text) || (!listed && this.vocabulary.has(text))) return text;
    const serial = this.serialOf(text);
    const value = Number(text.replaceAll('_', ''));
    if (/\.|^\d+e/i.test(text)) return value < 1 ? `0.${serial}` : `${serial}.5`;
    return String(value < 256 ? 2 + (serial % 98) : serial);
  }

  key(text: string): string {
    return this.keys.has(text) ? text : this.text(text);
  }

  /** For a key that is written as a name. */
  name(name: string): string {
    return this.isPublic(name) || this.keys.has(name) ? name : `masked${this.serialOf(name)}`;
  }

  private serialOf(text: string): number {
    const serial = this.serials.get(text) ?? this.first + this.serials.size;
    this.serials.set(text, serial);
    return serial;
  }
}
