import { scoreChange, type ScoreOptions, type Settings } from '@confidence-scorer/pipeline';
import { applyMutant } from '../mutants/mutant.js';
import type { Evidence } from '../store/cases.js';
import { Reach } from './evidence.js';
import type { Edited } from './sample.js';
import type { Snapshot } from './snapshot.js';

/** A run's start-up (checkout, types, bundle) costs more than a search, so mutants of unrelated files share one. */
const BATCH_SIZE = 16;
/** The mutated function and its nearest callers. A helper may have hundreds, and one witness is enough. */
const FUNCTIONS_PER_MUTANT = 4;

export interface ProveOptions extends Pick<ScoreOptions, 'effort' | 'workers' | 'configFile' | 'signal' | 'logger'> {
  readonly seed: number;
  readonly python?: string;
  readonly onProgress?: (done: number) => void;
}

/** Runs each mutant against the commit, under the repository's own confidence.yml. */
export async function prove(
  mutants: readonly Edited[],
  snapshot: Snapshot,
  { onProgress, python, ...options }: ProveOptions,
): Promise<Map<Edited, Evidence>> {
  async function score(batch: readonly Edited[], settings: Settings): Promise<Reach> {
    const texts = new Map(batch.map(({ file, source, edit }) => [file, applyMutant(source, edit)]));
    const { root: repo, commit: base, env } = snapshot;
    const head = await snapshot.commitWith(texts);
    const report = await scoreChange({ ...options, repo, base, head, env, settings: { ...settings, python } });
    return new Reach([...texts.keys()], report.functions);
  }

  /** Reading which functions a batch affects runs nothing, and is cheap beside running them. */
  async function nextBatch(waiting: readonly Edited[]): Promise<Edited[]> {
    const firsts = waiting.filter((one) => waiting.find(({ file }) => file === one.file) === one).slice(0, BATCH_SIZE);
    if (firsts.length === 1) return firsts;
    const files = (await score(firsts, { execute_changed_code: false })).independent();
    return firsts.filter(({ file }) => files.includes(file));
  }

  const proved = new Map<Edited, Evidence>();
  async function run(batch: readonly Edited[]): Promise<void> {
    const reach = await score(batch, { limits: { max_functions_per_run: batch.length * FUNCTIONS_PER_MUTANT } });
    for (const mutant of batch) {
      const evidence = reach.evidenceFor(mutant.file);
      if (evidence) proved.set(mutant, evidence);
      else await run([mutant]);
    }
    onProgress?.(proved.size);
  }

  onProgress?.(0);
  while (proved.size < mutants.length) await run(await nextBatch(mutants.filter((one) => !proved.has(one))));
  return proved;
}
