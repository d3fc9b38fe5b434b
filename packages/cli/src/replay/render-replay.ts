import type { Replay, ReplayedCounterexample } from '@confidence-scorer/pipeline';
import { plainLine } from '@confidence-scorer/report';

const HEADINGS = {
  differs: ['✗', 'still differs'],
  agrees: ['✓', 'now agrees with the base'],
  unaffected: ['✓', 'is no longer affected by the change'],
  'not-run': ['?', 'could not be run'],
} as const;

export function renderReplay({ counterexamples, notes }: Replay): string {
  const lines = [
    ...counterexamples.flatMap(linesOf),
    ...notes,
    summarise(counterexamples.filter(({ accepted }) => !accepted)),
  ];
  return `${lines.map(plainLine).join('\n')}\n`;
}

function linesOf(replayed: ReplayedCounterexample): string[] {
  const { difference, accepted, id, call, status, reason, where, before, after } = replayed;
  const [mark, words] = accepted && status === 'differs' ? ['≠', 'differs on purpose'] : HEADINGS[status];
  const values = status === 'differs' ? [`before  ${before}`, `after   ${after}`] : [];
  return [
    `${mark} ${id} ${words}${reason ? `: ${reason}` : ''}${where ? ` (${where})` : ''}`,
    ...[call, ...values, ...(difference === id ? [] : [`difference ${difference}`])]
      .flatMap((text) => text.split('\n'))
      .map((line) => `    ${line}`),
    '',
  ];
}

function summarise(all: readonly ReplayedCounterexample[]): string {
  if (all.length === 0) return 'The report has no failed function, so nothing is left to mend.';
  const count = (wanted: string): number => all.filter(({ status }) => status === wanted).length;
  const [differing, notRun] = [count('differs'), count('not-run')];
  const tally = `Still differing: ${differing} of ${all.length}.`;
  if (notRun > 0) return `${tally} Not run: ${notRun}.`;
  return differing > 0 ? tally : `${tally} Only these inputs were tried: "confidence-score run" searches again.`;
}
