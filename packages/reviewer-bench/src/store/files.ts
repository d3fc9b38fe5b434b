import { readFile } from 'node:fs/promises';
import { decodeText, UsageError } from '@confidence-scorer/pipeline';
import type { z } from 'zod';

export const FORMAT_VERSION = 1;

export async function readText(path: string, remedy = 'Check the path.'): Promise<string> {
  const bytes = await readFile(path).catch((cause: NodeJS.ErrnoException) => {
    throw new UsageError(`Cannot read ${JSON.stringify(path)} (${cause.code}). ${remedy}`, { cause });
  });
  return decodeText(bytes);
}

export function parseJson(text: string, name: string, remedy: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new UsageError(`${name} is not JSON. ${remedy}`, { cause });
  }
}

export function validate<T>(schema: z.ZodType<T>, json: unknown, name: string, remedy: string): T {
  const { data, error } = schema.safeParse(json);
  if (!error) return data;
  const [problem] = error.issues.map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  throw new UsageError(`${name} is not valid (${problem}). ${remedy}`);
}

/** Reads a document or a line that the bench wrote. */
export function parseStored<T>(schema: z.ZodType<T>, text: string, name: string, remedy: string): T {
  const json = parseJson(text, name, remedy);
  const version = (json as { formatVersion?: unknown } | null)?.formatVersion;
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    throw new UsageError(`${name} has format ${version}, and this version reads ${FORMAT_VERSION}. Upgrade it.`);
  }
  return validate(schema, json, name, remedy);
}

export function toJson(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}
