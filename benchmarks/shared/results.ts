import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { BENCHMARKS, CACHE, ROOT } from './folders.js';
import type { Pins } from './install.js';

const RESULTS = join(BENCHMARKS, 'results');

export interface Measurement {
  readonly name: string;
  /** Only a complete run replaces the published figures. */
  readonly complete: boolean;
  /** The interpreter, where one was used. */
  readonly python?: string;
  readonly versions: Pins;
  readonly figures: object;
}

/** Writes the figures, with the versions and the hardware behind them, and gives the file's path. */
export async function writeResults({ name, complete, python, versions, figures }: Measurement): Promise<string> {
  const results = {
    schemaVersion: 1,
    date: new Date().toISOString().slice(0, 10),
    commit: (await execa('git', ['describe', '--always', '--dirty'], { cwd: ROOT })).stdout,
    hardware: {
      processor: cpus()[0]?.model,
      cores: availableParallelism(),
      gigabytes: Math.round(totalmem() / 2 ** 30),
      system: `${process.platform} ${process.arch}`,
    },
    versions: {
      node: process.versions.node,
      python: python && (await execa(python, ['--version'])).stdout.replace('Python ', ''),
      ...versions,
    },
    ...figures,
  };
  const folder = complete ? RESULTS : CACHE;
  const file = join(folder, `${name}.json`);
  await mkdir(folder, { recursive: true });
  await writeFile(file, `${JSON.stringify(results, null, 2)}\n`);
  return file;
}

export async function readResults<Figures>(name: string): Promise<Figures> {
  return JSON.parse(await readFile(join(RESULTS, `${name}.json`), 'utf8')) as Figures;
}

/** In percent, to one decimal; null of nothing. */
export function share(part: number, whole: number): number | null {
  return whole === 0 ? null : Math.round((1000 * part) / whole) / 10;
}

/** The installed versions of some of the project's own dependencies. */
export async function ownVersions(...names: string[]): Promise<Pins> {
  const read = async (name: string): Promise<[string, string]> => {
    const manifest = await readFile(join(ROOT, 'node_modules', name, 'package.json'), 'utf8');
    return [name, (JSON.parse(manifest) as { version: string }).version];
  };
  return Object.fromEntries(await Promise.all(names.map(read)));
}

export function countEach(names: readonly string[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const name of names.toSorted()) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}
