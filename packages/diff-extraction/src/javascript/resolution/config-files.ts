import { parse } from 'jsonc-parser';
import { decodeText } from '../../core/text.js';
import type { Revision } from '../../git/revisions.js';

export type JsonObject = Readonly<Record<string, unknown>>;

const MAX_CONFIG_BYTES = 1024 * 1024;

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

/** Takes comments and trailing commas, as tsconfig does. Of a broken file, what can be read counts. */
export async function readConfig(revision: Revision, path: string): Promise<JsonObject> {
  return asObject(parse(await readText(revision, path)));
}

/** The revision's own files whose name matches. */
export function findConfigs(revision: Revision, name: RegExp): string[] {
  return [...revision.entries.keys()].filter((path) => name.test(path) && !path.includes('node_modules/'));
}
