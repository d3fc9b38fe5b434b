import { summarizeData } from '../../core/data-summary.js';
import type { ModuleSummary } from '../../core/summary.js';
import { asObject } from '../resolution/config-files.js';

/** Each top-level key is a constant of its own, so that a new dependency does not affect who reads the version. */
export function summarizeJson(text: string): ModuleSummary {
  const value: unknown = JSON.parse(text);
  const entries = Object.entries(asObject(value));
  const isSplit = entries.length > 0 && entries.every(([key]) => /^[\w$-]+$/.test(key));
  if (!isSplit) return summarizeData(JSON.stringify(value));
  return summarizeData(
    '{}',
    entries.map(([key, member]) => [key, JSON.stringify(member)]),
  );
}
