/** What loading means for a function that an application serves. */
import { Obstacle } from '@confidence-scorer/executor-api';
import type { Signature } from '@confidence-scorer/input-generation';
import { forSides, type Sides } from '../sides.js';
import type { Comparable } from './comparable.js';

export const isServed = ({ base: { exposure } }: Comparable): boolean =>
  exposure !== undefined && exposure.as !== 'schema';

export function requireServed({ base: { route: base }, head: { route: head } }: Sides<Signature>): void {
  if (base?.endpoints.length === 0)
    throw new Obstacle('serve', 'base', `the ${base.framework} application starts, and does not mount it`);
  // An inner module may still serve it, which is no comfort to whoever starts the outer one.
  if (head?.trouble !== undefined && !head.refused && (base?.trouble === undefined || base.refused))
    throw new Obstacle('load', 'head', head.trouble);
  if (base && head && base.guessed !== head.guessed) {
    const side = head.guessed ? 'head' : 'base';
    throw new Obstacle(
      'serve',
      side,
      `only the ${side}'s application is made by a factory whose argument is not known`,
    );
  }
}

/** Loads it as a route. Where no application serves the old version, one that nothing else affects is called plainly. */
export async function servedOrCalled<Loaded>(
  target: Comparable,
  load: (target: Comparable) => Promise<Loaded>,
): Promise<Loaded> {
  const { exposure } = target.base;
  try {
    return await load(target);
  } catch (error) {
    if (!exposure || !(error instanceof Obstacle) || error.stage === 'start' || error.stage === 'contain') throw error;
    if (exposure.callable && error.side === 'base')
      return load({ ...target, ...forSides((side) => ({ ...target[side], exposure: undefined })) });
    throw error.stage === 'reach' && isServed(target)
      ? new Obstacle('serve', error.side, 'no application of a supported framework registers it')
      : error;
  }
}
