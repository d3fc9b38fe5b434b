import { beforeAll, describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { renderBenchReport } from '../render/render.js';
import { sectionsOf } from '../render/sections.js';
import { runReviewers } from '../run/run.js';
import { EDIT_LINE, LINES, perfect, sampleBench, serveScripts, type Script, type Seen } from '../testing/bench.js';
import { buildReport, type BenchReport } from './report.js';

const offBy =
  (lines: number): Script =>
  ({ kind, index }) =>
    kind === 'hole' ? [EDIT_LINE + (index % 2 ? lines : -lines)] : [];

/** Finds holes 0 to 3 always, 4 and 5 the first time, 6 and 7 the second. Repeats its noise on two clean files. */
const flaky: Script = ({ kind, index, time }) => {
  if (kind === 'clean') return time === 1 || index < 2 ? [time] : [];
  return kind === 'hole' && (index < 4 || (index < 8 && time === (index < 6 ? 1 : 2))) ? [EDIT_LINE] : [];
};

const close = (value: number) => expect.closeTo(value, 3);
const interval = (value: number, low: number, high: number, cases: number) => ({
  value: close(value),
  low: close(low),
  high: close(high),
  cases,
});
// Wilson's intervals, from the formula's usual tables.
const ALL_OF_10 = interval(1, 0.7225, 1, 10);
const NONE_OF_10 = interval(0, 0, 0.2775, 10);

let report: BenchReport;
let requests: Seen[];
const engine = (name: string) => report.engines.find((one) => one.engine === name)!;

beforeAll(async () => {
  const dir = await sampleBench();
  const served = await serveScripts({
    perfect,
    silent: () => [],
    everything: () => LINES,
    two: offBy(2),
    three: offBy(3),
    shortsighted: (seen) => (seen.hasDiff || seen.index < 5 ? perfect(seen) : []),
    garbled: (seen) => (seen.kind === 'hole' && seen.index >= 4 ? 'Looks fine to me!' : perfect(seen)),
    flaky,
  });
  ({ requests } = served);
  await runReviewers({ dir, engines: served.engines, env: {} });
  await runReviewers({ dir, engines: served.engines.slice(-1), env: {}, repeats: 2 });
  report = await buildReport(dir);
});

describe('scripted reviewers', () => {
  test.each(['perfect', 'two'])('%s finds every hole and makes no noise', (name) => {
    const each = {
      hits: ALL_OF_10,
      hitsBeyondRunner: interval(1, 0.3424, 1, 2),
      useful: 10,
      noise: { total: 0 },
      usefulShare: 1,
    };
    expect(engine(name)).toMatchObject({ modes: [each, each], gap: interval(0, -0.2775, 0.2775, 10) });
    expect(engine(name).modes[0]).toMatchObject({
      falseAlarms: interval(0, 0, 0.4899, 4),
      tokensPerFile: { input: 100, output: 7 },
      answers: 17,
      repeats: null,
    });
  });

  test('silence finds nothing, and has no useful share', () => {
    expect(engine('silent').modes).toMatchObject(
      Array(2).fill({ hits: NONE_OF_10, noise: { total: 0 }, usefulShare: null }),
    );
  });

  test('three lines off is a miss, and noise', () => {
    expect(engine('three').modes).toMatchObject(
      Array(2).fill({ hits: NONE_OF_10, noise: { wrongLines: 10, total: 10 }, usefulShare: 0 }),
    );
  });

  test('flagging every line finds all, at a price', () => {
    const apart = { sideEffects: 5, unprovedAtEdit: 5, unprovedElsewhere: 15 };
    expect(engine('everything').modes).toMatchObject([
      {
        hits: ALL_OF_10,
        falseAlarms: interval(1, 0.5101, 1, 4),
        noise: { decoys: 20, cleanFiles: 0, wrongLines: 240, equivalents: 5, total: 265 },
        usefulShare: 10 / 275,
        apart,
      },
      { useful: 10, noise: { decoys: 0, cleanFiles: 80, wrongLines: 180, equivalents: 5, total: 265 }, apart },
    ]);
  });

  test('the gap is what the diff adds', () => {
    expect(engine('shortsighted')).toMatchObject({
      modes: [{ hits: ALL_OF_10 }, { hits: interval(0.5, 0.2366, 0.7634, 10), hitsBeyondRunner: { value: 0 } }],
      gap: interval(0.5, 0.1174, 0.7634, 10),
    });
  });

  test('an unreadable answer is a fault and no miss', () => {
    expect(engine('garbled').modes[0]).toMatchObject({ hits: interval(1, 0.5101, 1, 4), answers: 11, faults: 6 });
    expect(report.faults).toMatchObject([{ engine: 'garbled', kind: 'unreadable', count: 12 }]);
    expect(report.warnings).toEqual([{ engine: 'garbled', text: expect.stringContaining('22 of the 34') }]);
  });

  test('repeats of a flaky reviewer do not narrow its interval, and join as worked out', () => {
    const [diff, blind] = engine('flaky').modes;
    expect(diff).toMatchObject({ hits: interval(0.6, 0.3127, 0.8318, 10), repeats: { agreement: { value: 13 / 17 } } });
    expect(blind?.repeats).toMatchObject({
      agreement: { value: 11 / 17 },
      ...{ always: 4, sometimes: 4, never: 2 },
      single: { holes: 6, noise: 3 },
      union: { holes: 8, noise: 4 },
      intersection: { holes: 4, noise: 2 },
    });
  });

  test('a pair is compared on first answers', () => {
    expect(report.pairs.find(({ engines, mode }) => `${engines} ${mode}` === 'flaky,shortsighted blind')).toMatchObject(
      {
        ...{ holes: 10, onlyFirst: 1, onlySecond: 0 },
        union: { holes: 6, noise: 4 },
        intersection: { holes: 5, noise: 0 },
      },
    );
  });

  test('both modes get one set of instructions, and the blind mode no diff', () => {
    expect(new Set(requests.map(({ system }) => system)).size).toBe(1);
    const prompts = requests.filter(({ kind, hasDiff }) => kind === 'hole' && !hasDiff).map(({ prompt }) => prompt);
    expect(prompts[0]).toContain('10 | f(10 - a);');
    expect(prompts.join()).not.toContain('10 + a');
  });
});

test('the panel joins reviewers that complement each other, and leaves out the noisy one', async () => {
  const dir = await sampleBench();
  const finds =
    (from: number, to: number): Script =>
    (seen) =>
      seen.index >= from && seen.index <= to ? perfect(seen) : [];
  const { engines } = await serveScripts({
    early: finds(0, 5),
    alike: finds(0, 4),
    late: finds(6, 8),
    all: () => LINES,
  });
  await runReviewers({ dir, engines, env: {} });
  const measured = await buildReport(dir);
  expect(measured.panel).toMatchObject({ holes: 9, noise: 0 });
  expect(parse(sectionsOf(measured).at(-1)!.yaml!)).toEqual({
    providers: { second_reviewer: [engines[0], engines[2]] },
  });
});

describe('the formats', () => {
  test.each(['terminal', 'markdown', 'html'] as const)('%s shows the figures', (format) => {
    const text = renderBenchReport(report, format);
    for (const figure of ['100% (72–100)', '60% (31–83)', '+50 (+12 to +76)']) expect(text).toContain(figure);
  });

  test('foreign text stays text', () => {
    const example = '<script>`@all` | \u001B[2J##[error]';
    const hostile = { ...report, faults: [{ engine: 'x', kind: 'service', count: 1, example }] };
    expect(renderBenchReport(hostile, 'html')).not.toMatch(/<script|<link|\bsrc=|\bhref=/);
    expect(renderBenchReport(hostile, 'markdown')).toMatch(/\| 1 \| `<script>[^`|]+` \|\n/);
    for (const marker of ['\u001B', '##[']) expect(renderBenchReport(hostile, 'terminal')).not.toContain(marker);
    expect(JSON.parse(renderBenchReport(hostile, 'json'))).toEqual(JSON.parse(JSON.stringify(hostile)));
  });
});
