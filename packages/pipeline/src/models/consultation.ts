import {
  reviewPanel,
  semanticDiff,
  suggestInputs,
  type CheckOptions,
  type CheckResult,
  type Suggestions,
} from '@confidence-scorer/ai-checks';
import type { Change } from '@confidence-scorer/diff-extraction';
import type { FunctionResult, InputHints } from '@confidence-scorer/differential-runner';
import type { Report } from '@confidence-scorer/report';
import type { Found } from '../acceptance/acceptance.js';
import type { CheckResults } from '../checks.js';
import type { Deadline } from '../deadline.js';
import type { Adviser } from '../differential/differential-check.js';
import type { Job } from '../job.js';
import { nameSome } from '../name-some.js';
import { withAnnouncements, type Labelled } from './announcements.js';
import { spendingOf, toCheckReport } from './check-report.js';
import { openClient } from './open-client.js';
import { MODEL_CHECKS, planModels, type ModelCheck } from './plan-models.js';
import { joinSuggestions } from './suggestions.js';
import { TrialList } from './trial-list.js';

const ASK = { semantic_diff: semanticDiff, second_reviewer: reviewPanel };

interface Review {
  readonly name: ModelCheck;
  readonly result: CheckResult;
}

/** One run's dealings with models. The reviews start at once, so that they run while the differential check does. */
export class Consultation implements Adviser {
  readonly trials: Promise<TrialList>;
  private readonly reviews: Promise<Review[]>;
  private readonly options: CheckOptions;
  private readonly suggestions: Suggestions[] = [];
  private answered = 0;

  /** A shard that does not review still asks for inputs for its own functions. */
  constructor(
    private readonly change: Change,
    private readonly job: Job,
    deadline: Deadline,
    mayReview: boolean,
  ) {
    const { limits } = job.config;
    const plan = planModels(job.config, job.host.env, job.options);
    const client = openClient(job, deadline, () => {
      this.answered++;
      this.showProgress();
    });
    this.options = {
      plan,
      client,
      maxFullDiffBytes: limits.max_full_diff_bytes,
      maxFunctions: limits.max_functions_per_run,
    };
    const on = MODEL_CHECKS.filter((name) => mayReview && plan[name].models.length > 0);
    this.reviews = Promise.all(on.map(async (name) => ({ name, result: await ASK[name](change, this.options) })));
    this.trials = this.reviews.then(
      (reviews) => new TrialList(reviews.flatMap(({ result }) => result.opinions.flatMap(({ findings }) => findings))),
    );
  }

  async advise(results: readonly FunctionResult[]): Promise<Record<string, InputHints>> {
    this.showProgress();
    const [trials, suggestions] = await Promise.all([
      this.trials,
      suggestInputs(this.change, results.filter(needsInputs), this.options),
    ]);
    this.suggestions.push(suggestions);
    return trials.withSuggestions(suggestions.hints);
  }

  label(found: Found): Promise<Labelled> {
    return withAnnouncements(found, this.change, this.job, this.options);
  }

  /** `results` tell what came of the findings' calls. */
  async conclude(results: readonly FunctionResult[]): Promise<CheckResults & Pick<Report, 'inputSuggestions'>> {
    const [reviews, trials] = await Promise.all([this.reviews, this.trials]);
    const { plan, client } = this.options;
    const checks = reviews.map(({ name, result }) =>
      toCheckReport({ name, weight: this.job.config.weights[name] }, result, (one) => trials.outcomeOf(one, results)),
    );
    const isHeard = reviews.length > 0 && reviews.every(({ result }) => result.score !== undefined);
    const notes = [
      ...(this.mayAsk() ? noteUntracked(this.change) : []),
      ...reviews.flatMap(({ name }) =>
        plan[name].completeness === 0 ? `${name} did not run. ${plan[name].reason}` : [],
      ),
      ...[...reviews.map(({ result }) => result), ...this.suggestions].flatMap((part) => part.notes),
      ...(isHeard ? plan.notes : []),
      ...client.notes(),
    ];
    const rounds = plan.strategy_generation.models.flatMap(({ label }) =>
      this.suggestions
        .filter(({ usage }) => usage.requests + usage.cacheHits > 0)
        .map(({ hints, usage }) => ({ label, functions: Object.keys(hints), ...spendingOf(usage) })),
    );
    return { checks, notes, inputSuggestions: joinSuggestions(rounds) };
  }

  private mayAsk(): boolean {
    const { plan } = this.options;
    const checks = [plan.strategy_generation, plan.semantic_diff, plan.second_reviewer, plan.announcements];
    return checks.some((check) => check.completeness > 0);
  }

  private showProgress(): void {
    if (this.mayAsk()) this.job.options.onProgress?.({ stage: 'asking', answered: this.answered });
  }
}

function noteUntracked({ files }: Change): string[] {
  const paths = files.filter(({ untracked }) => untracked).map(({ path }) => path);
  if (paths.length === 0) return [];
  return [`Untracked files are sent to no model: ${nameSome(paths)}. To have one reviewed, stage it with "git add".`];
}

/** More inputs change nothing for a function that has failed, or that cannot be run. */
function needsInputs({ status, typesGuessed, unreached }: FunctionResult): boolean {
  const isOpen = status === 'passed' || status === 'inconclusive';
  return isOpen && (typesGuessed || unreached.base.length + unreached.head.length > 0);
}
