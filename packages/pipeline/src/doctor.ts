import type { PlannedCheck } from '@confidence-scorer/ai-checks';
import { resolveRange } from '@confidence-scorer/diff-extraction';
import type { Diagnosis } from '@confidence-scorer/report';
import { assess } from '@confidence-scorer/scorer';
import { DIFFERENTIAL_CHECK } from './checks.js';
import { policyOf, type Config } from './config/config.js';
import { loadConfig, type ConfigOptions } from './config/load-config.js';
import { diagnoseApplication } from './diagnose-application.js';
import { messageOf } from './errors.js';
import { hostOf, searchPathOf } from './host.js';
import { MODEL_CHECKS, planModels } from './models/plan-models.js';
import type { ScoreOptions } from './options.js';
import { findPython } from './python/find-python.js';
import { VERSION } from './version.js';

export type DiagnoseOptions = ConfigOptions & Pick<ScoreOptions, 'repo' | 'base' | 'env' | 'signal'>;

type Prospect = Diagnosis['checks'][number];

const NO_SANDBOX =
  'No sandbox works here. On Linux, install bubblewrap and allow user namespaces, or install Perl on a kernel with Landlock.';

/** What a run on the working tree would use, and how high it could score. It sends nothing to any model. */
export async function diagnose(options: DiagnoseOptions): Promise<Diagnosis> {
  const { repo, base, env, signal } = options;
  const host = hostOf(options);
  const range = await resolveRange({ repo, base, env, signal });
  const { config, source, notes } = await loadConfig(range, options, host);
  const { detectIsolation } = await import('@confidence-scorer/differential-runner');
  const [python, isolation] = await Promise.all([
    findPython({ ...host, root: range.root, setting: config.python, mayRunRepository: config.execute_changed_code }),
    config.sandbox === 'off' ? ('none' as const) : detectIsolation({ searchPath: searchPathOf(host.env) }),
  ]);

  const mayRun = differentialProspect(config, isolation).completeness > 0;
  const job = { options, host, range, config, seed: 0, effort: config.effort, python, notes: [] };
  const failures: string[] = [];
  const noteFailure = (error: unknown): undefined => {
    signal?.throwIfAborted();
    failures.push(`The application could not be looked at: ${messageOf(error)}`);
    return undefined;
  };
  const application = mayRun ? await diagnoseApplication(job).catch(noteFailure) : undefined;
  const plan = planModels(config, host.env, {});
  const scored = [
    differentialProspect(config, isolation),
    ...MODEL_CHECKS.map((name) => modelProspect(name, config.weights[name], plan[name])),
  ];
  const best = scored.map((check) => ({ ...check, score: check.completeness > 0 ? 100 : null }));
  const { score, verdict } = assess({ checks: best }, policyOf(config));
  const isUnguarded = isolation === 'none' && config.execute_changed_code;
  const remedy = config.sandbox === 'off' ? 'The sandbox is turned off in the configuration.' : NO_SANDBOX;
  return {
    schemaVersion: 1,
    toolVersion: VERSION,
    node: process.versions.node,
    python,
    isolation,
    configuration: source ?? null,
    ...(application && { application }),
    checks: [...scored, modelProspect('strategy_generation', 0, plan.strategy_generation)],
    highest: { score, verdict },
    notes: [
      ...notes,
      ...failures,
      ...plan.notes,
      ...(isUnguarded
        ? [
            `Without a sandbox, code that needs a native module is not run, and hostile code can read your files and keys. ${remedy}`,
          ]
        : []),
    ],
  };
}

function differentialProspect(config: Config, isolation: Diagnosis['isolation']): Prospect {
  const check = { name: DIFFERENTIAL_CHECK, weight: config.weights.property_tests, models: [] };
  if (!config.execute_changed_code) return { ...check, completeness: 0, reason: 'Set execute_changed_code to true.' };
  if (config.sandbox === 'required' && isolation === 'none')
    return { ...check, completeness: 0, reason: `The configuration requires a sandbox. ${NO_SANDBOX}` };
  return { ...check, completeness: 1 };
}

function modelProspect(name: string, weight: number, { models, completeness, reason }: PlannedCheck): Prospect {
  return { name, weight, completeness, models: models.map(({ label }) => label), reason };
}
