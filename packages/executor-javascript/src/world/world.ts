/** Sets up the world that the code under test sees, and makes it the same for every input. */
import type { Reply } from '@confidence-scorer/input-generation';
import type { LoadRequest } from '@confidence-scorer/executor-api';
import { end } from '../instrument/counting/budget.js';
import { DEFAULT_REPLY, type Draft, refuse, scene } from '../observe/scene.js';
import { nameFolders } from '../observe/text.js';
import { expectPatch, keepPatches, rememberIntrinsics, undoPatches } from '../realm/intrinsics.js';
import { builtin, provide, replace, wrap } from '../realm/patching.js';
import { onRelease } from '../realm/reuse.js';
import { asks, takeAsks } from './asks.js';
import { prepareBuiltin } from './builtin-modules.js';
import { clock, pinClock } from './clock.js';
import { interceptFiles } from './files.js';
import { closeJournal, forgetEarlierWrites } from './journal.js';
import { captureStreams, takeOutput } from './output.js';
import { pinRandomness, randomness } from './randomness.js';
import { forgetRemovals } from './removals.js';
import { interceptFetch } from './requests.js';
import { closeSettings, forgetEarlierSettings, keepSettings, watchSettings } from './settings.js';
import { refuseSockets } from './sockets.js';
import { keepSurroundings, watchArgv } from './surroundings.js';
import { dropTimers, pinTimers } from './timers.js';

const PROCESS_ID = 4242;
const FRAMES = '\n    at <anonymous> (<root>/index.js:1:1)'.repeat(3);
/** Enough for libraries that ask who called them. Each frame adds to the cost of every error. */
const FRAMES_CAPTURED = 4;

function pinProcess(): void {
  const exit = (code: unknown = process.exitCode): never =>
    end({ kind: 'exited', code: Math.trunc(Number(code)) || 0 });
  const kill = (id: number, signal = 'SIGTERM'): never => {
    if (id === PROCESS_ID && signal)
      exit(128 + (Reflect.get(builtin('os').constants.signals, signal) ?? Number(signal)));
    throw refuse(`signal process ${id}`, 'EPERM');
  };
  replace(process, { exit, reallyExit: exit, abort: () => exit(134), kill, pid: PROCESS_ID, ppid: 1 });
  wrap(process, 'getBuiltinModule', (proceed, args) => {
    prepareBuiltin(String(args[0]));
    return proceed(args);
  });
  const webSocket = Object.getOwnPropertyDescriptor(globalThis, 'WebSocket');
  if (!webSocket) return;
  provide(globalThis, 'WebSocket', () => {
    refuseSockets();
    return webSocket.get?.call(globalThis) ?? webSocket.value;
  });
}

/** Once for the process. */
export function createWorld(request: LoadRequest): void {
  scene.side = request.side;
  nameFolders(request.root, request.scratch);
  pinProcess();
  watchSettings();
  watchArgv();
  pinClock();
  pinTimers();
  pinRandomness();
  captureStreams();
  interceptFiles(request);
  interceptFetch();
  // Real frames would show line numbers, which differ between revisions that behave alike.
  Error.prepareStackTrace = (error) => Error.prototype.toString.call(error) + FRAMES;
}

export function startLoading(seed: number): void {
  scene.loading = true;
  rememberIntrinsics();
  expectPatch();
  startInput(seed);
}

// Work that the last input left under way may have left its traces since.
onRelease(discardScene);

function discardScene(): void {
  scene.touched = true;
  finishInput({ result: { kind: 'returned', value: null }, path: 0 });
}

/** What imports did is no part of any outcome. The files that they wrote stay. */
export function finishLoading(): void {
  keepPatches();
  keepSettings();
  keepSurroundings();
  Error.stackTraceLimit = FRAMES_CAPTURED;
  discardScene();
  scene.loading = false;
}

export function startInput(seed: number, reply: Reply = DEFAULT_REPLY): void {
  scene.reply = reply;
  clock.elapsed = clock.reads = 0;
  randomness.state = seed | 0;
  randomness.drawn = false;
}

/** What building the input did is not the call's doing. Gaps stay: they may be why an object is in a bad way. */
export function startCall(): void {
  scene.earlierCalls = scene.calls.filter(({ answer }) => answer !== undefined);
  scene.calls = [];
  scene.effects = [];
  takeOutput();
  forgetEarlierWrites();
  forgetEarlierSettings();
  forgetRemovals();
}

export function finishInput(outcome: Draft): void {
  dropTimers();
  undoPatches();
  scene.busy = false;
  if (randomness.drawn) outcome.random = true;
  if (clock.reads > 0) outcome.readClock = true;
  if (clock.elapsed > 0) outcome.waited = clock.elapsed;
  if (asks.any && !scene.loading) outcome.asked = takeAsks();
  if (!scene.touched) return;
  for (const cleanUp of scene.cleanUps) cleanUp();
  scene.cleanUps.clear();
  closeSettings(outcome.result);
  const effects = [...scene.effects, ...closeJournal()];
  const output = takeOutput();
  if (scene.calls.length > 0) outcome.calls = scene.calls;
  if (scene.earlierCalls.length > 0) outcome.earlierCalls = scene.earlierCalls;
  scene.calls = [];
  if (effects.length > 0) outcome.effects = effects;
  if (output) outcome.output = output;
  if (scene.gaps.size > 0) outcome.gaps = [...scene.gaps];
  scene.gaps.clear();
  startCall();
  scene.touched = false;
}
