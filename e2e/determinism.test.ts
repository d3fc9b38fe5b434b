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
  'draw.py': `import random
def draw(names: list[str], price: int) -> tuple[list[str], float]:
    sum = len(set(names))
    return random.sample(names, len(names)), ${sum}

def label(name: str) -> str:
    return name[:12] if len(name) ${limit} 9 else name.title()
`,
});

test(
  'one commit and one seed give one report, whatever the load and the worker count',
  async () => {
    await withChange({ base: files('<', 'sum + price'), head: files('<=', 'price + sum') }, async ({ root }) => {
      const reports: string[] = [];
      while (reports.length < RUNS) {
        const runs = await Promise.all(['1', '3'].map((workers) => score(root, ['--workers', workers])));
        reports.push(...runs.map(({ report }) => JSON.stringify({ ...report, timings: undefined }, null, 1)));
      }
      const statuses = JSON.parse(reports[0]!).functions.map(({ status }: { status: string }) => status);
      expect(statuses).toEqual(['failed', 'passed', 'passed', 'failed']);
      for (const report of reports) expect(report).toBe(reports[0]);
    });
  },
  RUNS * 120_000,
);
