import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { writeWhole } from '@confidence-scorer/pipeline';
import { z } from 'zod';
import { FORMAT_VERSION, parseStored, readText, toJson } from './files.js';

const stored = z.object({ formatVersion: z.literal(FORMAT_VERSION), grades: z.record(z.string(), z.boolean()) });

/** Whether the user holds an explanation right, by its id. */
export type Grades = ReadonlyMap<string, boolean>;

export async function readGrades(dir: string): Promise<Grades> {
  const path = join(dir, 'grades.json');
  if (!existsSync(path)) return new Map();
  const { grades } = parseStored(stored, await readText(path), path, 'Delete it, and import the sheet again.');
  return new Map(Object.entries(grades));
}

export async function writeGrades(dir: string, grades: Grades): Promise<void> {
  const text = toJson({ formatVersion: FORMAT_VERSION, grades: Object.fromEntries(grades) });
  await writeWhole(join(dir, 'grades.json'), text);
}
