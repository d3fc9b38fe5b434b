import { scoreChange, type Progress, type ScoreOptions, type Settings } from '@confidence-scorer/pipeline';
import { groupBy } from '../collections.js';
import { applyMutant } from '../mutants/mutant.js';
import type { Evidence } from '../store/cases.js';
import { Reach } from './evidence.js';
import type { Edited } from './sample.js';
import type { Snapshot } from './snapshot.js';

/** A run's start-up (checkout, types, bundle) costs more than a search, so mutants of unrelated files share one. */
const BATCH_SIZE = 32;
/** A constant or a private function shows through its callers. It may have hundreds, and one witness is enough. */
const WITH_CALLERS = 3;
/** A label rests on execution alone, and no model is paid to review a mutant here. */
const NO_MODELS = { strategy_generation: false, semantic_diff: false, second_reviewer: false } as const;

export interface ProveOptions extends Pick<ScoreOptions, 'effort' | 'workers' | 'configFile' | 'signal' | 'logger'> {
  readonly seed: number;
  readonly python?: string;
  readonly onProgress?: (done: number) => void;
}

/** Runs each mutant against the commit, under the repository's own confidence.yml. */
export async function prove(
  mutants: readonly Edited[],
  snapshot: Snapshot,
  { onProgress, python, effort = 'quick', ...options }: ProveOptions,
): Promise<Map<Edited, Evidence>> {
  const proved = new Map<Edited, Evidence>();
  let shown = 0;
  const advance = (done: number) => onProgress?.((shown = Math.max(shown, done)));

  async function score(batch: readonly Edited[], settings: Settings): Promise<Reach> {
    const onStep = (step: Progress) =>
      step.stage === 'comparing' && advance(proved.size + Math.floor((batch.length * step.done) / step.total));
    const texts = new Map(batch.map(({ file, source, edit }) => [file, applyMutant(source, edit)]));
    const { root: repo, commit: base, env } = snapshot;
    const head = await snapshot.commitWith(texts);
    const report = await scoreChange({
      ...options,
      effort,
      repo,
      base,
      head,
      env,
      settings: { ...settings, python, providers: NO_MODELS },
      onProgress: onStep,
    });
    return new Reach([...texts.keys()], report.functions);
  }

  async function run(batch: readonly Edited[], functionsEach: number): Promise<void> {
    if (batch.length === 0) return;
    const reach = await score(batch, { limits: { max_functions_per_run: batch.length * functionsEach } });
    for (const mutant of batch) {
      const evidence = reach.evidenceFor(mutant.file);
      if (evidence) proved.set(mutant, evidence);
      else await run([mutant], functionsEach);
    }
    advance(proved.size);
  }

  advance(0);
  while (proved.size < mutants.length) {
    const waiting = mutants.filter((one) => !proved.has(one));
    const firsts = [...groupBy(waiting, ({ file }) => file).values()].map(([first]) => first).slice(0, BATCH_SIZE);
    // Reading which functions they affect runs nothing, and is cheap beside running them.
    const reach = await score(firsts, { execute_changed_code: false });
    const independent = reach.independent();
    const batch = firsts.filter(({ file }) => independent.includes(file));
    const direct = batch.filter(({ file }) => reach.isInPublicFunction(file));
    await run(direct, 1);
    await run(
      batch.filter((one) => !direct.includes(one)),
      WITH_CALLERS,
    );
  }
  return proved;
}
