import { posix } from 'node:path';
import type { Revision } from '../git/revisions.js';
import type { ImporterIndex, Language } from './language.js';
import type { Located } from './module.js';
import type { Sources } from './sources.js';
import { spelledName } from './summary.js';

const MAX_MENTIONS = 6;
/** Searching every file for every name would cost more than the rest of the analysis. */
const MAX_CANDIDATES = 40;
const TEST_OR_EXAMPLE = /(^|[/._-])(tests?|specs?|examples?)([/._-]|$)/i;
const DOCUMENT = /(^|\/)(readme[^/]*|docs?\/.*\.(md|rst))$/i;

/** Finds the files of the base that may show how a function is called: tests first, then callers, then documents. */
export class MentionFinder {
  private readonly showcases: readonly string[];
  private readonly texts = new Map<string, Promise<{ file: string; text: string }[]>>();

  constructor(
    revision: Revision,
    language: Language,
    private readonly sources: Sources,
    private readonly importersOf: ImporterIndex,
  ) {
    this.showcases = [...revision.entries.keys()].filter(
      (file) =>
        ((language.isSource(file) && TEST_OR_EXAMPLE.test(file)) || DOCUMENT.test(file)) &&
        !file.includes('node_modules/'),
    );
  }

  async find({ module, definition }: Located): Promise<string[]> {
    const texts = this.texts.get(module.file) ?? this.readCandidates(module.file);
    this.texts.set(module.file, texts);
    const segments = spelledName(definition.name).split('.');
    const name = (definition.kind === 'constructor' ? segments[0] : segments.at(-1)) ?? '';
    const word = new RegExp(`(?<![\\w$])${name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}(?![\\w$])`);
    // Importers call a default export what they like.
    const isDefault = /^default(\.constructor)?$/.test(module.exportedNameOf(definition.name) ?? '');
    const importers = new Set(isDefault ? this.importersOf(module.file) : []);
    return (await texts)
      .filter(({ file, text }) => importers.has(file) || (name === 'default' ? DOCUMENT.test(file) : word.test(text)))
      .slice(0, MAX_MENTIONS)
      .map(({ file }) => file);
  }

  private readCandidates(home: string): Promise<{ file: string; text: string }[]> {
    const importers = this.importersOf(home);
    const { name: stem } = posix.parse(home);
    const closeness = (file: string): number => (file.includes(stem) ? 1000 : 0) + sharedPrefixLength(file, home);
    const nearby = this.showcases
      .map((file) => ({ file, closeness: closeness(file) }))
      .sort((one, other) => other.closeness - one.closeness)
      .map(({ file }) => file);
    const files = new Set([
      ...importers.filter((file) => TEST_OR_EXAMPLE.test(file)).slice(0, MAX_CANDIDATES),
      ...importers.slice(0, MAX_CANDIDATES),
      ...nearby.filter((file) => !DOCUMENT.test(file)).slice(0, MAX_CANDIDATES),
      ...nearby.filter((file) => DOCUMENT.test(file)).slice(0, MAX_MENTIONS),
    ]);
    files.delete(home);
    return Promise.all(
      [...files].map(async (file) => ({ file, text: String((await this.sources.content(file)) ?? '') })),
    );
  }
}

function sharedPrefixLength(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}
