import { decodeText } from '../../core/text.js';
import type { Revision } from '../../git/revisions.js';

export type JsonObject = Readonly<Record<string, unknown>>;

const MAX_CONFIG_BYTES = 1024 * 1024;
const STRING_OR_COMMENT = /("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[^]*?\*\//g;
const STRING_OR_TRAILING_COMMA = /("(?:[^"\\]|\\.)*")|,(?=\s*[\]}])/g;

export function asObject(value: unknown): JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as JsonObject) : {};
}

/** A string, or the strings of a list. */
export function asStrings(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === 'string');
}

export async function readText(revision: Revision, path: string): Promise<string> {
  return decodeText((await revision.read(path, MAX_CONFIG_BYTES)) ?? new Uint8Array());
}

/** Takes comments and trailing commas, as tsconfig does. A file that is absent or broken counts as empty. */
export async function readConfig(revision: Revision, path: string): Promise<JsonObject> {
  const text = await readText(revision, path);
  try {
    return asObject(JSON.parse(text.replace(STRING_OR_COMMENT, '$1').replace(STRING_OR_TRAILING_COMMA, '$1')));
  } catch {
    return {};
  }
}

/** The revision's own files whose name matches. */
export function findConfigs(revision: Revision, name: RegExp): string[] {
  return [...revision.entries.keys()].filter((path) => name.test(path) && !path.includes('node_modules/'));
}
