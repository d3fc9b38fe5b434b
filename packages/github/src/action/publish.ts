import { readReport, writeWhole } from '@confidence-scorer/pipeline';
import { renderReport, type Report } from '@confidence-scorer/report';
import { ApiError } from '../api/client.js';
import { commentOnPullRequest } from '../comment.js';
import { jobVariable, repositoryUrlOf } from '../environment.js';
import { readEvent } from '../event.js';
import { gitIn } from '../programs.js';
import { annotate } from './annotate.js';
import { handoverFile } from './handover.js';
import { Inputs } from './inputs.js';
import type { Runner } from './runner.js';

// The runner drops a summary of more than 1 MiB.
const MAX_SUMMARY_BYTES = 1_000_000;

/** Shows the report everywhere, and only then fails. It has the token, and starts once the checked code has ended. */
export async function publish(runner: Runner): Promise<'gate-failed' | undefined> {
  const { env } = runner;
  const inputs = new Inputs(env);
  const { pull_request: pull } = await readEvent(env);
  const files = { report: handoverFile(env, 'report.json'), sarif: handoverFile(env, 'report.sarif') };
  const report = await readReport(files.report);

  await writeWhole(files.sarif, renderReport(report, 'sarif'));
  await runner.setOutputs({ score: report.score ?? '', verdict: report.verdict, gate: report.gate, ...files });
  runner.write(renderReport(report, 'terminal', { color: true }));
  await annotate(report, pull?.head.sha, gitIn(jobVariable(env, 'GITHUB_WORKSPACE'), runner), runner);
  // A shard's verdict is about a part only: the job that merges them speaks for the change.
  if (report.shard) return undefined;

  const page = { repositoryUrl: repositoryUrlOf(env), maxBytes: MAX_SUMMARY_BYTES };
  await runner.addSummary(renderReport(report, 'markdown', page));
  if (inputs.flag('post-comment') && pull) await comment(report, inputs, runner);
  if (!inputs.flag('fail-on-gate') || report.gate === 'passed') return undefined;
  runner.annotate('error', `The gate failed: ${report.gateReason ?? report.verdict}.`);
  return 'gate-failed';
}

/** Trouble with the comment does not change the job's result. */
async function comment(report: Report, inputs: Inputs, runner: Runner): Promise<void> {
  const { env, signal } = runner;
  const identity = { token: inputs.text('github-token') ?? '', author: inputs.text('comment-author') };
  try {
    const { outcome, message } = await commentOnPullRequest({ report, ...identity, env, signal });
    if (outcome === 'forbidden') runner.annotate('warning', message);
    else runner.say(message);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    runner.annotate('warning', `No comment was posted. ${error.message}`);
  }
}
