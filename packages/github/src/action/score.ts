import { readFile } from 'node:fs/promises';
import { scoreChange, writeWhole } from '@confidence-scorer/pipeline';
import { renderReport, type Report } from '@confidence-scorer/report';
import { jobVariable, type Environment } from '../environment.js';
import { handoverFile, type Plan } from './handover.js';
import { Inputs } from './inputs.js';
import type { Runner } from './runner.js';

const UNGUARDED_KEYS =
  'The changed code ran without a sandbox in a job that holds API keys, so it could have read them. ' +
  'Make bubblewrap work on this runner, or set "sandbox: required" in confidence.yml.';

/** Runs the checks. It has the models' keys and not the token. */
export async function score(runner: Runner): Promise<void> {
  const inputs = new Inputs(runner.env);
  const plan = JSON.parse(await readFile(handoverFile(runner.env, 'plan.json'), 'utf8')) as Plan;
  const { base, head, acceptance, approvals, approvalsFault, description } = plan;
  const env = inputs.scoringEnvironment();
  const report = await scoreChange({
    repo: jobVariable(env, 'GITHUB_WORKSPACE'),
    base,
    head,
    configPath: inputs.text('config-path'),
    failUnder: inputs.score('fail-under'),
    failOnUnknown: inputs.flag('fail-on-unknown'),
    timeoutSeconds: inputs.seconds('timeout'),
    shard: inputs.shard('shard'),
    accept: acceptance?.accepted ? ['all'] : [],
    approvals,
    description,
    env,
    signal: runner.signal,
  });
  const differs = report.functions.some(({ status }) => status === 'failed' || status === 'accepted');
  const annotated: Report = {
    ...report,
    warnings: [...(report.run.isolation === 'none' && holdsKeys(env) ? [UNGUARDED_KEYS] : []), ...report.warnings],
    notes: [
      ...(acceptance && differs ? [acceptance.note] : []),
      ...(approvalsFault && differs ? [approvalsFault] : []),
      ...report.notes,
    ],
  };
  await writeWhole(handoverFile(env, 'report.json'), renderReport(annotated, 'json'));
}

function holdsKeys(env: Environment): boolean {
  return Object.entries(env).some(([name, value]) => name.endsWith('_API_KEY') && value);
}
