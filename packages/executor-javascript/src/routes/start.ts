/** Starts an application from its own modules, and finds one route in it. */
import type { LoadRequest } from '@confidence-scorer/executor-api';
import type { Route, Signature } from '@confidence-scorer/input-generation';
import { adapters } from '../adapters/adapter.js';
import { allow, budget } from '../instrument/counting/budget.js';
import type { Modules } from '../load/modules.js';
import { findIn, topLevelValues } from '../load/references.js';
import type { Target } from '../load/target.js';
import { explain } from '../observe/endings.js';
import { afterInput } from '../observe/scene.js';
import { asCode } from '../realm/intrinsics.js';
import { type Callable, isObject, type Members } from '../realm/kinds.js';
import { builtin } from '../realm/patching.js';
import { drain, runOut, settle, type Task } from '../run/event-loop.js';
import { takeOutput } from '../world/output.js';
import { exchange } from './exchange.js';
import type { Located, Sought } from './host.js';
import { sender } from './sender.js';
import { watchExports } from './exported-state.js';
import { followsRefusal, NotServed } from './start-up-faults.js';
import { keepState } from './state.js';

/** An application may wait a little before it listens. Longer timers are its background work. */
const START_UP = { timers: 200, milliseconds: 500 };
const STEPS = 200_000_000;
const FACTORY = /^((create|build|make|init|setup|get|start)\w*(App|Application|Server)|app|build|bootstrap|default)$/;
const ASKS_IF_MAIN = /\brequire\.main\b|\bmodule\.parent\b|\bmeta\.main\b|\bprocess\.argv\[1\]/;
const FACTORY_CALL = /\b(?:create|build|make|init|setup|get)\w*(?:App|Application|Server)\)?\((\))?/g;
const NOTHING_KNOWN = { forms: [], definitions: {}, examples: [], caught: [] };

type Found = Located & Pick<Route, 'framework' | 'guessed'> & { readonly made?: Route['application'] };

/** A factory that takes nothing is better called by itself: that starts less, and a test can do the same. */
function needsMain(code: string): boolean {
  const calls = [...code.matchAll(FACTORY_CALL)];
  return ASKS_IF_MAIN.test(code) && (calls.length === 0 || calls.some(([, empty]) => !empty));
}

function* settled<T>(work: () => T): Task<Awaited<T>> {
  const ended = yield* settle(asCode(work));
  if (!ended) throw new Error('it waits for something that never comes');
  if ('error' in ended) throw ended.error;
  return ended.value as Awaited<T>;
}

function* finishStarting(): Task<void> {
  drain();
  yield* runOut(START_UP.timers, START_UP.milliseconds);
  if (budget.ending) throw budget.ending;
}

class Application {
  constructor(
    private readonly modules: Modules,
    private readonly request: LoadRequest,
  ) {}

  /** From the outermost module inwards: one that cannot reach a service may import one that needs none. */
  *start(): Task<(Found & Pick<Route, 'trouble' | 'refused'>) | undefined> {
    const { entries = [] } = this.request.application ?? {};
    let [trouble, without]: [string?, Found?] = [];
    const refused = (): boolean => trouble !== undefined && followsRefusal(trouble);
    const failure = (): Error => (refused() ? new NotServed(trouble) : new Error(trouble));
    for (const { file, builds } of entries) {
      try {
        const found = yield* this.startAt(file);
        if (found?.endpoints.length) return { ...found, trouble, refused: refused() || undefined };
        without ??= found;
        trouble ??= this.complaint();
      } catch (error) {
        if (error instanceof NotServed) throw error;
        trouble ??= `${file} does not start: ${(budget.ending && this.complaint()) ?? explain(error)}`;
        allow(STEPS);
        // What it built is half an application.
        if (builds) throw Object.assign(failure(), { cause: error });
      }
    }
    if (trouble !== undefined) throw failure();
    yield* this.modules.import(this.request.target.file);
    return without ?? (yield* this.startAt(this.request.target.exposure?.sites?.[0]?.file ?? this.request.target.file));
  }

  /** An error that start-up code only logged, or that nobody caught. */
  private complaint(): string | undefined {
    return /^.*(?:Uncaught |\b(?=\w*Error: ))(.*)/m.exec(takeOutput())?.[1]?.slice(0, 300);
  }

  private *startAt(file: string): Task<Found | undefined> {
    const { exports } = (yield* this.modules.import(file)).module;
    yield* finishStarting();
    let found = yield* this.locate();
    const hasEntries = this.request.application?.entries.length !== 0;
    if (!found?.endpoints.length && hasEntries && needsMain(this.modules.codeOf(file)))
      found = (yield* this.runAsMain(file)) ?? found;
    const named = typeof exports === 'function' ? [['default', exports] as const] : Object.entries(exports ?? {});
    for (const [name, value] of named) {
      const isFactory = typeof value === 'function' && FACTORY.test(name) && value.length < 2 && !('handle' in value);
      if (found?.endpoints.length || !isFactory || !hasEntries) continue;
      const guessed = value.length > 0;
      try {
        yield* settled(() => (value as Callable)(...(guessed ? [{}] : [])));
      } catch (error) {
        if (!guessed || error instanceof ReferenceError) throw error;
        throw new NotServed(`${name} in ${file} needs an argument that is not known: ${explain(error)}`);
      }
      yield* finishStarting();
      found = yield* this.locate();
      found &&= { ...found, ...(guessed ? { guessed } : { made: { module: file, name, factory: true } }) };
    }
    return found;
  }

  /** As `node FILE` does. What fails there is left to a factory, unless it is a fault in the code. */
  private *runAsMain(file: string): Task<Found | undefined> {
    try {
      yield* this.modules.importAsMain(file);
      yield* finishStarting();
      return yield* this.locate();
    } catch (error) {
      if (error instanceof ReferenceError) throw error;
      allow(STEPS);
      return undefined;
    }
  }

  private *locate(): Task<Found | undefined> {
    const sought = this.sought();
    let without: Found | undefined;
    for (const { router } of adapters) {
      const located = router && (yield* settled(() => router.locate(sought)));
      if (located?.endpoints.length) return { ...located, framework: router?.framework ?? '' };
      without ??= located && { ...located, framework: router?.framework ?? '' };
    }
    return without;
  }

  private sought(): Sought {
    const { modules } = this;
    const { target, application } = this.request;
    const { file, name, line, exposure } = target;
    const own = modules.find(file);
    const path = target.kind === 'method' ? name.replace(/\.([^.]+)$/, '.prototype.$1') : name;
    const require = builtin('module').createRequire(modules.fileOf(file));
    return {
      file,
      as: exposure?.as === 'procedure' ? 'procedure' : 'route',
      entries: application?.entries.map((entry) => entry.file) ?? [],
      handlers: (exposure?.sites ?? []).flatMap((site) =>
        modules.registrations.filter(
          (one) => one.file === site.file && one.line === site.line && one.method === site.method,
        ),
      ),
      value: own && !exposure?.sites ? findIn(own, path, line)?.value : undefined,
      values: () => topLevelValues(modules),
      exportsOf: (other) => (modules.has(other) ? (modules.require(other).module.exports as Members) : undefined),
      files: modules.paths,
      require: (specifier) => require(specifier) as Members,
    };
  }
}

/** For a test to import. */
function exportOf(application: unknown, modules: Modules): Route['application'] {
  for (const module of application === undefined ? [] : modules.paths) {
    const exports = modules.find(module)?.module.exports;
    if (exports === application) return { module, name: 'default' };
    const name = isObject(exports) && Object.keys(exports).find((key) => (exports as Members)[key] === application);
    if (name) return { module, name };
  }
  return undefined;
}

export function describedAs(facts: Pick<Signature, 'route' | 'schema'>, { application }: LoadRequest): Signature {
  return {
    ...NOTHING_KNOWN,
    constants: application?.constants ?? { numbers: [], strings: [], patterns: [] },
    ...facts,
  };
}

/** Undefined where no application has such routes. Throws where the application does not start. */
export function* routeTarget(modules: Modules, request: LoadRequest): Task<Target | undefined> {
  const { userKey: key = 'integer', rawSubject = false } = request.application ?? {};
  Object.assign(sender, { key, rawSubject });
  for (const path of request.setup ?? []) yield* modules.import(path);
  const found = yield* new Application(modules, request).start();
  if (!found) return undefined;
  const { host, framework, endpoints, trouble, refused, guessed, holders = [] } = found;
  const restore = keepState([...topLevelValues(modules), ...holders]);
  const application = found.made ?? exportOf(found.application, modules);
  const lookAtExports = watchExports(modules);
  const signsIn = [...sender.ways].sort();
  const route = { framework, endpoints, trouble, refused, guessed, application, probed: true, signsIn };
  return {
    kind: request.target.kind,
    signature: describedAs({ route }, request),
    call: () => undefined,
    *play(input, outcome) {
      afterInput(() => {
        outcome.module = lookAtExports?.();
        restore();
      });
      yield* exchange(host, input, outcome);
    },
  };
}
