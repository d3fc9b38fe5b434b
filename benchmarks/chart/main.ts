import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Summary } from '../mutants/summary.js';
import { ROOT } from '../shared/folders.js';
import { readResults } from '../shared/results.js';
import { barChart } from './bar-chart.js';

const NAMES: Readonly<Record<string, readonly [peer: string, mutants: string]>> = {
  'fast-check': ['plain fast-check', 'JavaScript and TypeScript'],
  hypothesis: ['plain Hypothesis', 'Python'],
  crosshair: ['CrossHair diffbehavior', 'Python, a sample of plain functions'],
};

const { peers } = await readResults<Summary>('mutants');
const groups = peers.map(({ peer, theirs, ours }) => {
  const [name, mutants] = NAMES[peer] ?? [peer, ''];
  return {
    title: `${mutants}: ${ours.killable} known-killable mutants`,
    bars: [
      { label: 'confidence-score', percent: ours.ofKillable ?? 0, highlighted: true },
      { label: name, percent: theirs.ofKillable ?? 0, highlighted: false },
    ],
  };
});
const file = join(ROOT, 'docs', 'mutants.svg');
await writeFile(file, barChart('Known-killable mutants caught', groups));
console.log(file);
