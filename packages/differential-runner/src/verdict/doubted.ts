import type { Examination } from '../check/examination.js';
import { shorten } from '../compare/render.js';
import { tell } from '../doubts/consult.js';
import { DOUBT_NAMES, type DoubtName, DOUBTS } from '../doubts/table.js';
import { inline, printCall, summarise } from './counterexample.js';

/** The first doubt about a difference that keeps the function from a pass, and from speaking for those it calls. */
export function barToPass({ doubted, unrelatedReads, lopsided, unmetQuery }: Examination): DoubtName | undefined {
  const stands = (name: DoubtName): boolean =>
    doubted.has(name) || (name === 'unrelated-reads' && !!unrelatedReads) || (name === 'lopsided' && !!lopsided);
  const bar = DOUBT_NAMES.find((name) => DOUBTS[name].effect === 'inconclusive' && stands(name));
  return bar ?? (unmetQuery === undefined ? undefined : 'met-no-row');
}

/** What a report says of a doubt that the examination met. */
export function tellOf(name: DoubtName, examination: Examination): string {
  if (name === 'met-no-row') return tell(name, shorten(examination.unmetQuery?.replace(/\s+/g, ' ') ?? ''));
  return tell(name, ...exampleOf(name, examination));
}

function exampleOf(name: DoubtName, { target, typing, doubted, unrelatedReads, lopsided }: Examination): string[] {
  if (name === 'unrelated-reads' && unrelatedReads) {
    return [unrelatedReads.base, unrelatedReads.head].map((names) => names.join(', ') || 'no stand-in');
  }
  if (name === 'lopsided' && lopsided) {
    const call = inline(printCall(lopsided, target));
    return [typing.dialect.imitation?.explainShortfall(call) ?? call];
  }
  const finding = doubted.get(name);
  if (!finding) return [];
  if (name !== 'slow') return [summarise(finding, target)];
  const { difference, trial } = finding;
  const slower = difference.kind === 'ending' && difference.base.kind === 'hung' ? 'old' : 'new';
  return [inline(printCall(trial.input, target)), slower];
}
