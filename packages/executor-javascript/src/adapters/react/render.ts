/** Components and hooks run inside a render of the project's own React, where hooks work. */
import { PAGE_GAP } from '@confidence-scorer/executor-api';
import { recordGap } from '../../observe/scene.js';
import { type Callable, isObject, type Members } from '../../realm/kinds.js';
import { builtin } from '../../realm/patching.js';
import { isThenable, type Settled } from '../../run/event-loop.js';
import type { Call, Subject } from '../adapter.js';
import { supplyContexts, takeContexts } from './contexts.js';
import { routerProviders } from './router.js';
import { type DispatcherSlot, View } from './view.js';

interface Renderer extends Members {
  readonly createElement: (component: unknown, props?: object, child?: unknown) => unknown;
  readonly renderToStaticMarkup: (element: unknown) => string;
}

/** The function inside `memo` and `forwardRef`; any other value as it is. */
export function componentFunction(value: unknown): unknown {
  if (typeof value !== 'object' || !isObject(value) || !('$$typeof' in value)) return value;
  const { render, type } = value as Members;
  return componentFunction(render ?? type);
}

function loadRenderer(file: string): Renderer | undefined {
  const require = builtin('module').createRequire(file);
  try {
    if (!require.cache[require.resolve('react')]) return undefined;
    supplyContexts(require('react') as object);
    return { ...require('react'), ...require('react-dom/server') } as Renderer;
  } catch {
    return undefined;
  }
}

/** As React's own developer tools find it: in version 19, and before. */
function dispatcherSlotOf(react: Members): DispatcherSlot | undefined {
  const shared = react.__CLIENT_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE as Members | undefined;
  if (shared && 'H' in shared) return { holder: shared, key: 'H' };
  const older = react.__SECRET_INTERNALS_DO_NOT_USE_OR_YOU_WILL_BE_FIRED as Record<string, Members> | undefined;
  return older?.ReactCurrentDispatcher && { holder: older.ReactCurrentDispatcher, key: 'current' };
}

const MAX_PROVIDERS = 16;

function inside(renderer: Renderer, providers: readonly unknown[], subject: () => null): void {
  const wrapIn = (child: unknown, provider: unknown): unknown => renderer.createElement(provider, {}, child);
  renderer.renderToStaticMarkup(providers.reduceRight(wrapIn, renderer.createElement(subject)));
}

/** The providers that show their children when given nothing else, outermost first. */
function selfSufficient(renderer: Renderer, candidates: readonly unknown[]): unknown[] {
  const kept: unknown[] = [];
  // A context's own provider gives what its `value` says, so only components count.
  for (const candidate of candidates.filter((each) => typeof each === 'function').slice(0, MAX_PROVIDERS)) {
    let shown = false;
    try {
      inside(renderer, [...kept, candidate], () => ((shown = true), null));
    } catch {
      continue;
    }
    if (shown) kept.push(candidate);
  }
  return kept;
}

/** Undefined where the name is no component's or hook's, or the module does without React. */
export function asRendered(call: Call, { name, file, exported }: Subject): Call | undefined {
  const renderer = /(^|\.)([A-Z]\w*|use[A-Z0-9]\w*|default)$/.test(name) ? loadRenderer(file) : undefined;
  if (!renderer) return undefined;
  // A provider under test is not rendered inside itself.
  const own = name.endsWith('Provider') ? [] : exported(/Provider$/);
  const router = routerProviders(builtin('module').createRequire(file), renderer.createElement as Callable);
  const providers = selfSufficient(renderer, [...router, ...own]);
  const slot = dispatcherSlotOf(renderer);
  return (args) => {
    takeContexts(args[0]);
    let ended: Settled = { value: undefined };
    // Only this function is rendered. What it returns is compared as a tree, so its children need no providers.
    function Tested(): null {
      try {
        ended = { value: slot ? new View(slot, () => call(args)).start() : call(args) };
      } catch (error) {
        ended = { error };
      }
      return null;
    }
    inside(renderer, providers, Tested);
    // A component that suspends waits for data, which is neither a result nor a fault.
    if ('error' in ended && isThenable(ended.error)) return recordGap(PAGE_GAP);
    if ('error' in ended) throw ended.error;
    return ended.value;
  };
}
