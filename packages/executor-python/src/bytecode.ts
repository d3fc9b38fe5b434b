import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { PYTHON_DESCRIBER } from '@confidence-scorer/input-generation';
import { EXECUTOR_FOLDER } from './locations.js';

const MOST_MILLISECONDS = 30_000;
const compiling = new Map<string, Promise<void>>();

/**
 * Compiles the tool's own Python beside its source, as pip would on installing it, since that is most of an executor's
 * start-up. Executors cannot write there. Where nobody can, they compile it into each run's cache.
 */
export function compileOwnSource(interpreter: string): Promise<void> {
  const done = compiling.get(interpreter) ?? compile(interpreter).catch(() => undefined);
  compiling.set(interpreter, done);
  return done;
}

async function compile(interpreter: string): Promise<void> {
  const { size, mtimeMs } = await stat(interpreter);
  const folder = join(EXECUTOR_FOLDER, '__pycache__');
  const mark = join(folder, createHash('sha256').update(`${interpreter} ${size} ${mtimeMs}`).digest('hex'));
  if (existsSync(mark)) return;
  await mkdir(folder, { recursive: true });
  // First, so that an interpreter that fails at this is not asked on every run.
  await writeFile(mark, '');
  // Installers give every version of a file the same date.
  const compileAll = ['-m', 'compileall', '-q', '--invalidation-mode', 'checked-hash'];
  const sources = [EXECUTOR_FOLDER, join(PYTHON_DESCRIBER, 'confidence_describe')];
  const options = { cwd: EXECUTOR_FOLDER, timeout: MOST_MILLISECONDS, windowsHide: true };
  await promisify(execFile)(interpreter, ['-I', '-S', '-B', ...compileAll, ...sources], options);
}
