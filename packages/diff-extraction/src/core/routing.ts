/** Carries a change of middleware, of a guard or of a mount to the routes behind it. */
import { posix } from 'node:path';
import { type Revisions, type Side, SIDES } from '../git/revisions.js';
import { append } from './collections.js';
import type { Impact } from './impact.js';
import type { Module } from './module.js';
import type { Sources } from './sources.js';
import { idOf, type RoutingStep } from './summary.js';

/** A step that a route's requests pass. */
interface Front {
  readonly module: Module;
  readonly step: RoutingStep;
  /** Equal where the step does the same to that route. */
  readonly key: string;
}

const stepsOf = (module: Module): RoutingStep[] => module.summary.routing?.filter(({ route }) => !route) ?? [];
const hasRouting = ({ summary }: Module): boolean => summary.routing?.some(({ before }) => !before) === true;

export class Routing {
  constructor(
    private readonly sources: Sources,
    private readonly impact: Impact,
    private readonly revisions: Revisions,
  ) {}

  async trace(): Promise<void> {
    const { names, pairs } = this.sources;
    if (!SIDES.some((side) => [...names[side].modules.values()].some((module) => stepsOf(module).length > 0))) return;
    await this.readBehind();
    const mounts = { base: this.mountsIn('base'), head: this.mountsIn('head') };
    for (const pair of new Set(pairs.values())) {
      const { base, head } = pair;
      if (!base || !head || head.definition.exposedAs !== 'route') continue;
      const fronts = {
        base: this.frontsOf(base.module, base.definition.line, 'base', mounts.base),
        head: this.frontsOf(head.module, head.definition.line, 'head', mounts.head),
      };
      const keysOf = (side: Side): string[] => fronts[side].map(({ key }) => key);
      const isReordered = keysOf('base').join() !== keysOf('head').join();
      const own = (side: Side, other: Side): Front[] => fronts[side].filter(({ key }) => !keysOf(other).includes(key));
      const edited = [...own('head', 'base'), ...own('base', 'head')];
      const moved =
        isReordered && edited.length === 0
          ? fronts.head.filter(({ key }, index) => key !== fronts.base[index]?.key)
          : [];
      const causes = [
        ...[...edited, ...moved].map(({ module, step }) => idOf(module.file, step.cause)),
        ...fronts.head.flatMap(({ module, step }) => this.causesOf(module, step, 'head')),
      ];
      for (const cause of causes) this.impact.affect(pair, cause, 1);
    }
  }

  /** Reads all that is mounted below the modules whose steps may have changed. */
  private async readBehind(): Promise<void> {
    const { names, changed } = this.sources;
    const matters = (module: Module, side: Side): boolean =>
      changed.some((file) => file[side] === module) ||
      stepsOf(module).some((step) => this.causesOf(module, step, side).length > 0);
    const pending = SIDES.flatMap((side) =>
      [...names[side].modules.values()].filter((it) => matters(it, side)).map((module) => ({ module, side })),
    );
    const seen = new Set<string>();
    for (const { module, side } of pending) {
      if (seen.has(`${side} ${module.file}`)) continue;
      seen.add(`${side} ${module.file}`);
      for (const step of stepsOf(module)) {
        if (step.before)
          await this.sources.readUnchanged(
            [...this.revisions.base.entries.keys()].filter((file) => isBefore(module, step, file)),
          );
        // A barrel leads on to further files.
        for (
          let unread = this.unreadBy(module, step, side);
          unread.length > 0;
          unread = this.unreadBy(module, step, side)
        )
          await this.sources.readUnchanged(unread);
        pending.push(...this.mountedBy(module, step, side).map((inner) => ({ module: inner, side })));
      }
    }
  }

  private unreadBy(module: Module, { uses, before }: RoutingStep, side: Side): string[] {
    const meanings = before ? [] : uses.map((use) => this.sources.names[side].meaningOf(module, use));
    return meanings
      .flatMap((it) => (it.kind === 'unread' ? it.files : []))
      .filter((file) => this.sources.canRead(file));
  }

  private mountedBy(module: Module, { uses }: RoutingStep, side: Side): Module[] {
    const meanings = uses.map((use) => this.sources.names[side].meaningOf(module, use));
    return meanings.flatMap((it) =>
      'module' in it && it.module !== module && hasRouting(it.module) ? [it.module] : [],
    );
  }

  private mountsIn(side: Side): Map<Module, Omit<Front, 'key'>[]> {
    const mounts = new Map<Module, Omit<Front, 'key'>[]>();
    for (const module of this.sources.names[side].modules.values()) {
      for (const step of stepsOf(module))
        for (const inner of this.mountedBy(module, step, side)) append(mounts, inner, { module, step });
    }
    return mounts;
  }

  /** The middleware of its own file and of each file that mounts it, and the mounts that lead to it. */
  private frontsOf(home: Module, line: number, side: Side, mounts: ReadonlyMap<Module, Omit<Front, 'key'>[]>): Front[] {
    const fronts: Front[] = [];
    const places = new Map([[home, line]]);
    for (const [module, at] of places) {
      for (const step of stepsOf(module)) {
        const isMiddleware = !step.before && step.text !== '' && this.mountedBy(module, step, side).length === 0;
        if (isMiddleware) fronts.push({ module, step, key: `${step.line < at} ${step.text}` });
      }
      for (const mount of mounts.get(module) ?? []) {
        if (mount.step.text !== '') fronts.push({ ...mount, key: mount.step.text });
        if (!places.has(mount.module)) places.set(mount.module, mount.step.line);
      }
    }
    for (const module of this.sources.names[side].modules.values()) {
      for (const step of stepsOf(module))
        if (isBefore(module, step, home.file)) fronts.push({ module, step, key: step.text });
    }
    return fronts;
  }

  /** Those of the functions and values that the step uses. A mounted router's own edits concern its own routes. */
  private causesOf(module: Module, step: RoutingStep, side: Side): string[] {
    const names = this.sources.names[side];
    return step.uses.flatMap((use) => {
      const meaning = names.meaningOf(module, use);
      const isRouter = 'module' in meaning && meaning.module !== module && hasRouting(meaning.module);
      const used = isRouter || step.text === '' ? [] : names.usedBy(meaning);
      return used.flatMap((definition) => {
        const pair = this.sources.pairs.get(definition);
        return [...((pair && this.impact.effects.get(pair)?.causes) ?? [])];
      });
    });
  }
}

/** In a monorepo, each application's own. */
function isBefore({ file: home }: Module, { before }: RoutingStep, file: string): boolean {
  const folder = /^(.*\/)?src\//.exec(home)?.[0] ?? `${posix.dirname(home)}/`.replace(/^\.\//, '');
  return before !== undefined && file.startsWith(folder) && new RegExp(before).test(file);
}
