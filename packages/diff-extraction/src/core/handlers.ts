/** A route whose handler has a name goes by that name: the handler takes the place of its registrations. */
import type { AffectedFunction, Exposure, FunctionVersion, Position } from '../affected-function.js';
import { type Revisions, type Side, SIDES } from '../git/revisions.js';
import { append } from './collections.js';
import type { Impact } from './impact.js';
import { isFunction, isOneSided, type Pair } from './matching.js';
import type { Meaning } from './names.js';
import { Routing } from './routing.js';
import type { Sources } from './sources.js';
import type { RoutingStep } from './summary.js';

const isBefore = (one: Position, other: Position): boolean => (one.line - other.line || one.column - other.column) < 0;

function stepOf(pair: Pair, side: Side): RoutingStep | undefined {
  const { module, definition } = pair[side] ?? {};
  return module?.summary.routing?.find(({ route, cause }) => route && cause === definition?.name);
}

/** Adds to the impact what reaches routes through their framework. */
export async function traceRoutes(sources: Sources, impact: Impact, revisions: Revisions): Promise<Handlers> {
  await new Routing(sources, impact, revisions).trace();
  const handlers = new Handlers(sources, impact);
  await handlers.fold();
  return handlers;
}

class Handlers {
  private readonly registrations = new Map<Pair, Pair[]>();
  private readonly handlers = new Map<string, Pair>();

  constructor(
    private readonly sources: Sources,
    private readonly impact: Impact,
  ) {}

  async fold(): Promise<void> {
    const { sources, impact } = this;
    const routes = [...impact.effects.keys()].filter(({ latest }) => latest.definition.exposedAs === 'route');
    const unread = (): string[] =>
      routes
        .flatMap((route) => SIDES.map((side) => this.meaningOf(route, side)))
        .flatMap((meaning) => (meaning?.kind === 'unread' ? meaning.files : []))
        .filter((file) => sources.canRead(file));
    while (unread().length > 0) await sources.readUnchanged(unread());
    for (const route of routes) {
      const [handler, other = handler] = SIDES.filter((side) => route[side]).map((side) => this.handlerOf(route, side));
      if (!handler || handler !== other || isOneSided(route) !== isOneSided(handler)) continue;
      append(this.registrations, handler, route);
      this.handlers.set(route.id, handler);
      const { causes = [], distance = 0 } = impact.effects.get(route) ?? {};
      for (const cause of isOneSided(route) ? [] : causes) impact.affect(handler, cause, distance);
    }
  }

  isFolded({ id }: Pair): boolean {
    return this.handlers.has(id);
  }

  expose(pair: Pair, described: AffectedFunction): AffectedFunction {
    const callers = described.callers.flatMap((caller) => {
      const handler = this.handlers.get(caller.id);
      return handler === pair ? [] : [handler ? { id: handler.id, edited: handler.edited } : caller];
    });
    const routes = this.registrations.get(pair);
    const as = routes ? 'route' : (pair.base?.definition.exposedAs ?? pair.head?.definition.exposedAs);
    if (!as) return { ...described, callers };
    // A method's decorators, and the classes that they imply, stand before its body or at its start.
    const isInBody = (side: Side): boolean => {
      const { entry, kind } = pair[side]?.definition ?? {};
      return kind === 'method' && described[side]?.changes.every((at) => entry && isBefore(entry, at)) === true;
    };
    const callable =
      (routes !== undefined || SIDES.every(isInBody)) && !this.impact.effects.get(pair)?.throughFramework;
    const exposed = (side: Side): FunctionVersion | undefined => {
      const version = described[side];
      const sites = (routes ?? [pair]).flatMap((route) => {
        const step = stepOf(route, side);
        return step?.route
          ? [{ file: route[side]?.module.file ?? '', line: step.line, method: step.route.method }]
          : [];
      });
      const exposure: Exposure = { as, ...(sites.length > 0 && { sites }), ...(callable && { callable }) };
      // No route passes whose handler never ran, whatever it is that changed.
      const { entry, handlers } = pair[side]?.definition ?? {};
      const run =
        version?.changes.filter(
          (at) => handlers?.some(([start, end]) => !isBefore(at, start) && isBefore(at, end)) ?? true,
        ) ?? [];
      return version && { ...version, exposure, changes: entry && as !== 'schema' ? [entry, ...run] : run };
    };
    const [base, head] = SIDES.map(exposed);
    return {
      ...described,
      callers,
      public: described.public || as !== 'schema',
      ...(base && { base }),
      ...(head && { head }),
    };
  }

  private meaningOf(route: Pair, side: Side): Meaning | undefined {
    const [version, link] = [route[side], stepOf(route, side)?.route?.handler];
    return version && link && this.sources.names[side].meaningOf(version.module, link);
  }

  private handlerOf(route: Pair, side: Side): Pair | undefined {
    const meaning = this.meaningOf(route, side);
    const pair =
      meaning?.kind === 'definition' && meaning.rest.length === 0
        ? this.sources.pairs.get(meaning.definition)
        : undefined;
    return pair && isFunction(pair) ? pair : undefined;
  }
}
