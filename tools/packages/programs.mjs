import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

// A key that happens to be set must not make a check cost money.
const ENV = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/_API_KEY$/.test(name)));

/** Gives a program's standard output. Rejects, with all that it printed, on another exit code than `status`. */
export async function outputOf(program, args, { status = 0, env, ...options }) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], env: { ...ENV, ...env }, ...options });
  const [[code], stdout, stderr] = await Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
  if (code === status) return stdout;
  throw new Error(`${[program, ...args].join(' ')} ended with ${code}, not ${status}:\n${stdout}${stderr}`);
}

export function npm(args, options) {
  // npm is a batch file on Windows, which only a shell can start.
  if (process.platform !== 'win32') return outputOf('npm', args, options);
  return outputOf(`npm "${args.join('" "')}"`, [], { ...options, shell: true });
}
