/** What ran during one input. Every site of the bundle has a slot, and only the slots that were touched are visited. */
import type { BundledModule } from '../../bundle/bundle-format.js';
import type { Draft } from '../../observe/scene.js';

export const BELOW = 4;
export const EQUAL = 5;
export const ABOVE = 6;

const { imul } = Math;
const firstSlots = new Map<BundledModule, number>();
const knownPaths = new Set<number>();
/** A probe's count, or the negated bits of the details that a comparison has shown. */
let tallies = new Int32Array(0);
let touched = new Int32Array(0);
let touchedCount = 0;
let sites: Float64Array | undefined;

/** Starts the count for a function. */
export function allotSlots(modules: readonly BundledModule[]): void {
  firstSlots.clear();
  knownPaths.clear();
  touchedCount = 0;
  sites = undefined;
  let total = 0;
  for (const module of modules) {
    firstSlots.set(module, total);
    total += module.siteCount;
  }
  tallies = new Int32Array(total);
  touched = new Int32Array(total);
}

export const firstSlotOf = (module: BundledModule): number => firstSlots.get(module) ?? 0;

export function siteOf(slot: number): number {
  sites ??= new Float64Array(tallies.length);
  if (sites[slot] === 0) {
    for (const [{ firstSite, siteCount }, first] of firstSlots) {
      if (slot < first || slot >= first + siteCount) continue;
      for (let index = 0; index < siteCount; index++) sites[first + index] = firstSite + index;
    }
  }
  return sites[slot] as number;
}

export function count(slot: number): void {
  const tally = tallies[slot] as number;
  if (tally === 0) touched[touchedCount++] = slot;
  if (tally < 8) tallies[slot] = tally + 1;
}

export function mark(slot: number, detail: number): void {
  const tally = tallies[slot] as number;
  if (tally === 0) touched[touchedCount++] = slot;
  tallies[slot] = -(-tally | (1 << detail));
}

function detailBits(slot: number): number {
  const tally = tallies[slot] as number;
  if (tally < 0) return -tally;
  return tally <= 2 ? tally : tally < 8 ? 4 : 8;
}

/** For code that the executor runs of its own accord, and that is no part of the input's path. */
export function uncounted<T>(action: () => T): T {
  const saved: number[] = [];
  for (let index = 0; index < touchedCount; index++) saved[index] = tallies[touched[index] as number] as number;
  try {
    return action();
  } finally {
    while (touchedCount > saved.length) tallies[touched[--touchedCount] as number] = 0;
    for (let index = 0; index < saved.length; index++) tallies[touched[index] as number] = saved[index] as number;
  }
}

export function clearCounters(): void {
  while (touchedCount > 0) tallies[touched[--touchedCount] as number] = 0;
}

export function reportPath(outcome: Draft): void {
  let path = 0;
  for (let index = 0; index < touchedCount; index++) {
    const slot = touched[index] as number;
    let mixed = imul(slot * 128 + detailBits(slot), 0x9e3779b1);
    mixed = imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
    path = (path + (mixed ^ (mixed >>> 13))) & 0x7fffffff;
  }
  outcome.path = path;
  if (knownPaths.has(path)) return;
  knownPaths.add(path);
  const features: number[] = [];
  for (const slot of touched.subarray(0, touchedCount)) {
    const bits = detailBits(slot);
    for (let detail = 0; detail <= ABOVE; detail++) if (bits & (1 << detail)) features.push(siteOf(slot) * 8 + detail);
  }
  outcome.features = features;
}
