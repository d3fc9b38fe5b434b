import { appendFileSync, existsSync } from 'node:fs';
import { mkdir, readdir, readFile, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { UsageError } from '@confidence-scorer/pipeline';
import { z } from 'zod';
import { digest } from '../digest.js';
import { engineSchema, type Engine } from '../engines/engine.js';
import { FORMAT_VERSION, parseStored } from './files.js';

const entry = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  engine: engineSchema,
  /** A case's id, or for a judge an explanation's. */
  item: z.string(),
  repeat: z.int().min(1),
  /** A digest of what was asked: the answer to another question does not count. */
  question: z.string(),
  text: z.string(),
  fault: z.object({ kind: z.string(), reason: z.string() }).optional(),
  milliseconds: z.number().min(0),
  tokens: z.object({ input: z.number(), output: z.number() }).optional(),
});

export type Entry = z.infer<typeof entry>;
export type Shelf = 'answers' | 'judgements';

const REMEDY = 'Delete that line, and the next run asks it again.';

export function keyOf({ item, repeat, question }: Pick<Entry, 'item' | 'repeat' | 'question'>): string {
  return `${item} ${repeat} ${question}`;
}

/** Every engine's entries, in an order that does not depend on when they came. */
export async function readShelf(dir: string, shelf: Shelf): Promise<Entry[]> {
  const folder = join(dir, shelf);
  const names = existsSync(folder) ? (await readdir(folder)).filter((name) => name.endsWith('.jsonl')) : [];
  const journals = await Promise.all(names.sort().map((name) => readJournal(join(folder, name))));
  return journals.flatMap(({ entries }) => entries);
}

export interface Journal {
  readonly entries: readonly Entry[];
  append(entry: Omit<Entry, 'formatVersion' | 'engine'>): void;
}

/** One file for each engine, so that several can run at once from separate terminals. */
export async function openJournal(dir: string, shelf: Shelf, engine: Engine): Promise<Journal> {
  const name = `${engine.label.replace(/[^\w.-]+/g, '-').slice(0, 60)}-${digest(engine.label)}.jsonl`;
  const path = join(dir, shelf, name);
  await mkdir(join(dir, shelf), { recursive: true });
  const { entries, wholeBytes } = await readJournal(path);
  const settingsOf = (one: Engine) => digest(engineSchema.parse(one));
  if (entries.some((one) => settingsOf(one.engine) !== settingsOf(engine))) {
    const remedy = 'Give this one another label, or delete that file.';
    throw new UsageError(`${path} holds answers of "${engine.label}" under other settings. ${remedy}`);
  }
  if (existsSync(path)) await truncate(path, wholeBytes);
  return {
    entries,
    // Synchronous, so that lines never interleave and an answer is on disk before the next question goes out.
    append: (one) => appendFileSync(path, `${JSON.stringify({ formatVersion: FORMAT_VERSION, engine, ...one })}\n`),
  };
}

/** What follows the last line feed was cut off by a kill. Of two entries for one question, the later is a retry. */
async function readJournal(path: string): Promise<{ entries: Entry[]; wholeBytes: number }> {
  const bytes = existsSync(path) ? await readFile(path) : Buffer.alloc(0);
  const wholeBytes = bytes.lastIndexOf('\n') + 1;
  const lines = new TextDecoder().decode(bytes.subarray(0, wholeBytes)).split('\n');
  const all = lines.flatMap((line, index) =>
    line.trim() ? [parseStored(entry, line, `Line ${index + 1} of ${path}`, REMEDY)] : [],
  );
  const latest = [...new Map(all.map((one) => [keyOf(one), one])).values()];
  latest.sort((one, other) => one.repeat - other.repeat || (keyOf(one) < keyOf(other) ? -1 : 1));
  return { entries: latest, wholeBytes };
}
