import { readCases } from '../store/cases.js';
import { askAll, type Asked, type AskOptions } from './ask-all.js';
import { reviewQuestion } from './question.js';

export interface RunOptions extends AskOptions {
  /** Takes only the first cases, which are a random sample. */
  readonly limit?: number;
}

/** Shows each case to each engine, and appends each answer as it comes. Run again, it asks only what is missing. */
export async function runReviewers({ limit, repeats = 1, ...options }: RunOptions): Promise<Asked> {
  const set = await readCases(options.dir);
  const questions = new Map(set.cases.slice(0, limit).map((one) => [one.id, reviewQuestion(one, set)]));
  return askAll('answers', questions, { ...options, repeats });
}
