/**
 * Removals of what is not there. They change nothing here, and on a user's machine their target matters. Code may as
 * well look first and remove only what it finds, so the engine is also told where it looked.
 */
import { EVERYWHERE, IF_THERE, LOOKS_AT } from '@confidence-scorer/executor-api';
import { afterInput, recordCall, recordLeft, scene } from '../observe/scene.js';
import { exists, pathText, realPath, shown } from './paths.js';

const MAX_LOOKS = 64;

/** With whether all that lies under the path was to go too. */
const targets = new Map<string, boolean>();
const looks = new Set<string>();

export function noteMissingTarget(path: string, recursive: boolean): void {
  targets.set(path, recursive || targets.get(path) === true);
  afterInput(report);
}

/** Removing a file before writing it makes no odds. */
export function noteOverwritten(path: string): void {
  if (targets.get(path) === false) targets.delete(path);
}

export function noteLook(given: unknown, isListing: boolean): void {
  const text = pathText(given);
  if (scene.loading || looks.has(EVERYWHERE) || text === undefined || (!isListing && exists(text))) return;
  looks.add(looks.size < MAX_LOOKS ? realPath(text) : EVERYWHERE);
  afterInput(report);
}

export function forgetRemovals(): void {
  targets.clear();
  looks.clear();
}

function report(): void {
  for (const path of [...targets.keys()].sort()) recordLeft(shown(path) + IF_THERE, null);
  for (const path of looks) recordCall({ name: LOOKS_AT, role: 'log', args: [shown(path)] });
  forgetRemovals();
}
