import type { AffectedFunction, Change } from '@confidence-scorer/diff-extraction';
import { DEFAULT_MAX_CALLERS, type Config } from '../config/config.js';
import { presenceOf } from './function-report.js';

/** What a whole run has to do. It is settled before the split, so that shards add up to one run. */
export interface Workload {
  /** The functions that the limit cuts, and why. */
  readonly excess: ReadonlySet<AffectedFunction>;
  readonly overLimit: string;
  /** The modules that may no longer load, and that the check of no function loads. */
  readonly modules: readonly AffectedFunction[];
  readonly notes: readonly string[];
}

export function planWorkload(change: Change, { max_functions_per_run: setting }: Config['limits']): Workload {
  const limit = setting ?? DEFAULT_MAX_CALLERS;
  const cut = (all: readonly AffectedFunction[], isEdited: (entry: AffectedFunction) => boolean): AffectedFunction[] =>
    [...(setting === undefined ? [] : all.filter(isEdited)), ...all.filter((entry) => !isEdited(entry))].slice(limit);

  // Added, removed and unparsed functions cost nothing.
  const comparable = change.functions.filter((entry) => presenceOf(entry) === 'both' && !entry.fault);
  const excess = new Set(cut([...comparable, ...change.candidates], ({ edited }) => edited));
  const loaded = new Set(comparable.flatMap((entry) => (excess.has(entry) ? [] : [entry.head?.file])));
  const unloaded = change.modules.filter(({ head, fault }) => !fault && !loaded.has(head?.file));
  const changed = new Set(change.files.map(({ path }) => path));
  const untried = cut(unloaded, ({ head }) => changed.has(head?.file ?? ''));

  const past = `past limits.max_functions_per_run (${limit})`;
  const left = comparable.filter((entry) => excess.has(entry));
  const remedy = left.some(({ edited }) => edited) ? ' Without that setting, every edited function is checked.' : '';
  return {
    excess,
    overLimit: `over the limit: more than ${limit} functions are affected; raise limits.max_functions_per_run`,
    modules: unloaded.filter((entry) => !untried.includes(entry)).map((entry) => ({ ...entry, loadOnly: true })),
    notes: [
      ...(left.length > 0 ? [`${left.length} of the affected functions lay ${past}.${remedy}`] : []),
      ...(untried.length > 0
        ? [
            `Whether these modules still load was not tried, as they lay ${past}: ${untried.map(({ head }) => head?.file).join(', ')}.`,
          ]
        : []),
    ],
  };
}
