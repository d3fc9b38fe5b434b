import type { Circumstance, Input } from '../recipe.js';

/** What a circumstance is about. */
export interface Matter {
  readonly kind: Circumstance['kind'];
  readonly name?: string;
}

export function keyOf({ kind, name = '' }: Matter): string {
  return `${kind} ${name}`;
}

/** Those of `over` take the place of their like. They come in one order, so that equal surroundings are equal lists. */
export function overlaid(under: readonly Circumstance[] = [], over: readonly Circumstance[] = []): Circumstance[] {
  const byKey = new Map([...under, ...over].map((one) => [keyOf(one), one]));
  return [...byKey].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, one]) => one);
}

export function withSurroundings(input: Input, surroundings: readonly Circumstance[]): Input {
  const { surroundings: _replaced, ...rest } = input;
  return surroundings.length > 0 ? { ...rest, surroundings } : rest;
}

export function within(input: Input, more: readonly Circumstance[]): Input {
  return more.length > 0 ? { ...input, surroundings: overlaid(input.surroundings, more) } : input;
}

/** The input in plainer surroundings, boldest first. A file's text shrinks as any text does. */
export function* plainerSurroundings(input: Input): Generator<Input> {
  const all = input.surroundings ?? [];
  if (all.length > 1) yield withSurroundings(input, []);
  for (const index of all.keys()) yield withSurroundings(input, all.toSpliced(index, 1));
  for (const one of all) {
    if (one.kind !== 'argv') continue;
    // An option goes with its value.
    for (const size of [2, 1]) {
      for (let at = 0; at + size <= one.value.length; at++)
        yield within(input, [{ ...one, value: one.value.toSpliced(at, size) }]);
    }
  }
}
