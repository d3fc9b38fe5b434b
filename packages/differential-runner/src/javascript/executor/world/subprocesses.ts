/** Records subprocesses by their command, and answers them from the input. None is started. */
import type { ChildProcess } from 'node:child_process';
import { step } from '../counting/budget.js';
import { isObject } from '../values/kinds.js';
import { scrub } from '../values/text.js';
import { builtin, once, replace } from './patching.js';
import { recordEffect, scene, systemError } from './scene.js';

interface Ended {
  readonly error?: Error;
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

interface Options {
  readonly encoding?: BufferEncoding | 'buffer';
  readonly shell?: unknown;
}

const FIRST_FAILING_STATUS = 400;
const PLAIN_WORDS = /^[\w@%+=:,./ -]+$/;

/** A line with nothing for a shell to interpret is the same command as its words. */
const shellCommand = (line: string): string[] =>
  PLAIN_WORDS.test(line) ? line.trim().split(/ +/) : ['sh', '-c', line];

function run(words: readonly string[]): Ended {
  step();
  const isShell = /(^|[\\/])(sh|cmd\.exe)$/i.test(words[0] ?? '') && /^[-/]c$/.test(words.at(-2) ?? '');
  const command = (isShell ? shellCommand(words.at(-1) ?? '') : words).map((word) => scrub(String(word)));
  recordEffect({ kind: 'subprocess', command });
  const { status, body } = scene.reply;
  if (status === 0)
    return { error: systemError('ENOENT', `spawn ${command[0]}`), status: null, stdout: '', stderr: '' };
  return status < FIRST_FAILING_STATUS
    ? { status: 0, stdout: body, stderr: '' }
    : { status: 1, stdout: '', stderr: body };
}

/** Every asynchronous way to start a process ends here. */
function spawn(this: ChildProcess, { file, args }: { file: string; args: string[] }): number {
  const { Readable, Writable } = builtin('stream');
  const { error, status, ...texts } = run([file, ...args.slice(1)]);
  const stdin = new Writable({ write: (_chunk, _encoding, done) => done() });
  const [stdout, stderr] = [texts.stdout, texts.stderr].map((text) =>
    Readable.from([Buffer.from(text)], { objectMode: false }),
  );
  Object.assign(this, { stdin, stdout, stderr, stdio: [stdin, stdout, stderr], spawnfile: file, spawnargs: args });
  replace(this, { pid: error ? undefined : process.pid + 1, kill: () => true, send: () => true });
  process.nextTick(() => this.emit(error ? 'error' : 'spawn', error));
  setImmediate(() => {
    replace(this, { exitCode: status });
    if (!error) this.emit('exit', status, null);
    for (const stream of [stdout, stderr]) stream?.resume();
    setImmediate(() => this.emit('close', status, null));
  });
  return 0;
}

function spawnSync(file: string, ...rest: unknown[]): Omit<Ended, 'stdout' | 'stderr'> & Record<string, unknown> {
  const words = [file, ...((rest.find(Array.isArray) as string[] | undefined) ?? [])];
  const { shell, encoding } = (rest.find((it) => isObject(it) && !Array.isArray(it)) ?? {}) as Options;
  const ended = run(shell ? ['sh', '-c', words.join(' ')] : words);
  const [stdout, stderr] = [ended.stdout, ended.stderr].map((text) =>
    encoding && encoding !== 'buffer' ? Buffer.from(text).toString(encoding) : Buffer.from(text),
  );
  return { ...ended, stdout, stderr, output: [null, stdout, stderr], signal: null, pid: process.pid + 1 };
}

function execFileSync(file: string, ...rest: unknown[]): unknown {
  const { error, ...ended } = spawnSync(file, ...rest);
  if (ended.status !== 0) throw Object.assign(error ?? new Error(`Command failed: ${file}`), ended);
  return ended.stdout;
}

export const interceptSubprocesses = once(() => {
  const module = builtin('child_process');
  const execSync = (line: string, options?: Options): unknown => execFileSync(line, { ...options, shell: true });
  replace(module.ChildProcess.prototype, { spawn });
  replace(module, { spawnSync, execFileSync, execSync });
});
