import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import {
  Channel,
  executorEnvironment,
  type LoadRequest,
  type Outcome,
  type Probe,
  type Received,
  type Result,
  type RunRequest,
  type Snapshot,
} from '@confidence-scorer/executor-api';
import { afterEach } from '@jest/globals';
import type { Input, Recipe } from '@confidence-scorer/input-generation';
import { createBundler } from '../bundle/bundler.js';
import { EXECUTOR } from '../locations.js';

const PATIENCE_SECONDS = 30;
const cleanUps: (() => unknown)[] = [];

afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

export interface Options extends Partial<LoadRequest['target']>, Partial<Pick<LoadRequest, 'writable' | 'setup'>> {
  /** Packages of this repository to link into the project. */
  readonly installed?: readonly string[];
  readonly aliases?: Record<string, string>;
  readonly slipLines?: Record<string, number[]>;
  /** As where there is no sandbox. */
  readonly bare?: boolean;
}

export interface Running {
  readonly root: string;
  readonly loaded: Received;
  readonly probes: readonly Probe[];
  /** Releases the function, and loads another in the same process. Undefined if the process exits instead. */
  next(file: string, name?: string): Promise<Received | undefined>;
  ask(inputs: Input[], settings?: Partial<RunRequest>): Promise<Received>;
  run(input: Input, settings?: Partial<RunRequest>): Promise<Outcome>;
  call(...args: Recipe[]): Promise<Outcome>;
  /** What the call returned, or else how it ended. */
  value(...args: Recipe[]): Promise<Snapshot | Result>;
}

/** Starts a real executor on `f` in the first of the files; a lone text is `main.ts`. */
export async function start(given: string | Record<string, string>, options: Options = {}): Promise<Running> {
  const files = typeof given === 'string' ? { 'main.ts': given } : given;
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'executor-test-')));
  cleanUps.push(() => rmSync(folder, { recursive: true, force: true }));
  const [root, scratch] = [join(folder, 'root'), join(folder, 'scratch')];
  mkdirSync(join(scratch, 'tmp'), { recursive: true });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  for (const name of options.installed ?? []) {
    mkdirSync(join(root, 'node_modules'), { recursive: true });
    const installed = dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
    symlinkSync(installed, join(root, 'node_modules', name), 'junction');
  }
  const { file = Object.keys(files)[0]!, name = 'f', kind = 'function', line = 1, writable = false, setup } = options;
  const bundler = createBundler({
    root,
    aliases: options.aliases,
    outDir: join(folder, 'out'),
    slipLines: options.slipLines,
  });
  cleanUps.push(() => bundler.dispose());
  const bundle = await bundler.bundle({ modules: [file, ...(setup ?? [])], watch: [file] });
  if ('failure' in bundle) throw new Error(bundle.failure);

  const command = { program: process.execPath, args: ['--no-warnings', EXECUTOR] };
  const channel = new Channel(
    command,
    { cwd: root, env: executorEnvironment(scratch, {}) },
    new AbortController().signal,
  );
  cleanUps.push(() => channel.close());
  const visible = options.bare ? [folder] : undefined;
  const settings = {
    type: 'load',
    side: 'base',
    seed: 1,
    memoryMegabytes: 512,
    root,
    scratch,
    writable,
    visible,
  } as const;
  channel.send({ ...settings, setup, target: { file, name, kind, line }, bundle: bundle.file });
  const loaded = await channel.receive(PATIENCE_SECONDS);

  const next: Running['next'] = async (other, otherName = 'f') => {
    channel.send({ type: 'release' });
    if ((await channel.receive(PATIENCE_SECONDS)).type !== 'released') return undefined;
    const made = await bundler.bundle({ modules: [other], watch: [other] });
    if ('failure' in made) throw new Error(made.failure);
    channel.send({ ...settings, target: { file: other, name: otherName, kind, line }, bundle: made.file });
    return channel.receive(PATIENCE_SECONDS);
  };
  const ask: Running['ask'] = (inputs, overrides) => {
    channel.send({ type: 'run', inputs, seed: 1, steps: 100_000, ...overrides });
    return channel.receive(PATIENCE_SECONDS);
  };
  const run: Running['run'] = async (input, overrides) => {
    const reply = ['loaded', 'failed'].includes(loaded.type) ? await ask([input], overrides) : loaded;
    if (reply.type !== 'outcomes') throw new Error(JSON.stringify(reply));
    return reply.outcomes[0]!;
  };
  const call: Running['call'] = (...args) => run({ args });
  const value: Running['value'] = async (...args) => {
    const { result } = await call(...args);
    return result.kind === 'returned' ? result.value : result;
  };
  return { root, loaded, probes: bundle.probes, next, ask, run, call, value };
}

export const object = <T>(entries: Record<string, T>) => ({ $: 'object', entries: Object.entries(entries) }) as const;
