import { createHash } from 'node:crypto';
import type { Change } from '@confidence-scorer/diff-extraction';
import type { Intent } from '../acceptance/declarations.js';
import type { Job } from '../job.js';
import { VERSION } from '../version.js';

/** Covers all that shapes a result or the deal of functions to shards. */
export function fingerprintOf({ range, config, seed, effort }: Job, change: Change, intent: Intent): string {
  const patches = change.files.map(({ patch }) => patch);
  const ids = change.functions.map(({ id }) => id);
  const facts = [VERSION, range.base.commit, range.head.commit, patches, ids, config, seed, effort, intent];
  return createHash('sha256').update(JSON.stringify(facts)).digest('hex');
}
