/** Components and hooks run inside a render of the project's own React, where hooks work. */
import type { Settled } from '../running/event-loop.js';
import { isObject, type Members } from '../values/kinds.js';
import { builtin } from '../world/patching.js';

type Call = (args: unknown[]) => unknown;

interface Renderer {
  readonly createElement: (component: () => null) => unknown;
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
    return { ...require('react'), ...require('react-dom/server') } as Renderer;
  } catch {
    return undefined;
  }
}

/** Undefined where the name is no component's or hook's, or the module does without React. */
export function asRendered(call: Call, name: string, file: string): Call | undefined {
  const renderer = /(^|\.)([A-Z]\w*|use[A-Z0-9]\w*|default)$/.test(name) ? loadRenderer(file) : undefined;
  if (!renderer) return undefined;
  return (args) => {
    let ended: Settled = { value: undefined };
    // Only this function is rendered. What it returns is compared as a tree, so its children need no providers.
    function Subject(): null {
      try {
        ended = { value: call(args) };
      } catch (error) {
        ended = { error };
      }
      return null;
    }
    renderer.renderToStaticMarkup(renderer.createElement(Subject));
    if ('error' in ended) throw ended.error;
    return ended.value;
  };
}
