// Loads zod: import it for its types only, or lazily.
import type { Arithmetic, Policy } from '@confidence-scorer/scorer';
import { z } from 'zod';

const percent = z.number().min(0).max(100);
const share = z.number().min(0).max(1);
const count = z.int().min(0);
const line = z.int().min(1);
const commit = z.string().regex(/^[0-9a-f]{40,64}$/);
const texts = z.array(z.string());

const differenceId = z.string().regex(/^[0-9a-f]{6,16}$/);

const counterexample = z.object({
  difference: differenceId.optional().describe('The distinct difference that it shows'),
  call: z.string().describe("Source in the function's language: one call, or a script of several lines"),
  before: z.string(),
  after: z.string(),
  reason: z.string(),
  where: z.string().optional().describe('The place that differs, if not the whole result'),
  through: z.string().optional().describe('The function that `call` calls, where that is a caller of this one'),
  input: z.unknown().describe('The recipe that builds the input again'),
  expected: z.unknown().optional().describe('What the base did there, from which --emit-tests writes a test'),
});

const difference = z.object({
  id: differenceId.describe('It survives a rebase and edits elsewhere'),
  summary: z.string().describe('On which inputs the versions differ, and how'),
  function: z.string().describe('The function whose counterexample shows it best'),
  folded: texts.describe('The other functions that have it'),
  causes: texts.describe('The edited functions and constants that its edits belong to'),
  edits: z.array(z.object({ cause: z.string(), file: z.string(), line, endLine: line })).describe("The head's lines"),
  surprise: z.number().describe('The higher, the less it looks meant'),
  why: z.string().describe('Why it stands where it does in the list'),
  announcement: z
    .object({
      model: z.string(),
      quote: z.string().optional().describe("The author's words that announce it. Absent where there are none."),
      source: z.string().optional().describe('Where those words stand'),
    })
    .optional()
    .describe("A model's answer to whether the change announces it"),
  accepted: z
    .object({
      through: z.enum(['flag', 'pull-request', 'trailer', 'review', 'announcement']),
      by: z.string().optional().describe('The login of the maintainer who accepted it'),
    })
    .optional(),
  rejected: z.boolean().optional().describe('"confidence-score review" was told that it is an accident'),
});

const version = z.object({
  file: z.string(),
  name: z.string(),
  kind: z.enum(['function', 'constructor', 'method', 'static', 'accessor']),
  line,
  endLine: line,
  changedLines: z.array(line),
});

const strength = z.object({
  tried: count.describe('How many slips, which are small mistakes, were put on its changed lines'),
  noticed: count,
  missed: z.array(z.object({ line, kind: z.string() })).describe('Those that no input noticed, by line of the head'),
});

const functionReport = z.object({
  id: z.string(),
  language: z.enum(['javascript', 'python']),
  public: z.boolean(),
  edited: z.boolean().describe('Whether its own text changed'),
  presence: z.enum(['both', 'added', 'removed']),
  status: z.enum(['passed', 'failed', 'accepted', 'inconclusive', 'skipped', 'error']),
  reason: z.string().optional(),
  inputs: count.describe('How many inputs ran on both versions'),
  notices: texts,
  counterexample: counterexample.optional(),
  moreCounterexamples: z.array(counterexample).optional().describe('Of its other differences'),
  differences: z.array(differenceId).optional(),
  unreached: z.object({ base: z.array(line), head: z.array(line) }).describe('Changed lines that never ran'),
  typesGuessed: z.boolean(),
  strength: strength.optional().describe('Whether the inputs of a pass would have noticed a mistake'),
  brokenOnHead: z.boolean().optional().describe('Its module loads on the base and not on the head'),
  backstop: z.boolean().optional().describe('A wall-clock limit struck, so another machine may report otherwise'),
  causes: texts.describe('The edited functions and constants behind it'),
  distance: count.describe('How many calls lie between it and the nearest cause'),
  base: version.optional(),
  head: version.optional(),
});

const fileReport = z.object({
  path: z.string(),
  source: z.boolean().describe('Whether it is source that is not excluded, or a file that such source reads'),
  unchecked: z
    .array(
      z.object({
        reason: z.string(),
        what: z.string().optional().describe('Absent for the whole file'),
        line: line.optional(),
        id: z.string().optional().describe('The id that it has as a function or a cause'),
      }),
    )
    .describe('Empty where all that changed is behind one of the functions, or affects nothing'),
});

const finding = z.object({
  severity: z.enum(['low', 'medium', 'high']),
  summary: z.string(),
  file: z.string().optional(),
  line: line.optional(),
  function: z.string().optional().describe('The id of the function that it is about'),
  arguments: z.array(z.unknown()).optional().describe('A call on which the versions are said to differ'),
  reviewer: z.string().optional().describe('The label of the reviewer that made it'),
  execution: z
    .enum(['confirmed', 'not-reproduced'])
    .optional()
    .describe('Absent where it gave no input, or that could not be run'),
  outsideDiff: z.boolean().optional(),
});

const spending = z.object({
  tokens: z.object({ input: count, output: count }),
  cached: z.boolean().optional().describe('Every answer came from the cache'),
  milliseconds: count,
});

const help = z.object({ label: z.string(), functions: texts, ...spending.shape });

const reviewer = z.object({
  label: z.string(),
  provider: z.string(),
  model: z.string(),
  weight: z.number().min(0),
  score: percent.nullable().describe('Capped by its worst finding; null where it gave no answer'),
  rawScore: percent.nullable(),
  reason: z.string().optional().describe('Why its score was capped, or why it gave none'),
  ...spending.shape,
});

const check = z.object({
  name: z.string(),
  weight: z.number().min(0),
  score: percent.nullable().describe('Null where the check did not run'),
  completeness: share,
  summary: z.string().optional(),
  findings: z.array(finding).optional(),
  reviewers: z.array(reviewer).optional().describe('The model, or each member of the panel'),
  unseenFiles: texts.optional().describe('Changed files that no model saw'),
  unseenFunctions: texts.optional().describe('Affected functions that no answer covers'),
});

const policy = z.object({
  passAt: percent,
  warnBelow: percent,
  failBelow: percent,
  hardFail: z.boolean(),
  hardFailCap: percent,
  minCap: percent,
  failUnder: percent,
  failOnUnknown: z.boolean(),
}) satisfies z.ZodType<Policy>;

const arithmetic = z.object({
  weighted: percent.nullable(),
  coverage: share,
  caps: z.array(z.object({ kind: z.enum(['evidence', 'hard_fail', 'accepted']), limit: percent, reason: z.string() })),
}) satisfies z.ZodType<Arithmetic>;

export const reportSchema = z
  .object({
    editedWithoutVerdict: count
      .optional()
      .describe('How many edited functions have not passed, failed or been accepted'),
    schemaVersion: z.literal(1),
    score: percent.nullable(),
    verdict: z.enum(['pass', 'warn', 'manual', 'fail', 'hard_fail', 'unknown']),
    gate: z.enum(['passed', 'failed']),
    gateReason: z.string().optional(),
    warnings: texts.describe('What a reader must know before all else'),
    notes: texts,
    differences: z.array(difference).optional().describe('The likeliest accidents first, and the accepted ones last'),
    functions: z.array(functionReport),
    files: z.array(fileReport).optional().describe('Every changed file'),
    causes: z.array(z.object({ id: z.string(), accepted: z.boolean() })),
    checks: z.array(check),
    inputSuggestions: help.optional().describe('The model that suggested inputs, and for which functions'),
    announcements: help
      .optional()
      .describe('The model that said which differences are announced, and of which functions'),
    arithmetic,
    policy,
    run: z.object({
      toolVersion: z.string(),
      base: z.object({ ref: z.string(), commit }),
      head: z.object({ kind: z.enum(['commit', 'working-tree', 'index']), ref: z.string(), commit }),
      seed: z.int(),
      effort: z.enum(['quick', 'normal', 'deep']),
      acceptsTrailers: z.boolean(),
      acceptsComments: z
        .boolean()
        .optional()
        .describe("Whether a maintainer's tick or reply on the pull request counts"),
      isolation: z
        .enum(['bubblewrap', 'namespaces', 'landlock', 'sandbox-exec', 'none'])
        .nullable()
        .describe('Null if no code ran'),
      listed: z.boolean().describe('False where time ran out before the affected functions were known'),
    }),
    shard: z
      .object({
        index: z.int().min(1),
        count: z.int().min(1),
        fingerprint: z.string(),
        unmatched: texts.optional().describe('Notes on accepted ids, which hold only if every shard has them'),
      })
      .optional()
      .describe('Shards of one run share a fingerprint'),
    timings: z.object({ totalMilliseconds: count }),
  })
  .meta({ title: 'confidence-score report' });

export type Report = z.infer<typeof reportSchema>;
export type FunctionReport = z.infer<typeof functionReport>;
export type Difference = z.infer<typeof difference>;
export type FileReport = z.infer<typeof fileReport>;
export type Counterexample = z.infer<typeof counterexample>;
export type CheckReport = z.infer<typeof check>;
export type Finding = z.infer<typeof finding>;
export type Reviewer = z.infer<typeof reviewer>;
export type Spending = z.infer<typeof spending>;
export type Status = FunctionReport['status'];
