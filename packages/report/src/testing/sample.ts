import { assess, DEFAULT_POLICY } from '@confidence-scorer/scorer';
import type { Difference, FunctionReport, Report } from '../schema.js';

export function entry(id: string, fields: Partial<FunctionReport> = {}): FunctionReport {
  const [file = '', name = ''] = id.split('::');
  const version = { file, name, kind: 'function' as const, line: 3, endLine: 12, changedLines: [4] };
  return {
    id,
    language: 'javascript',
    public: true,
    edited: true,
    presence: 'both',
    status: 'passed',
    inputs: 1200,
    notices: [],
    unreached: { base: [], head: [] },
    typesGuessed: false,
    causes: [id],
    distance: 0,
    base: version,
    head: version,
    ...fields,
  };
}

export function failure(id: string, call: string, fields: Partial<FunctionReport> = {}): FunctionReport {
  const reason = 'only the old version throws';
  const counterexample = {
    call,
    before: 'throws RangeError: bad percent',
    after: '0',
    reason,
    input: { args: [0, -1] },
  };
  return entry(id, { status: 'failed', reason, counterexample, ...fields });
}

export function reportOf(functions: FunctionReport[], fields: Partial<Report> = {}): Report {
  const failed = functions.filter(({ status }) => status === 'failed').length;
  const checks = [
    { name: 'property_tests', weight: 0.4, score: failed > 0 ? 50 : 100, completeness: 1 },
    { name: 'semantic_diff', weight: 0.6, score: null, completeness: 0 },
  ];
  return {
    schemaVersion: 1,
    ...assess({ checks, differences: { public: failed } }),
    warnings: [],
    notes: [],
    functions,
    causes: [],
    checks,
    policy: DEFAULT_POLICY,
    run: {
      toolVersion: '0.1.0',
      base: { ref: 'main', commit: 'a'.repeat(40) },
      head: { kind: 'commit', ref: 'HEAD', commit: 'b'.repeat(40) },
      seed: 1,
      effort: 'normal',
      acceptsTrailers: true,
      isolation: 'bubblewrap',
      listed: true,
    },
    timings: { totalMilliseconds: 1234 },
    ...fields,
  };
}

/** Gives each failed function a difference, but folds one that was not edited under that of its cause. */
export function withDifferences(report: Report, fields: (index: number) => Partial<Difference> = () => ({})): Report {
  const failed = report.functions.filter(({ status }) => status === 'failed');
  const differences = failed
    .filter(({ edited }) => edited)
    .map(({ id, reason = '', head }, index) => ({
      id: (0x3f9a1c + index).toString(16),
      summary: reason,
      function: id,
      folded: failed.filter(({ edited, causes }) => !edited && causes.includes(id)).map((caller) => caller.id),
      causes: [id],
      edits: [{ cause: id, file: head!.file, line: 4, endLine: 5 }],
      surprise: 100 - index,
      why: 'no message speaks of it',
      ...fields(index),
    }));
  const functions = report.functions.map((one) => {
    const difference = differences.find(({ function: lead, folded }) => [lead, ...folded].includes(one.id))?.id;
    if (!difference || !one.counterexample) return one;
    return { ...one, differences: [difference], counterexample: { difference, ...one.counterexample } };
  });
  return { ...report, differences, functions };
}

const CAUSE = 'src/pricing.ts::applyDiscount';

/** As 0.1.0 wrote it, with no list of differences. */
export const OLD_SAMPLE = reportOf([
  failure(CAUSE, 'applyDiscount(0, -1)'),
  entry('src/tax.ts::vat', { notices: ["only an error's message differs"] }),
  entry('src/tax.ts::round'),
  entry('src/tax.ts::rate', {
    status: 'inconclusive',
    reason: 'no input reached every changed line; give one under `inputs:`.',
    unreached: { base: [], head: [7, 8, 9, 11] },
  }),
  entry('src/new.ts::fresh', { status: 'skipped', presence: 'added', reason: 'added', base: undefined }),
  failure('src/cart.ts::total', 'total([], -1)', { edited: false, distance: 1, causes: [CAUSE] }),
]);

export const SAMPLE = withDifferences(OLD_SAMPLE);

/** A report with the text in every place that code, a path or a model can fill. */
export function reportQuoting(text: string): Report {
  const id = `src/${text}.ts::${text}`;
  const counterexample = {
    call: text,
    before: text,
    after: text,
    reason: text,
    where: `.${text}`,
    through: text,
    input: null,
  };
  const texts = { reason: text, notices: [text], causes: [text] };
  const finding = { severity: 'high' as const, summary: text, file: text, line: 1, reviewer: text };
  const cost = { tokens: { input: 1, output: 1 }, milliseconds: 1 };
  const reviewer = {
    label: text,
    provider: text,
    model: text,
    weight: 1,
    score: 40,
    rawScore: 99,
    reason: text,
    ...cost,
  };
  const report = reportOf([
    entry(id, { ...texts, status: 'failed', counterexample, moreCounterexamples: [counterexample] }),
    entry(`${id}2`, { ...texts, status: 'failed', counterexample }),
    entry(`${id}5`, { ...texts, status: 'failed', counterexample }),
    entry(`${id}3`, { ...texts, status: 'error', brokenOnHead: true }),
    entry(`${id}4`, { ...texts, status: 'inconclusive' }),
  ]);
  const details = { findings: [finding], reviewers: [reviewer], unseenFiles: [text] };
  const announcement = { model: text, quote: text, source: text };
  const decided: Partial<Difference>[] = [
    { why: text, folded: [id] },
    { announcement },
    { accepted: { through: 'pull-request', by: text } },
  ];
  return {
    ...withDifferences(report, (index) => decided[index]!),
    gateReason: text,
    warnings: [text],
    notes: [text],
    files: [{ path: text, source: true, unchecked: [{ reason: text, what: text, line: 1 }] }],
    checks: [{ name: text, weight: 1, score: 40, completeness: 1, summary: text, ...details }],
    run: { ...report.run, base: { ...report.run.base, ref: text } },
  };
}
