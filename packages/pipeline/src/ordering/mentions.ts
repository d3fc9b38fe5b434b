/** Whether a change's own words speak of an edit. */
import type { ChangedFile, Edit } from '@confidence-scorer/diff-extraction';
import { termsIn } from './terms.js';

export type Source = 'message' | 'docs' | 'tests';
export type Announcements = Readonly<Record<Source, ReadonlySet<string>>>;

const TEST = /(^|\/)(tests?|__tests__|e2e|specs?)\/|\.(test|spec)\.|(^|\/)(tests?\.\w+|test_[^/]*\.py|[^/]*_test\.py)$/;
const DOCS = /\.(md|mdx|rst|adoc)$|(^|\/)(changelog|changes|history|news|readme)(\.txt|\.d\/[^/]*)?$/i;

export function sourceOf(path: string): Exclude<Source, 'message'> | undefined {
  return DOCS.test(path) ? 'docs' : TEST.test(path) ? 'tests' : undefined;
}

export function readAnnouncements(messages: readonly string[], files: readonly ChangedFile[]): Announcements {
  const addedTo = (source: Source): Set<string> => {
    const patches = files.filter(({ path }) => sourceOf(path) === source).map(({ patch }) => patch);
    return termsIn(patches.flatMap((patch) => patch.match(/^\+(?!\+\+ ).*/gm) ?? []).join('\n'));
  };
  // A trailer names the cause that it accepts, and must not move the others.
  const prose = messages.join('\n').replace(/^[\w]+(?:-\w+)+: .*$/gm, '');
  return { message: termsIn(prose), docs: addedTo('docs'), tests: addedTo('tests') };
}

/** From 0 to 1, how much is said of these edits, and where most is. `areAll`: their causes have no others. */
export function mentionOf(
  edits: readonly Edit[],
  said: Announcements,
  areAll: boolean,
): { source: Source; share: number } {
  const termsOf = (words: (edit: Edit) => readonly string[]): string[] => [...termsIn(edits.flatMap(words).join(' '))];
  const names = termsOf(({ cause }) => [cause.replace(/.*(::|\.(?!constructor$|__))/, '')]);
  const changed = termsOf(({ words }) => words.changed);
  const around = termsOf(({ words }) => words.all).filter((term) => !changed.includes(term) && !names.includes(term));
  const mentions = (['message', 'docs', 'tests'] as const).map((source) => {
    // Prose names an edit by a word or two, however many it has.
    const part = (terms: readonly string[]): number =>
      Math.min(1, terms.filter((term) => said[source].has(term)).length / Math.min(3, terms.length || 1));
    // Any test of a function spells its parameters.
    const context = source === 'tests' ? 0 : part(around);
    return { source, share: Math.min(1, (areAll ? 0.6 : 0.3) * part(names) + 0.7 * part(changed) + 0.5 * context) };
  });
  return mentions.reduce((best, other) => (other.share > best.share ? other : best));
}
