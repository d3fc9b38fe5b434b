import type { LoadRequest, Reply } from '@confidence-scorer/executor-api';
import type { Bundle } from '../bundle/bundle-format.js';
import { giveUpIfRefused } from '../containment/uncontained.js';
import { finishDefining, startDefining } from '../database/phases.js';
import { connectionSettings } from '../database/settings.js';
import { allow, budget } from '../instrument/counting/budget.js';
import { explain } from '../observe/endings.js';
import { offerMetadata, watchMetadata } from '../observe/metadata.js';
import { builtin } from '../realm/patching.js';
import { schemaTarget } from '../routes/schema-target.js';
import { routeTarget } from '../routes/start.js';
import { NotServed } from '../routes/start-up-faults.js';
import { drain, runOut, type Task } from '../run/event-loop.js';
import { fixedVariables, watchAsks } from '../world/asks.js';
import { takeCensus } from '../world/lasting.js';
import { startIn } from '../world/surroundings.js';
import { createWorld, finishLoading, startLoading } from '../world/world.js';
import { keepPage, offerBrowser } from './browser.js';
import { hazardOfLoading } from './hazard.js';
import { type LoadedModule, Modules } from './modules.js';
import { watchRequires } from './packages.js';
import { followFrom } from './references.js';
import { isServerAction, runsInBrowser } from './runs-in-browser.js';
import { reach, type Target } from './target.js';

const { readFileSync, realpathSync } = builtin('fs');
const { join } = builtin('path');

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

/** Once for the process. Gives the real root, since Node names modules by their real paths. */
export function prepareProcess(request: LoadRequest): string {
  const [root, scratch] = [realpathSync(request.root), realpathSync(request.scratch)];
  createWorld({ ...request, root, scratch });
  watchRequires();
  takeCensus();
  return root;
}

/** The functions of one file share theirs. */
let latest: { readonly path: string; readonly bundle: Bundle } | undefined;

function readBundle(path = ''): Bundle {
  if (latest?.path !== path) latest = { path, bundle: JSON.parse(readFileSync(path, 'utf8')) as Bundle };
  return latest.bundle;
}

/** The process goes on to other functions, as many modules may fail for one missing package. */
function fail(stage: Failure['stage'], reason: string): Failure {
  finishDefining();
  finishLoading();
  return { type: 'failed', stage, reason };
}

export function* loadTarget(request: LoadRequest, root: string): Task<Target | Failure> {
  const { file, name, exposure } = request.target;
  const isServed = exposure !== undefined && exposure.as !== 'schema';
  const bundle = readBundle(request.bundle);
  allow(LOAD_STEPS);
  startLoading(request.seed);
  const modules = new Modules(root, bundle);
  followFrom(modules, file);
  startDefining(request, root, modules);
  modules.inBrowser = /\.[jt]sx$/.test(file) && !isServerAction(modules.codeOf(file));
  if (!isServed && runsInBrowser(bundle, file, request.hostGlobals)) offerBrowser(modules.fileOf(file));
  if (Object.values(bundle.modules).some(({ code }) => /\bReflect\b.{0,20}Metadata\b/.test(code)))
    offerMetadata(modules.fileOf(file));

  let target: Target | undefined;
  try {
    watchAsks({ root, home: join(realpathSync(request.scratch), 'home'), modules: bundle.modules });
    const { names, given } = connectionSettings(bundle, file);
    startIn([...given, ...(request.surroundings ?? [])]);
    for (const name of names) fixedVariables.add(name);
    const loaded = isServed ? undefined : yield* importThroughCycle(modules, file, request.setup);
    if (budget.ending) throw budget.ending;
    if (!loaded) target = yield* routeTarget(modules, request);
    else target = exposure ? schemaTarget(loaded, request) : reach(loaded, modules, request.target);
  } catch (error) {
    giveUpIfRefused(error);
    // The base's failure is still one to load: other variables may mend it.
    if (error instanceof NotServed && request.side === 'head') return fail('serve', error.message);
    return fail('load', explain(error));
  }
  if (!target) return fail('reach', `${name} is not a function once its module has loaded`);

  for (const path of isServed ? [] : bundle.entries) {
    try {
      yield* modules.import(path);
    } catch {
      // It fails again, with its reason, for the inputs that need it.
      allow(LOAD_STEPS);
    }
  }
  drain();
  yield* runOut(START_UP.timers, START_UP.milliseconds);
  const hazard = hazardOfLoading(modules, isServed);
  finishDefining();
  keepPage();
  finishLoading();
  watchMetadata();
  return Object.assign(target, { hazard });
}
