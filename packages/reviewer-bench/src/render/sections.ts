import { stringify } from 'yaml';
import type { ModeMetrics } from '../metrics/engine.js';
import type { JudgeAgreement } from '../metrics/judges.js';
import { TOLERANCE, type Yield } from '../metrics/marks.js';
import { NOISE_PER_HOLE } from '../metrics/panel.js';
import type { BenchReport } from '../metrics/report.js';
import { counted, figure, inPoints, percent, UNMEASURED, withInterval } from './wording.js';

/** A string is the bench's own wording or a figure. `foreign` is anyone else's text, which each format must defuse. */
export type Cell = string | { readonly foreign: string };

/** What every format shows, in the same words. */
export interface Section {
  readonly id: string;
  readonly title: string;
  readonly intro: string;
  readonly table?: Table;
  readonly yaml?: string;
}

export interface Table {
  readonly header: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
  /** Which columns hold figures, and are aligned to the right. */
  readonly numeric: readonly boolean[];
}

type Column<Row> = readonly [heading: string, cell: (row: Row) => Cell, kind?: 'text'];
type ModeRow = ModeMetrics & { readonly engine: string };

const named = <Row>(heading: string, text: (row: Row) => string): Column<Row> => [
  heading,
  (row) => ({ foreign: text(row) }),
  'text',
];
const ENGINE = named('Engine', ({ engine }: { engine: string }) => engine);
const MODE: Column<{ mode: string }> = ['Mode', ({ mode }) => mode, 'text'];
const yielded = ({ holes, noise }: Yield) => `${figure(holes, 1)} / ${figure(noise, 1)}`;

export function modeRowsOf({ engines }: BenchReport): ModeRow[] {
  return engines.flatMap(({ engine, modes }) => modes.map((metrics) => ({ engine, ...metrics })));
}

export function sectionsOf(report: BenchReport): Section[] {
  const rows = modeRowsOf(report);
  const sections = [
    hits(report),
    noise(rows),
    beyondRunner(rows),
    cost(rows),
    repeats(rows),
    pairs(report),
    explanations(report),
    judges(report),
    faults(report),
  ];
  return [...sections.filter(({ table }) => table?.rows.length), ...(rows.length > 0 ? [panel(report)] : [])];
}

function tableOf<Row>(rows: readonly Row[], columns: readonly Column<Row>[]): Table {
  return {
    header: columns.map(([heading]) => heading),
    rows: rows.map((row) => columns.map(([, cell]) => cell(row))),
    numeric: columns.map(([, , kind]) => kind !== 'text'),
  };
}

function hits({ engines }: BenchReport): Section {
  return {
    id: 'hits',
    title: 'Holes found',
    intro: `A hit is a finding within ${TOLERANCE} lines. The gap is what the diff adds, in points. Brackets hold 95% intervals.`,
    table: tableOf(engines, [
      ENGINE,
      ['With the diff', ({ modes: [diff] }) => withInterval(diff?.hits ?? null)],
      ['Blind', ({ modes: [, blind] }) => withInterval(blind?.hits ?? null)],
      ['Gap', ({ gap }) => inPoints(gap)],
      ['Holes', ({ modes }) => [...new Set(modes.map((one) => one.hits?.cases ?? 0))].join(' / ')],
      ['Alarms on decoys', ({ modes: [diff] }) => withInterval(diff?.falseAlarms ?? null)],
    ]),
  };
}

function noise(rows: readonly ModeRow[]): Section {
  return {
    id: 'noise',
    title: 'Useful findings against noise',
    intro: 'Findings in all answers. Those on side effects and on unproved or disputed mutants are counted apart.',
    table: tableOf(rows, [
      ENGINE,
      MODE,
      ['Useful', ({ useful }) => figure(useful)],
      ['Noise', (row) => figure(row.noise.total)],
      ['Useful share', ({ usefulShare }) => percent(usefulShare)],
      ['Decoy', (row) => (row.mode === 'diff' ? figure(row.noise.decoys) : UNMEASURED)],
      ['Clean', (row) => (row.mode === 'blind' ? figure(row.noise.cleanFiles) : UNMEASURED)],
      ['Wrong line', (row) => figure(row.noise.wrongLines)],
      ['Equivalent', (row) => figure(row.noise.equivalents)],
      ['Apart', ({ apart }) => figure(apart.sideEffects + apart.unprovedAtEdit + apart.unprovedElsewhere)],
    ]),
  };
}

function beyondRunner(rows: readonly ModeRow[]): Section {
  return {
    id: 'beyond',
    title: 'Holes that the runner misses',
    intro: 'Holes known from your tests or your labels, with no input from the runner. Here a model adds most.',
    table: tableOf(
      rows.filter((row) => row.hitsBeyondRunner),
      [
        ENGINE,
        MODE,
        ['Found', (row) => withInterval(row.hitsBeyondRunner)],
        ['Holes', (row) => figure(row.hitsBeyondRunner?.cases)],
      ],
    ),
  };
}

function cost(rows: readonly ModeRow[]): Section {
  return {
    id: 'cost',
    title: 'Time and tokens a file',
    intro: 'Means over the answers. A fault is a question without a usable answer, and is never a miss.',
    table: tableOf(rows, [
      ENGINE,
      MODE,
      ['Seconds', (row) => figure(row.secondsPerFile, 1)],
      ['Tokens in', (row) => figure(row.tokensPerFile?.input)],
      ['Tokens out', (row) => figure(row.tokensPerFile?.output)],
      ['Answers', (row) => figure(row.answers)],
      ['Faults', (row) => figure(row.faults)],
    ]),
  };
}

function repeats(rows: readonly ModeRow[]): Section {
  return {
    id: 'repeats',
    title: 'Over repeats',
    intro:
      'How often the repeats agree on a case, how steadily each hole is found, and holes / noise when repeats are joined.',
    table: tableOf(
      rows.flatMap(({ engine, mode, repeats: own }) => (own ? { engine, mode, ...own } : [])),
      [
        ENGINE,
        MODE,
        ['Runs', (row) => figure(row.repeats)],
        ['Agreement', (row) => withInterval(row.agreement)],
        ['Always', (row) => figure(row.always)],
        ['Sometimes', (row) => figure(row.sometimes)],
        ['Never', (row) => figure(row.never)],
        ['One run', (row) => yielded(row.single)],
        ['Union', (row) => yielded(row.union)],
        ['Intersection', (row) => yielded(row.intersection)],
      ],
    ),
  };
}

function pairs(report: BenchReport): Section {
  return {
    id: 'pairs',
    title: 'Engines in pairs',
    intro: "From each engine's first answer to the cases that both answered. The last two columns are holes / noise.",
    table: tableOf(report.pairs, [
      named('First', ({ engines }) => engines[0]),
      named('Second', ({ engines }) => engines[1]),
      MODE,
      ['Holes', (row) => figure(row.holes)],
      ['Only first', (row) => figure(row.onlyFirst)],
      ['Only second', (row) => figure(row.onlySecond)],
      ['Either', (row) => yielded(row.union)],
      ['Both', (row) => yielded(row.intersection)],
    ]),
  };
}

function explanations(report: BenchReport): Section {
  return {
    id: 'explanations',
    title: 'Consequence explained',
    intro: 'Of the hits on holes with a proved input, the share that a judge holds rightly explained.',
    table: tableOf(report.explanations, [
      ENGINE,
      MODE,
      named('Judge', ({ judge }) => judge),
      ['Right', ({ explained }) => withInterval(explained)],
      ['Holes', ({ explained }) => figure(explained?.cases)],
    ]),
  };
}

function judges(report: BenchReport): Section {
  const other = ({ against, otherJudge }: JudgeAgreement): Cell =>
    otherJudge === undefined ? (against === 'user' ? 'you' : 'itself') : { foreign: otherJudge };
  return {
    id: 'judges',
    title: 'How far the judges can be trusted',
    intro: 'Agreement on the same explanations. Kappa is 0 for chance and 1 for perfect agreement.',
    table: tableOf(report.judges, [
      named('Judge', ({ judge }) => judge),
      ['Against', other, 'text'],
      ['Agreement', ({ share }) => withInterval(share)],
      ['Kappa', ({ kappa }) => figure(kappa, 2)],
      ['Explanations', ({ share }) => figure(share?.cases)],
      [
        'Stricter',
        (row) => (row.stricter === 'first' ? { foreign: row.judge } : row.stricter ? other(row) : UNMEASURED),
        'text',
      ],
    ]),
  };
}

function faults(report: BenchReport): Section {
  return {
    id: 'faults',
    title: 'Faults of the run',
    intro: 'Mend the cause, and run again with --retry-faults.',
    table: tableOf(report.faults, [
      ENGINE,
      named('Kind', ({ kind }) => kind),
      ['Count', ({ count }) => figure(count)],
      named('Example', ({ example }) => example),
    ]),
  };
}

function panel({ panel: { members, holes, noise: noisy }, census }: BenchReport): Section {
  const heading = { id: 'panel', title: 'Suggested panel' };
  if (members.length === 0) {
    const why = `No provider found a hole for every ${NOISE_PER_HOLE} findings of noise in diff mode.`;
    return { ...heading, intro: `${why} Command lines cannot sit on a panel.` };
  }
  const result = `${holes} of ${counted(census.labels.hole, 'hole')} in diff mode, with ${counted(noisy, 'finding')} of noise`;
  const yaml = stringify({ providers: { second_reviewer: members } }, { lineWidth: 0 }).trimEnd();
  return { ...heading, intro: `It finds ${result}. Paste it into confidence.yml.`, yaml };
}
