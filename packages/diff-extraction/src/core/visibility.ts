import { SIDES, type Side } from '../git/revisions.js';
import type { Pair } from './matching.js';
import { registeredBy } from './registration.js';
import type { Sources } from './sources.js';
import type { Definition } from './summary.js';
import { Surface } from './surface.js';

export interface Visibility {
  readonly public: boolean;
  readonly entryPoint: boolean;
}

/** A function is public only if it is in each revision that has it: otherwise no outside caller meets both versions. */
export async function readVisibility(
  sources: Sources,
  entryFiles: readonly string[] | undefined,
): Promise<(pair: Pair) => Visibility> {
  const offered = {
    base: await offeredBy(sources, 'base', entryFiles),
    head: await offeredBy(sources, 'head', entryFiles),
  };
  const registeredIn = (side: Side): Set<Definition> => {
    const names = sources.names[side];
    const modules = [...names.modules.values()];
    return new Set(modules.flatMap((module) => registeredBy(module, names, entryFiles ? 'routes' : 'all')));
  };
  const registered = { base: registeredIn('base'), head: registeredIn('head') };
  return (pair) => {
    if (!sources.pairs.has(pair.latest.definition)) {
      // Nothing can be followed through a file that does not parse, so its own exports have to tell.
      const { module, definition } = pair.base ?? pair.latest;
      const exported = !definition.hidden && module.exportedNameOf(definition.name) !== undefined;
      const entryPoint = exported && entryFiles?.includes(module.file) === true;
      return { public: entryFiles ? entryPoint : exported && !module.summary.internal, entryPoint };
    }
    const isIn = (...sets: Record<Side, Set<Definition>>[]): boolean =>
      SIDES.every((side) => {
        const definition = pair[side]?.definition;
        return !definition || sets.some((set) => set[side].has(definition));
      });
    return { public: isIn(offered, registered), entryPoint: entryFiles !== undefined && isIn(offered) };
  };
}

export async function offeredBy(
  sources: Sources,
  side: Side,
  entryFiles?: readonly string[],
): Promise<Set<Definition>> {
  const names = sources.names[side];
  let wanted = entryFiles ?? [];
  for (;;) {
    await sources.readUnchanged(wanted);
    const surface = new Surface(names, 'public');
    for (const module of names.modules.values()) {
      if (entryFiles ? entryFiles.includes(module.file) : !module.summary.internal) surface.addModule(module);
    }
    wanted = [...surface.unread].filter((file) => sources.canRead(file));
    if (!entryFiles || wanted.length === 0) return surface.definitions;
  }
}
