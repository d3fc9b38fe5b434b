import { extractChange, type Change } from '@confidence-scorer/diff-extraction';
import type { Report } from '@confidence-scorer/report';
import { applyAcceptance } from './acceptance/acceptance.js';
import { intentOf, readDeclarations } from './acceptance/declarations.js';
import { runChecks, validateChecks } from './checks.js';
import { conclude, withGateOptions } from './conclude.js';
import { policyOf } from './config/config.js';
import { startDeadline, type Deadline } from './deadline.js';
import { runDifferentialCheck } from './differential/differential-check.js';
import { loadingCauseOf } from './differential/loading-check.js';
import { reportDifferences } from './differential/report-differences.js';
import { prepareJob, type Job } from './job.js';
import { Consultation } from './models/consultation.js';
import type { ScoreOptions } from './options.js';
import { fingerprintOf } from './shards/fingerprint.js';
import { validateShard } from './shards/pick-shard.js';
import { VERSION } from './version.js';

const UNKNOWN_CHANGE: Change = {
  functions: [],
  candidates: [],
  modules: [],
  neighbours: [],
  newlyImported: [],
  causes: [],
  files: [],
  accounts: [],
  notes: [],
};
const TIMED_OUT = 'The run reached its --timeout. What had not finished is not checked.';

/** The whole job: configuration, affected functions, checks, score. It changes nothing in the repository. */
export async function scoreChange(options: ScoreOptions): Promise<Report> {
  const started = performance.now();
  validateChecks(options.checks ?? []);
  if (options.shard) validateShard(options.shard);
  const deadline = startDeadline(options.timeoutSeconds, options.signal);
  try {
    const job = await deadline.prepare((signal) => prepareJob({ ...options, signal }));
    const report = await score(job, deadline);
    options.signal?.throwIfAborted();
    return { ...report, timings: { totalMilliseconds: Math.round(performance.now() - started) } };
  } finally {
    deadline.end();
  }
}

async function score(job: Job, deadline: Deadline): Promise<Omit<Report, 'timings'>> {
  const { options, range, config } = job;
  const { shard } = options;
  const policy = withGateOptions(policyOf(config), options);
  const [found, declarations] = await deadline.all([findChange(job, deadline), readDeclarations(job)]);
  const change = found ?? UNKNOWN_CHANGE;
  const loadable = [...change.functions, ...change.modules].map(loadingCauseOf).map((id) => ({ id, causes: [id] }));
  const intended = intentOf([...change.functions, ...change.candidates, ...loadable], declarations);

  const context = found && (shard?.index ?? 1) === 1 ? { range, change, signal: deadline.stop } : undefined;
  const consultation = new Consultation(change, job, deadline, context !== undefined);
  const [differential, others] = await deadline.all([
    runDifferentialCheck(change, job, deadline, consultation),
    runChecks(options.checks ?? [], config, context),
    consultation.trials,
  ]);
  const labelled = await consultation.label(reportDifferences(differential, change));
  const models = await consultation.conclude(differential.results);
  const { unmatched, ...judged } = applyAcceptance(labelled, intended, config.accept.announced);
  // Another shard may have the difference that an id names.
  const acceptance = { notes: [...intended.notes, ...(shard ? [] : unmatched)] };
  return conclude({
    ...judged,
    files: change.accounts.map((account) => ({ ...account, unchecked: [...account.unchecked] })),
    causes: intended.causes,
    differentialWeight: config.weights.property_tests,
    checks: others.checks.map((check) => models.checks.find(({ name }) => name === check.name) ?? check),
    inputSuggestions: models.inputSuggestions,
    announcements: labelled.announcements,
    policy,
    warnings: deadline.passed.aborted ? [TIMED_OUT] : [],
    notes: [job, change, ...(found ? [acceptance] : []), differential, others, models, labelled].flatMap(
      ({ notes }) => notes,
    ),
    run: {
      toolVersion: VERSION,
      base: { ref: range.base.ref, commit: range.base.commit },
      head: range.head,
      seed: job.seed,
      effort: job.effort,
      acceptsTrailers: config.accept.trailers,
      ...(options.approvals && { acceptsComments: true }),
      isolation: differential.isolation,
      listed: found !== undefined,
    },
    shard: shard && { ...shard, fingerprint: fingerprintOf(job, change, intended), unmatched },
  });
}

function findChange({ options, range, config, python }: Job, deadline: Deadline): Promise<Change | undefined> {
  options.onProgress?.({ stage: 'extracting' });
  return deadline.within((signal) =>
    extractChange(range, {
      exclude: config.exclude,
      entryPoints: config.entry_points,
      python: python?.path,
      pythonFault: python?.fault,
      limits: { maxFileBytes: config.limits.max_file_bytes },
      signal,
      logger: options.logger,
    }),
  );
}
