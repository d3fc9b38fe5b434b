import { readAnswer, type Question } from '@confidence-scorer/ai-checks';
import type { Case, CaseSet } from '../store/cases.js';
import { readShelf, type Entry, type Shelf } from '../store/journal.js';
import { fingerprint, reviewQuestion, type Finding } from './question.js';

/** One engine's readable answer to one case. */
export interface Review {
  readonly engine: string;
  readonly case: Case;
  readonly repeat: number;
  readonly findings: readonly Finding[];
}

export interface Answers<T> {
  /** Each has either a `value` or a `fault`. */
  readonly entries: readonly (Entry & { readonly value?: T })[];
  /** Answers to questions that are no longer the bench's. */
  readonly stale: readonly Entry[];
}

/** Reads the raw answers anew, so that scoring again needs no model. */
export async function readAnswers<T>(
  dir: string,
  shelf: Shelf,
  questions: ReadonlyMap<string, Question<T>>,
): Promise<Answers<T>> {
  const asked = new Map([...questions].map(([item, question]) => [`${item} ${fingerprint(question)}`, question]));
  const entries: (Entry & { value?: T })[] = [];
  const stale: Entry[] = [];
  for (const entry of await readShelf(dir, shelf)) {
    const question = asked.get(`${entry.item} ${entry.question}`);
    if (!question) stale.push(entry);
    else if (entry.fault) entries.push(entry);
    else {
      const reading = readAnswer(entry.text, question.read);
      entries.push({
        ...entry,
        ...('value' in reading ? reading : { fault: { kind: 'unreadable', reason: reading.problem } }),
      });
    }
  }
  return { entries, stale };
}

export async function readReviews(dir: string, set: CaseSet): Promise<Answers<Finding[]> & { reviews: Review[] }> {
  const answers = await readAnswers(
    dir,
    'answers',
    new Map(set.cases.map((one) => [one.id, reviewQuestion(one, set)])),
  );
  const cases = new Map(set.cases.map((one) => [one.id, one]));
  const reviews = answers.entries.flatMap(({ engine, item, repeat, value: findings }) => {
    const one = cases.get(item);
    return one && findings ? { engine: engine.label, case: one, repeat, findings } : [];
  });
  return { ...answers, reviews };
}
