import { UsageError } from '@confidence-scorer/pipeline';
import { askAll, type Asked, type AskOptions } from '../run/ask-all.js';
import { questionsOf, readExplanations } from './explanations.js';

/** Has each engine judge each distinct explanation of a proved hole: twice by default, to show its own agreement. */
export async function runJudges({ repeats = 2, ...options }: AskOptions): Promise<Asked> {
  const explanations = await readExplanations(options.dir);
  if (explanations.length === 0) throw new UsageError('No answer has found a proved hole yet. Run "bench run" first.');
  return askAll('judgements', questionsOf(explanations), { ...options, repeats });
}
