/** A written test has the stand-ins of its input, and the real thing in the place of every other. */
import { EMIT } from '@confidence-scorer/executor-api';
import type { Trial } from '../sessions/session-pair.js';

export function hazardIn({ input, base, head, hazard }: Trial): string | undefined {
  if (hazard !== undefined) return `as it loads, its code ${hazard}, which a test would really do`;
  const given = new Set([EMIT, ...callbacksIn(input)]);
  const real = [base, head]
    .flatMap(({ calls = [] }) => calls)
    .find(({ name, role }) => role !== 'log' && !given.has(name));
  return real && `it calls ${real.name}, which a test would really do`;
}

function callbacksIn(part: unknown): string[] {
  if (typeof part !== 'object' || part === null) return [];
  const { $, name } = part as { $?: string; name?: string };
  return [...($ === 'callback' && name !== undefined ? [name] : []), ...Object.values(part).flatMap(callbacksIn)];
}
