import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { CACHE, ROOT } from './folders.js';
import { digest } from './install.js';
import type { Options } from './options.js';

/** Finished rows, one JSON line each, so that a run that was stopped goes on where it was. */
export class Rows<Row extends { readonly id: string }> {
  private readonly saved = new Map<string, Row>();

  constructor(readonly file: string) {
    const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
    // A line that a crash cut short has no line break after it, and the next row starts a line of its own.
    for (const row of lines.flatMap(parseLine) as Row[]) this.saved.set(row.id, row);
  }

  get(id: string): Row | undefined {
    return this.saved.get(id);
  }

  add(row: Row): Row {
    this.saved.set(row.id, row);
    appendFileSync(this.file, `\n${JSON.stringify(row)}`);
    return row;
  }
}

function parseLine(line: string): unknown[] {
  try {
    return [JSON.parse(line)];
  } catch {
    return [];
  }
}

/** Rows belong to one seed and one state of the code: figures never mix two versions of the product. */
export async function openRows<Row extends { readonly id: string }>(
  name: string,
  { seed, fresh }: Pick<Options, 'seed' | 'fresh'>,
): Promise<Rows<Row>> {
  // A label in a list changes no row.
  const code = ['packages', 'benchmarks/corpus', `benchmarks/${name}`, ':!benchmarks/*/list.json'];
  const git = async (...args: string[]): Promise<string> => (await execa('git', args, { cwd: ROOT })).stdout;
  const state = [await git('ls-files', '--stage', '--', ...code), await git('diff', '--', ...code)];
  const file = join(CACHE, `${name}-${seed}-${digest(state)}.jsonl`);
  mkdirSync(CACHE, { recursive: true });
  if (fresh) rmSync(file, { force: true });
  return new Rows(file);
}
