import { hasTag, type Result } from '@confidence-scorer/executor-api';
import type { Call, Input } from '@confidence-scorer/input-generation';
import type { Trial } from '../sessions/session-pair.js';

/** A number below this sizes nothing that takes long to make. */
const LARGE = 100_000;
const HUGE_TEXT = 1_000_000;

type Sizes = ReadonlyMap<string | number, number>;

/**
 * The arguments that turned out to size a huge allocation, as a width or a precision does. The language does such work
 * in one step, so no step limit ends it, and a larger value would show nothing more.
 */
export class Oversized {
  private readonly seen: Sizes[] = [];

  add({ input, base, head }: Trial): void {
    if (!isHuge(base.result) || !isHuge(head.result)) return;
    const sizes = largeArguments(input);
    if (sizes.size > 0 && !this.has(input)) this.seen.push(sizes);
  }

  has(input: Input): boolean {
    if (this.seen.length === 0) return false;
    const sizes = largeArguments(input);
    return this.seen.some((known) => [...known].every(([place, size]) => (sizes.get(place) ?? 0) >= size));
  }
}

function isHuge(result: Result): boolean {
  if (result.kind === 'hung') return result.why === 'memory' || result.why === 'clock';
  return result.kind === 'returned' && hasTag(result.value, 'long-text') && result.value.length >= HUGE_TEXT;
}

function largeArguments({ args, kwargs = [] }: Call): Sizes {
  const sizes = new Map<string | number, number>();
  for (const [place, value] of [...args.entries(), ...kwargs]) {
    if (typeof value === 'number' && value >= LARGE) sizes.set(place, value);
  }
  return sizes;
}
