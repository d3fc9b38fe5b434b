export const DEFAULT_SEED = 1;

/** A 31-bit FNV-1a hash. Seeds derive from a function's id, so neither order nor worker count matters. */
export function deriveSeed(seed: number, label: string | number): number {
  const text = `${seed}/${label}`;
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash >>> 1;
}

/** A linear congruential source of numbers in [0, 1): enough for choosing among corpus entries. */
export function randomSource(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}
