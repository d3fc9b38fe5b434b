import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { CACHE } from './folders.js';

/** Exact versions, by package name. */
export type Pins = Readonly<Record<string, string>>;

export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 12);
}

/** A folder of the cache, filled once for each `recipe`. One that was left half filled is filled again. */
export async function cachedFolder(
  name: string,
  recipe: unknown,
  fill: (folder: string) => Promise<unknown>,
): Promise<string> {
  const folder = join(CACHE, `${name}-${digest(recipe)}`);
  if (existsSync(`${folder}.done`) && existsSync(folder)) return folder;
  console.error(`Preparing ${name}...`);
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  await fill(folder);
  await writeFile(`${folder}.done`, '');
  return folder;
}

/** Gives the folder that holds their `node_modules`. */
export function installNpm(pins: Pins): Promise<string> {
  return cachedFolder('npm', pins, async (cwd) => {
    await writeFile(join(cwd, 'package.json'), JSON.stringify({ private: true, dependencies: pins }));
    await execa('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd });
  });
}

/** Gives the interpreter of a virtual environment that has them. */
export async function installPython(pins: Pins): Promise<string> {
  const windows = process.platform === 'win32';
  const interpreterIn = (folder: string): string => join(folder, windows ? 'Scripts/python.exe' : 'bin/python');
  const environment = await cachedFolder('python', pins, async (folder) => {
    await execa(windows ? 'python' : 'python3', ['-m', 'venv', folder]);
    const wanted = Object.entries(pins).map(([name, version]) => `${name}==${version}`);
    await execa(interpreterIn(folder), ['-m', 'pip', 'install', '--quiet', '--no-compile', ...wanted]);
  });
  return interpreterIn(environment);
}
