import type { Difference, Report } from '@confidence-scorer/report';
import { DIFFERENTIAL_CHECK } from '../checks.js';
import { conclude, withGateOptions } from '../conclude.js';
import { UsageError } from '../errors.js';
import { joinSuggestions } from '../models/suggestions.js';
import type { GateOptions } from '../options.js';

type Part = Pick<Report, 'functions' | 'differences' | 'notes'>;

const WEAKEST_FIRST = ['none', 'sandbox-exec', 'landlock', 'namespaces', 'bubblewrap'] as const;

/** Joins all shards of one run to the report that an unsplit run gives. The first shard's gate options stay in force. */
export function mergeReports(reports: readonly Report[], options: GateOptions = {}): Report {
  const first = firstOfWholeSet(reports);
  const isolation = WEAKEST_FIRST.find((level) => reports.some(({ run }) => run.isolation === level)) ?? null;
  const parts = [first, ...reports.filter((report) => report !== first).map((report) => without(first, report))];
  const unmatched = (first.shard?.unmatched ?? []).filter((note) =>
    reports.every(({ shard }) => shard?.unmatched?.includes(note)),
  );
  const merged = conclude({
    // Each shard that meets a broken module lists its unaffected functions.
    functions: [...new Map(parts.flatMap(({ functions }) => functions).map((entry) => [entry.id, entry])).values()],
    differences: first.differences && joinDifferences(parts),
    files: first.files,
    causes: first.causes,
    differentialWeight: first.checks.find(({ name }) => name === DIFFERENTIAL_CHECK)?.weight ?? 0,
    checks: first.checks.filter(({ name }) => name !== DIFFERENTIAL_CHECK),
    inputSuggestions: joinSuggestions(reports.flatMap(({ inputSuggestions }) => inputSuggestions ?? [])),
    announcements: joinSuggestions(reports.flatMap(({ announcements }) => announcements ?? [])),
    policy: withGateOptions(first.policy, options),
    warnings: reports.flatMap(({ warnings }) => warnings),
    notes: [...parts.flatMap(({ notes }) => notes), ...unmatched],
    run: { ...first.run, isolation },
  });
  return {
    ...merged,
    timings: { totalMilliseconds: Math.max(...reports.map(({ timings }) => timings.totalMilliseconds)) },
  };
}

/** The first shard also checks the functions that models' findings name, and then knows more of them. */
function without(first: Report, { functions, differences = [], notes }: Report): Part {
  const taken = new Set(first.functions.map(({ id }) => id));
  return {
    functions: functions.filter(({ id }) => !taken.has(id)),
    differences: differences.filter(
      (one) => !taken.has(one.function) || first.differences?.some(({ id }) => id === one.id),
    ),
    notes: notes.filter((note) => !functions.some(({ id }) => taken.has(id) && note.startsWith(`${id}: `))),
  };
}

/** Only a module that no longer loads can show in two shards, and each lists the edited functions that it was dealt. */
function joinDifferences(parts: readonly Part[]): Difference[] {
  const joined = new Map<string, Difference>();
  for (const difference of parts.flatMap(({ differences = [] }) => differences)) {
    const known = joined.get(difference.id) ?? difference;
    const ids = new Set([...known.folded, difference.function, ...difference.folded]);
    ids.delete(known.function);
    joined.set(difference.id, { ...known, folded: [...ids] });
  }
  return [...joined.values()];
}

function firstOfWholeSet(reports: readonly Report[]): Report {
  const byIndex = new Map<number, Report>();
  const expected = reports[0]?.shard;
  for (const [position, report] of reports.entries()) {
    const { shard, run } = report;
    const name = `Report ${position + 1} of ${reports.length}`;
    if (!shard) throw new UsageError(`${name} is not a shard. Merge only what "run --shard" wrote.`);
    if (!run.listed) throw new UsageError(`${name} ran out of time before it began. Run it with a longer --timeout.`);
    if (shard.fingerprint !== expected?.fingerprint || shard.count !== expected.count || shard.index > shard.count) {
      const remedy = 'Give every shard the same commits, configuration, seed, effort, --accept and count.';
      throw new UsageError(
        `${name} (shard ${shard.index}/${shard.count}) is from another run than the first. ${remedy}`,
      );
    }
    if (byIndex.has(shard.index))
      throw new UsageError(`Shard ${shard.index}/${shard.count} is given twice. Give each once.`);
    byIndex.set(shard.index, report);
  }
  const first = byIndex.get(1);
  if (first && byIndex.size === expected?.count) return first;
  let missing = 1;
  while (byIndex.has(missing)) missing++;
  throw new UsageError(`Shard ${missing}/${expected?.count ?? 1} is missing. Give the report of every shard.`);
}
