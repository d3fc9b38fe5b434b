import { readFileAt, type Range } from '@confidence-scorer/diff-extraction';
import { decodeText } from '../text.js';

/** The head's files, each read once. A path that leads nowhere in the repository has no text. */
export class Sources {
  readonly #texts = new Map<string, Promise<string | undefined>>();

  constructor(readonly range: Range) {}

  read(path: string): Promise<string | undefined> {
    const text =
      this.#texts.get(path) ??
      readFileAt(this.range, 'head', path).then(
        (bytes) => bytes && decodeText(bytes),
        () => undefined,
      );
    this.#texts.set(path, text);
    return text;
  }
}

/** A folder and those above it, nearest first, each as a prefix of paths: `a/b/`, `a/`, and '' for the root. */
export function foldersUpFrom(folder: string): string[] {
  const parts = folder.split('/').filter((part) => part !== '' && part !== '.');
  return [...parts.map((_, dropped) => `${parts.slice(0, parts.length - dropped).join('/')}/`), ''];
}
