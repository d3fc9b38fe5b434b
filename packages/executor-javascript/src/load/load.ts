import type { LoadRequest, Reply } from '@confidence-scorer/executor-api';
import type { Bundle } from '../bundle/bundle-format.js';
import { allow, budget } from '../instrument/counting/budget.js';
import { explain } from '../observe/endings.js';
import { offerMetadata, watchMetadata } from '../observe/metadata.js';
import { builtin } from '../realm/patching.js';
import { drain, runOut, type Task } from '../run/event-loop.js';
import { createWorld, finishLoading } from '../world/world.js';
import { keepPage, offerBrowser } from './browser.js';
import { type LoadedModule, Modules } from './modules.js';
import { followFrom } from './references.js';
import { reach, type Target } from './target.js';

const LOAD_STEPS = 200_000_000;
const MAX_OTHER_STARTS = 6;
/** Set-up that a module puts off until the next turn of the loop is part of loading it; later timers are dropped. */
const START_UP = { timers: 32, milliseconds: 1 };

type Failure = Extract<Reply, { type: 'failed' }>;

/** An import cycle may load only from where the project itself enters it, which is seldom the file under test. */
function* importThroughCycle(modules: Modules, file: string, setup: readonly string[] = []): Task<LoadedModule> {
  function* startAt(first: string): Task<LoadedModule> {
    for (const path of setup) yield* modules.import(path);
    yield* modules.import(first);
    return yield* modules.import(file);
  }
  try {
    return yield* startAt(file);
  } catch (error) {
    const mayBeCycle =
      error instanceof Error && /undefined|before initialization|is not a (function|constructor)/.test(error.message);
    const isIndex = (path: string): number => Number(/(^|\/)index\.\w+$/.test(path));
    const others = modules.interrupted
      .filter((path) => path !== file && !setup.includes(path))
      .sort((a, b) => isIndex(b) - isIndex(a));
    for (const first of mayBeCycle && !budget.ending ? others.slice(0, MAX_OTHER_STARTS) : []) {
      modules.forget();
      try {
        return yield* startAt(first);
      } catch {
        // The first error is the one to report.
      }
    }
    throw error;
  }
}

export function* loadTarget(request: LoadRequest): Task<Target | Failure> {
  const { file, name } = request.target;
  const fs = builtin('fs');
  const bundle = JSON.parse(fs.readFileSync(request.bundle ?? '', 'utf8')) as Bundle;
  // Node names modules by their real paths.
  const [root, scratch] = [fs.realpathSync(request.root), fs.realpathSync(request.scratch)];
  createWorld({ ...request, root, scratch });
  const modules = new Modules(root, bundle);
  followFrom(modules, file);
  if (Object.values(bundle.modules).some(({ browser }) => browser)) offerBrowser(modules.fileOf(file));
  if (Object.values(bundle.modules).some(({ code }) => /\bReflect\b.{0,20}Metadata\b/.test(code)))
    offerMetadata(modules.fileOf(file));

  let target: Target | undefined;
  try {
    allow(LOAD_STEPS);
    const loaded = yield* importThroughCycle(modules, file, request.setup);
    if (budget.ending) throw budget.ending;
    target = reach(loaded, modules, request.target);
  } catch (error) {
    return { type: 'failed', stage: 'load', reason: explain(error) };
  }
  if (!target)
    return { type: 'failed', stage: 'reach', reason: `${name} is not a function once its module has loaded` };

  for (const path of bundle.entries) {
    try {
      yield* modules.import(path);
    } catch {
      // It fails again, with its reason, for the inputs that need it.
      allow(LOAD_STEPS);
    }
  }
  drain();
  yield* runOut(START_UP.timers, START_UP.milliseconds);
  keepPage();
  finishLoading();
  watchMetadata();
  return target;
}
