/** Most applications render everything inside React Router, whose hooks throw without it. */
import { recordCall } from '../../observe/scene.js';
import { snapshot } from '../../observe/snapshot.js';
import type { Callable } from '../../realm/kinds.js';

interface Place {
  readonly pathname?: string;
  readonly search?: string;
  readonly hash?: string;
}

const PACKAGES = ['react-router-dom', 'react-router'];

const addressOf = (to: Place | string): string =>
  typeof to === 'string' ? to : `${to.pathname ?? ''}${to.search ?? ''}${to.hash ?? ''}`;

function record(method: string, ...args: unknown[]): void {
  recordCall({ name: `history.${method}`, role: 'effect', args: args.map((one) => snapshot(one)) });
}

const navigator = {
  createHref: addressOf,
  go: (steps: number) => record('go', steps),
  push: (to: Place | string, state: unknown) => record('push', addressOf(to), state ?? null),
  replace: (to: Place | string, state: unknown) => record('replace', addressOf(to), state ?? null),
};

/** A provider that stays at `/` and records where the code goes, if the code has loaded the router. */
export function routerProviders(require: NodeJS.Require, createElement: Callable): unknown[] {
  const isLoaded = (name: string): boolean => {
    try {
      return require.resolve(name) in require.cache;
    } catch {
      return false;
    }
  };
  const name = PACKAGES.find(isLoaded);
  if (!name) return [];
  const { Router } = require(name) as { Router?: unknown };
  return [({ children }: { children: unknown }) => createElement(Router, { location: '/', navigator }, children)];
}
