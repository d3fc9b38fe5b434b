/** Puts the process into the surroundings that an input or a load names, and back. */
import type { Circumstance } from '@confidence-scorer/input-generation';
import { scrub } from '../observe/text.js';
import { builtin, replace } from '../realm/patching.js';
import { onRelease } from '../realm/reuse.js';
import { asks, fixedVariables, noteAsk } from './asks.js';
import { clock, USUAL_START } from './clock.js';
import { unreadable } from './file-uses.js';
import { exists } from './paths.js';
import { presetVariable, variablesAsLoaded } from './settings.js';

const fs = builtin('fs');
const { dirname, join } = builtin('path');

/** Each side writes its own file, and both must find the same time on it. */
const WRITTEN_AT = new Date(USUAL_START - 3_600_000);
const PROGRAM_WORDS = 2;

const program = process.argv;
const argv = [...program];
const undo: (() => void)[] = [];
/** Those of the load stay until the release. */
let lasting = 0;
let beforeLoad: Record<string, string> = {};

onRelease(() => {
  lasting = 0;
  leave();
  argv.splice(0, Infinity, ...program);
});

export function watchArgv(): void {
  const get = (words: string[], key: string | symbol): unknown => {
    if (key !== '0' && key !== '1') noteAsk('argv');
    return Reflect.get(words, key);
  };
  replace(process, { argv: new Proxy(argv, { get }) });
}

function setVariable(name: string, value: string | undefined): void {
  const before = presetVariable(name, value);
  undo.push(() => presetVariable(name, before));
}

/** The journal puts it back, as it does what the input writes. */
function setFile(path: string, { value, unreadable: isUnreadable }: Extract<Circumstance, { kind: 'file' }>): void {
  if (value === null) return fs.rmSync(path, { force: true });
  if (!isUnreadable || !exists(path)) {
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(path, value);
    fs.utimesSync(path, WRITTEN_AT, WRITTEN_AT);
  }
  if (isUnreadable) unreadable.add(path);
  undo.push(() => unreadable.delete(path));
}

function arrange(one: Circumstance, { root, home }: NonNullable<typeof asks.revision>): void {
  switch (one.kind) {
    case 'variable':
      return fixedVariables.has(one.name) ? undefined : setVariable(one.name, one.value ?? undefined);
    case 'zone':
      return setVariable('TZ', one.value);
    case 'instant': {
      const { start } = clock;
      clock.start = Date.parse(one.value);
      return void undo.push(() => (clock.start = start));
    }
    case 'argv': {
      const before = argv.splice(PROGRAM_WORDS, Infinity, ...one.value);
      return void undo.push(() => argv.splice(PROGRAM_WORDS, Infinity, ...before));
    }
    case 'file':
      return setFile(one.name.startsWith('~/') ? join(home, one.name.slice(2)) : join(root, one.name), one);
  }
}

/** Gives the reason where they cannot be had, as where a folder is in a file's way. */
export function enter(surroundings: readonly Circumstance[]): string | undefined {
  const { revision } = asks;
  // None of this is the code's asking.
  asks.revision = undefined;
  try {
    if (revision) for (const one of surroundings) arrange(one, revision);
    return undefined;
  } catch (error) {
    return scrub(`its surroundings cannot be arranged: ${String(error)}`);
  } finally {
    asks.revision = revision;
  }
}

export function leave(): void {
  while (undo.length > lasting) undo.pop()?.();
}

/** Before any module loads. */
export function startIn(surroundings: readonly Circumstance[] = []): void {
  fixedVariables.clear();
  for (const name of Object.keys(variablesAsLoaded())) fixedVariables.add(name);
  const obstacle = enter(surroundings);
  if (obstacle !== undefined) throw new Error(obstacle);
  lasting = undo.length;
  beforeLoad = { ...variablesAsLoaded() };
}

/** After they have loaded, and their settings have been kept. */
export function keepSurroundings(): void {
  const loaded = variablesAsLoaded();
  for (const name in loaded) if (loaded[name] !== beforeLoad[name]) fixedVariables.add(name);
}
