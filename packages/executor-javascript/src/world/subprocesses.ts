/** Records subprocesses by their command, folder, environment and input, and answers them from the input. None is started. */
import type { ChildProcess } from 'node:child_process';
import { INPUT_FOLLOWS } from '@confidence-scorer/executor-api';
import { step } from '../instrument/counting/budget.js';
import { afterInput, recordEffect, scene, systemError } from '../observe/scene.js';
import { digest, scrub } from '../observe/text.js';
import { asExecutor } from '../realm/intrinsics.js';
import { isObject } from '../realm/kinds.js';
import { builtin, patchOnce, replace } from '../realm/patching.js';
import { orUndefined, pathText, realPath, shown } from './paths.js';
import { type Variables, variablesAsLoaded, variablesOf } from './settings.js';

interface Ended {
  readonly error?: Error;
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

interface Options {
  readonly encoding?: BufferEncoding | 'buffer';
  readonly shell?: unknown;
  readonly cwd?: unknown;
  readonly env?: NodeJS.ProcessEnv;
  readonly input?: string | NodeJS.ArrayBufferView;
  readonly stdio?: unknown;
}

const FIRST_FAILING_STATUS = 400;
const MAX_INPUT = 16_384;
/** Node hands its own permission flags down to a child. */
const OWN_FLAGS = /(^| )--((experimental-)?permission|allow-).*/s;

function settingWords(given: Variables): string[] {
  const inherited = variablesAsLoaded();
  const dropsSome = Object.keys(inherited).some((name) => !(name in given));
  const own = Object.entries(given)
    .map(([name, value]) => [name, name === 'NODE_OPTIONS' ? value.replace(OWN_FLAGS, '') : value] as const)
    .filter(([name, value]) => (dropsSome || value !== inherited[name]) && (value || name !== 'NODE_OPTIONS'));
  return [...(dropsSome ? ['-i'] : []), ...own.map(([name, value]) => `${name}=${value}`).sort()];
}

function inputWords(chunks: readonly Uint8Array[]): string[] {
  const bytes = Buffer.concat(chunks);
  const text = builtin('buffer').isUtf8(bytes) ? scrub(bytes.toString()) : `base64:${bytes.toString('base64')}`;
  const short = text.length > MAX_INPUT ? `${text.slice(0, 200)}… digest ${digest(text)}` : text;
  return text === '' ? [] : [INPUT_FOLLOWS, short];
}

/** The descriptor of a file that the code has opened and gives as one of the standard streams. */
function fileAt({ stdio }: Options, index: number): number | undefined {
  const given: unknown = Array.isArray(stdio) ? stdio[index] : undefined;
  const descriptor = isObject(given) ? (given as { fd?: unknown }).fd : given;
  return typeof descriptor === 'number' && descriptor > 2 ? descriptor : undefined;
}

/** `input` may still grow. */
function record(words: readonly string[], options: Options, input: Uint8Array[]): void {
  const folder = shown(realPath(pathText(options.cwd) ?? '.'));
  const settings = [
    ...(folder === '<root>' ? [] : ['-C', folder]),
    ...settingWords(variablesOf(options.env ?? process.env)),
  ];
  const command = [...(settings.length > 0 ? ['env', ...settings] : []), ...words].map((word) => scrub(String(word)));
  const file = fileAt(options, 0);
  if (file !== undefined) input.push(orUndefined(() => builtin('fs').readFileSync(file)) ?? Buffer.alloc(0));
  recordEffect({ kind: 'subprocess', command });
  afterInput(() => command.push(...inputWords(input)));
}

function run(words: readonly string[], options: Options, input: Uint8Array[]): Ended {
  step();
  asExecutor(() => record(words, options, input));
  const { status, body } = scene.reply;
  if (status === 0) return { error: systemError('ENOENT', `spawn ${words[0]}`), status: null, stdout: '', stderr: '' };
  if (status >= FIRST_FAILING_STATUS) return { status: 1, stdout: '', stderr: body };
  const file = fileAt(options, 1);
  if (file !== undefined) builtin('fs').writeSync(file, body);
  return { status: 0, stdout: body, stderr: '' };
}

/** Every asynchronous way to start a process ends here. */
function spawn(this: ChildProcess, given: Options & { file: string; args: string[]; envPairs?: string[] }): number {
  const { Readable, Writable } = builtin('stream');
  const { file, args, envPairs } = given;
  const env = envPairs && Object.fromEntries(envPairs.map((pair) => pair.split(/=(.*)/s, 2) as [string, string]));
  const input: Uint8Array[] = [];
  const { error, status, ...texts } = run([file, ...args.slice(1)], { ...given, env }, input);
  const stdin = new Writable({
    write(chunk: Buffer, _encoding, done) {
      input.push(Buffer.from(chunk));
      done();
    },
  });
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
  const options = (rest.find((it) => isObject(it) && !Array.isArray(it)) ?? {}) as Options;
  const { shell, encoding, input = '' } = options;
  const bytes = ArrayBuffer.isView(input)
    ? Buffer.from(new Uint8Array(input.buffer, input.byteOffset, input.byteLength))
    : Buffer.from(input ?? '');
  const ended = run(shell ? [typeof shell === 'string' ? shell : 'sh', '-c', words.join(' ')] : words, options, [
    bytes,
  ]);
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

export const interceptSubprocesses = patchOnce(() => {
  const module = builtin('child_process');
  const execSync = (line: string, options?: Options): unknown =>
    execFileSync(line, { ...options, shell: options?.shell || true });
  replace(module.ChildProcess.prototype, { spawn });
  replace(module, { spawnSync, execFileSync, execSync });
});
