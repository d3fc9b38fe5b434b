import { Obstacle } from '@confidence-scorer/executor-api';
import type { RunnerOptions, Target } from './contract.js';
import { Trials } from './search/trials.js';
import { DEFAULT_SEED } from './seeds.js';
import { isComparable } from './sessions/comparable.js';
import { inWorkshop, type Workshop } from './sessions/workshop.js';
import { refusalOf } from './verdict/refusals.js';

/** Enough to get past a guard that asks for a header. */
const REQUESTS = 4;

/** What came of starting the application of one route, and asking that route. */
export type RouteLook =
  | {
      readonly framework: string;
      /** As `GET /orders/{id}`. */
      readonly endpoint: string;
      /** Absent where the requests made no query. */
      readonly database?: { readonly tables: number; readonly problem?: string };
    }
  /** With the remedy. */
  | { readonly obstacle: string };

/** Goes through the functions until one that is a route has reached a database. Undefined where none is a route. */
export function lookAtRoutes(options: RunnerOptions): Promise<RouteLook | undefined> {
  return inWorkshop(options, async (workshop) => {
    let best: RouteLook | undefined;
    for (const target of options.functions) {
      const look = await lookAt(target, workshop).catch((error: unknown): RouteLook => {
        if (!(error instanceof Obstacle)) throw error;
        // Both sides are one revision here.
        return { obstacle: refusalOf(new Obstacle(error.stage, 'base', error.message)).reason };
      });
      if (look && 'database' in look) return look;
      if (!best || (look && 'obstacle' in best && !('obstacle' in look))) best = look;
    }
    return best;
  });
}

async function lookAt(target: Target, workshop: Workshop): Promise<RouteLook | undefined> {
  if (!isComparable(target)) return undefined;
  const { pair, signature } = await (await workshop.loaderFor(target.language)).load(target);
  try {
    const [endpoint] = signature.route?.endpoints ?? [];
    if (!signature.route || !endpoint) return undefined;
    const trials = new Trials(target, pair, signature, DEFAULT_SEED);
    const ask = () => trials.run([...trials.source.sweep()].slice(0, REQUESTS));
    const judged = [...(await ask()), ...(trials.meetWants() ? await ask() : [])];
    const use = judged.map(({ trial }) => trial.base.database).find((one) => one?.catalogue);
    const database = use && { database: { tables: use.catalogue?.length ?? 0, problem: use.problem } };
    return { framework: signature.route.framework, endpoint: `${endpoint.method} ${endpoint.path}`, ...database };
  } finally {
    await pair.stop();
  }
}
