import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { decodeText } from '../../core/text.js';
import { SCRIPT_EXTENSION } from '../../javascript/resolution/source-files.js';
import { maskJson } from './mask-json.js';
import { maskPython } from './mask-python.js';
import { maskScript } from './mask-script.js';
import { Masks } from './masks.js';
import { readPackageWords } from './package-words.js';
import type { Vocabulary } from './vocabulary.js';

/** What git tracks. */
export interface PublicKnowledge {
  readonly vocabulary: Vocabulary;
  readonly paths: readonly string[];
}

/** A module's text without its values. Undefined for one that cannot be read as code, and so cannot be masked. */
export function maskFile(
  workingTree: string,
  path: string,
  { vocabulary, paths }: PublicKnowledge,
): string | undefined {
  const file = join(workingTree, path);
  const text = decodeText(readFileSync(file));
  const masks = new Masks(path, vocabulary, SCRIPT_EXTENSION.test(path) ? readPackageWords(file, text) : new Set());
  try {
    if (path.endsWith('.json')) return maskJson(text, masks);
    const hasModels = paths.some((other) => other.endsWith('.prisma'));
    if (SCRIPT_EXTENSION.test(path)) return maskScript(path, text, masks, hasModels);
    if (!path.endsWith('.py')) return undefined;
    const schema = posix.basename(path).replace(/_pb2\.py$/, '.proto');
    const hasSchema = schema.endsWith('.proto') && paths.some((other) => posix.basename(other) === schema);
    return maskPython(text, masks, hasSchema);
  } catch {
    // A parser's message would quote the text.
    return undefined;
  }
}
