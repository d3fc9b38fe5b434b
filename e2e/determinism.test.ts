import type { Report } from '@confidence-scorer/report';
import { expect, test } from '@jest/globals';
import { score } from './testing/command.js';
import { withChange } from './testing/repository.js';

/** Two runs go at once in one repository, so each has a busy machine. Set CONFIDENCE_TEST_RUNS for more. */
const RUNS = Number(process.env.CONFIDENCE_TEST_RUNS ?? 2);

const files = (limit: string, sum: string) => ({
  'basket.ts': `export class Basket {
  private prices: number[] = [];
  add(price: number): void { if (price * 3 + 1 ${limit} 301) this.prices.push(price); }
  total(): number { return this.prices.reduce((sum, price) => ${sum}, 0); }
}
`,
  'fees.ts': `function fee(cents: number): number { return cents ${limit} 500 ? 25 : 0; }
${[1, 2, 3, 4, 5, 6].map((times) => `export const total${times} = (cents: number): number => cents * ${times} + fee(cents);`).join('\n')}
`,
  'mail.ts': `import 'not-installed';
export const one = (size: number): boolean => size ${limit} 1;
export const two = (size: number): boolean => size ${limit} 2;
`,
  'draw.py': `import random
def draw(names: list[str], price: int) -> tuple[list[str], float]:
    sum = len(set(names))
    return random.sample(names, len(names)), ${sum}

def label(name: str) -> str:
    return name[:12] if len(name) ${limit} 9 else name.title()
`,
});

test(
  'one commit and one seed give one report, whatever the load, the worker count and the shards',
  async () => {
    await withChange({ base: files('<', 'sum + price'), head: files('<=', 'price + sum') }, async ({ root }) => {
      const reports: string[] = [];
      while (reports.length < RUNS) {
        const runs = await Promise.all(['1', '3'].map((workers) => score(root, ['--workers', workers])));
        reports.push(...runs.map(({ report }) => JSON.stringify({ ...report, timings: undefined }, null, 1)));
      }
      const { functions } = JSON.parse(reports[0]!) as Report;
      expect(Object.fromEntries(functions.map(({ id, status }) => [id.split('::')[1], status]))).toMatchObject({
        ...{ 'Basket.add': 'failed', 'Basket.total': 'passed', draw: 'passed', label: 'failed' },
        ...{ fee: 'failed', total1: 'failed', one: 'error', two: 'error' },
      });
      for (const report of reports) expect(report).toBe(reports[0]);

      const shards = await Promise.all(['1/3', '2/3', '3/3'].map((shard) => score(root, ['--shard', shard])));
      const verdicts = (all: Report['functions']) =>
        Object.fromEntries(all.map(({ id, status, inputs, counterexample }) => [id, [status, inputs, counterexample]]));
      expect(verdicts(shards.flatMap(({ report }) => report.functions))).toEqual(verdicts(functions));
    });
  },
  RUNS * 120_000,
);
