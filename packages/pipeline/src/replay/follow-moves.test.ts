import { expect, test } from '@jest/globals';
import { scoreChange } from '../score-change.js';
import { Repository } from '../testing/repository.js';
import { replayReport } from './replay-report.js';

const meter = (step: number): string => `export class Meter {
  constructor(readonly start: number) {}
  next(): number {
    return this.start + ${step};
  }
}
`;

test('an input that builds an object replays after its file has moved', async () => {
  const repository = new Repository({ 'meter.ts': meter(1) }, { 'meter.ts': meter(2) });
  const report = await scoreChange(repository.last);
  repository.git('mv', 'meter.ts', 'gauge.ts');
  repository.commit({});
  const { counterexamples } = await replayReport(report, { repo: repository.root, head: 'HEAD' });
  expect(counterexamples.map(({ status }) => status)).toEqual(['differs']);
});
