/** Every answer to "why was this difference not reported?". At each stage, the first row whose rule applies gives it. */
import { MAX_RECORDS } from '@confidence-scorer/executor-api';
import { crashed, gaveNothing } from '../compare/endings.js';
import { startAlike } from '../compare/outcomes.js';
import { DATABASE_DOUBTS } from './database-table.js';
import type { Doubt } from './doubt.js';
import * as rules from './rules.js';

const { inEither, withoutDifference } = rules;

export const GIVE_INPUTS = 'Give it a spec or example arguments under `inputs:`.';
export const GIVE_INPUTS_OR_SETUP = `${GIVE_INPUTS} If it needs its surroundings prepared, use \`setup:\` or \`env:\`.`;

const NEEDS_COLLABORATOR = {
  report: () => 'no input was a valid one: it needs more of a collaborator than a stand-in has.',
  remedy: GIVE_INPUTS,
};
const BASE_FAILS = {
  report: (ending: string) => `no input was a valid one: the old version ${ending}`,
  remedy: GIVE_INPUTS_OR_SETUP,
};

const TABLE = {
  unbuilt: {
    effect: 'dismiss',
    reason: 'its input can no longer be built',
    rules: { beforeComparing: inEither(({ result }) => result.kind === 'unbuilt') },
    status: 'skipped',
    report: (why) => `no way to build an input: ${why}`,
    remedy: GIVE_INPUTS,
  },
  'both-hang': {
    effect: 'dismiss',
    reason: 'neither version finishes',
    rules: { beforeComparing: ({ base, head }) => gaveNothing(base.result) && gaveNothing(head.result) },
    status: 'error',
    report: () => 'both versions hang on every input.',
    remedy: 'If some arguments make it end, give them under `inputs:`.',
  },
  ...DATABASE_DOUBTS,
  'uneven-throw': {
    effect: 'dismiss',
    reason: 'a stand-in throws on a read that only one version makes',
    rules: { afterComparing: (_, { comparison }) => comparison.unevenThrow === true },
    ...NEEDS_COLLABORATOR,
  },
  'answered-apart': {
    effect: 'dismiss',
    reason: 'a stand-in told apart two objects that differ only in a name or an internal field',
    rules: { afterComparing: rules.wasAnsweredApart },
    ...NEEDS_COLLABORATOR,
  },
  'stand-in-gap': {
    effect: 'dismiss',
    reason: 'the code now asks a stand-in for a member that it lacks',
    rules: {
      beforeComparing: ({ base }) => base.gaps !== undefined && crashed(base.result),
      afterComparing: rules.restsOnGap,
    },
    isGap: true,
    voidsNotices: true,
    ...NEEDS_COLLABORATOR,
  },
  'waits-on-stand-in': {
    effect: 'dismiss',
    reason: 'the code waits on a process or a socket that is not a real one',
    rules: { beforeComparing: inEither(rules.waitsOnStandIn) },
    isGap: true,
  },
  'needs-worker': {
    effect: 'inconclusive',
    reason: 'one version hands its work to a thread or a process, which is not started',
    rules: { beforeComparing: ({ base, head }) => rules.startsWorker(base) !== rules.startsWorker(head) },
    report: (call) => `one version hands its work to a thread or a process, which is not started, in ${call}.`,
    remedy: 'Replace the pool with one that works in place under `setup:`.',
  },
  'beyond-imitation': {
    effect: 'dismiss',
    reason: 'the code needs more of its platform than is imitated',
    rules: {
      beforeComparing: ({ base, head }, { dialect: { imitation } }) =>
        imitation !== undefined &&
        [base, head].some((one) => imitation.fellShort(one) || imitation.endsOnAbsentName(one.result)),
    },
    isGap: true,
  },
  'wrong-type': {
    effect: 'dismiss',
    reason: 'the base has a type error on it',
    rules: {
      beforeComparing: ({ base }, { loose }) => loose && (crashed(base.result) || !!base.before?.some(crashed)),
    },
    ...BASE_FAILS,
  },
  'failed-lookup': {
    effect: 'dismiss',
    reason: 'the base does not find a key or an item in a value whose type is a guess',
    rules: { afterComparing: rules.missesLookup },
    voidsNotices: true,
    ...BASE_FAILS,
  },
  'later-hang': {
    effect: 'dismiss',
    reason: 'a step after the call does not finish in one version',
    rules: { afterComparing: withoutDifference(rules.hangsLaterOnOneSide) },
    report: () => 'a later call on its object or its result hangs in one version only.',
    remedy: 'Settle that call first.',
  },
  // Also raised by control.ts, for an argument that differs as it was built.
  diverged: {
    effect: 'dismiss',
    reason: 'the versions already differ in the steps before the call',
    rules: {
      beforeComparing: ({ base, head }, domain) => !startAlike(base, head, domain),
      afterComparing: withoutDifference((_, { comparison }) => comparison.startedApart === true),
    },
    report: () => "the two versions of its object or its module's state differ before it is called.",
    remedy: 'Settle the other members first, or give it `inputs:`.',
  },
  blind: {
    effect: 'dismiss',
    reason: 'a value cannot be looked into',
    rules: { afterComparing: withoutDifference((_, { comparison }) => comparison.unknown === 'blind') },
    report: (ending) => `its result or an argument cannot be looked into: it gives ${ending}`,
    remedy: 'Check a caller that uses the value, with `inputs:` if needed.',
  },
  unresolved: {
    effect: 'inconclusive',
    reason: 'a value is too large to tell a difference from rounding',
    rules: { afterComparing: withoutDifference((_, { comparison }) => comparison.unknown === 'unresolved') },
    report: (call) =>
      `a value differs where it is too large to tell a difference from rounding or a new field, in ${call}.`,
    remedy: 'Compare that call by hand, or keep to smaller arguments under `inputs:`.',
  },
  'absent-name': {
    effect: 'dismiss',
    reason: 'the code uses a name that only its real platform has',
    rules: {
      afterComparing: ({ base, head }, { domain: { dialect } }) =>
        (dialect.imitation?.explainAbsentName(base) ?? dialect.imitation?.explainAbsentName(head)) !== undefined,
    },
    isGap: true,
    voidsNotices: true,
  },
  refused: {
    effect: 'dismiss',
    reason: 'an outside access is refused',
    rules: { afterComparing: withoutDifference(inEither((outcome) => rules.refusedAccess(outcome) !== undefined)) },
    isGap: true,
    report: (what) => `an outside access is refused, so what it would do there is unknown: ${what}`,
    remedy: 'Replace that client or path under `setup:` or `env:`.',
  },
  'too-many-records': {
    effect: 'dismiss',
    reason: `only its first ${MAX_RECORDS} calls and effects are compared`,
    rules: { afterComparing: withoutDifference(inEither(rules.hasTooManyRecords)) },
    isGap: true,
    remedy: 'Give smaller arguments under `inputs:`.',
  },
  crash: {
    effect: 'dismiss',
    reason: 'both versions have a type error, or lack their surroundings',
    rules: { onAgreement: rules.crashesAnyway },
    ...BASE_FAILS,
  },
  // Raised by control.ts.
  'differs-without-call': { effect: 'dismiss', reason: 'the same part differs when the call is left out' },
  // Raised by surroundings/impossible.ts.
  'impossible-surroundings': {
    effect: 'dismiss',
    reason: 'the versions differ only in surroundings that no deployment could have',
    remedy: GIVE_INPUTS_OR_SETUP,
  },
  // Raised by search/deep-copies.ts.
  'may-share': { effect: 'notice', reason: 'a shared part counts only if the base makes a deep copy on every input' },
  // Raised by confirm/investigator.ts.
  'nothing-new': { effect: 'dismiss', reason: 'differences of its kind have been looked into already' },
  exotic: {
    effect: 'notice',
    reason: 'only an exotic input shows it',
    rules: { onDifference: (_, { isExotic }) => isExotic },
    report: (example) => `Differs on an exotic input (\`strict_inputs: true\` counts these): ${example}`,
  },
  'guessed-type': {
    effect: 'notice',
    reason: 'the head has a type error on a value whose type is a guess',
    rules: { onDifference: rules.blamesGuess },
    report: (example) => `The new version has a type error on a value that it may never be given: ${example}`,
  },
  'server-error': {
    effect: 'notice',
    reason: 'the base fails with a server error on a request that may be no valid one',
    rules: { onDifference: rules.mendsServerError },
    report: (example) => `A request that gave a server error no longer does: ${example}`,
  },
  'validator-wording': {
    effect: 'notice',
    reason: 'both versions refuse the request, and their validation library words that differently',
    rules: { onDifference: rules.rewordsRefusal },
    report: (example) => `A validation error is worded differently: ${example}`,
  },
  // Told by confirm/hoisting.ts.
  hoisted: {
    effect: 'notice',
    reason: 'the head throws on an empty list what the base throws too once the list has an item',
    report: (example) =>
      `The new version throws at once what the old one throws only for an item of a list: ${example}`,
  },
  slow: {
    effect: 'notice',
    reason: 'one version does not finish, on an input too large to tell slow from endless',
    rules: { unconfirmed: (_, { found, isHang }) => found === 'gone' && isHang },
    report: (call, version) => `The ${version} version needs far more steps or stack on ${call}`,
  },
  'not-when-fresh': {
    effect: 'notice',
    reason: 'it shows after other calls, and not in a fresh process',
    rules: { unconfirmed: (trial, { found }) => found === 'gone' && !rules.isRandom(trial) },
    report: (example) => `Differed after other calls, and not in a fresh process: ${example}`,
  },
  moving: {
    effect: 'inconclusive',
    reason: 'the versions differ only in parts that change from run to run',
    rules: { unconfirmed: (trial, { found }) => found === 'moving' || rules.isRandom(trial) },
    status: 'skipped',
    report: (example) =>
      `nondeterministic: the versions differ only in parts that change from run to run, as in ${example}.`,
    remedy: 'Pass the source of randomness or order as an argument to have it checked.',
  },
  // Told by reads.ts and delegated.ts.
  'unrelated-reads': {
    effect: 'inconclusive',
    reason: 'the versions read through different methods of a stand-in',
    report: (old, now) =>
      `the old version reads through ${old} and the new one through ${now}, and a stand-in's answers to those are unrelated.`,
    remedy: 'Test it against the real collaborator, or name a real one under `inputs:`.',
  },
  // Told by confirm/tries.ts.
  unexamined: {
    effect: 'inconclusive',
    reason: 'no try was left to confirm it',
    report: (example) => `the versions differed on more inputs than could be confirmed, as in ${example}.`,
    remedy: 'Give that call under `inputs:` to have it checked first.',
  },
  // Told by shortfalls.ts. The dialect has the remedy.
  lopsided: {
    effect: 'inconclusive',
    reason: 'the imitation of its platform fell short for one version only',
    report: (explanation) => `only one version failed, ${explanation}`,
  },
  // The rest weigh one function against others, and are raised by verdict/decide.ts.
  'another-at-fault': {
    effect: 'notice',
    reason: 'another function that its input runs differs on less',
    report: (example, other) => `Differs only together with ${other}, which is reported: ${example}`,
  },
  'callers-agree': {
    effect: 'notice',
    reason: 'it is not public, and its public callers agree on all its changed lines',
    report: (callers) => `Its public callers agree: ${callers}.`,
  },
  'callers-fall-short': {
    effect: 'inconclusive',
    reason: 'it differs, but no public caller ran all its changed lines to show whether that matters',
    remedy: 'Give a caller arguments that do under `inputs:`.',
  },
  'new-signature': {
    effect: 'notice',
    reason: 'old calls no longer fit it',
    report: () => 'Its signature changed and all its callers were edited with it, so it is judged through them.',
  },
  'new-value': {
    effect: 'notice',
    reason: 'it differs on a newly required value that only its callers can compute',
    report: () => 'It needs a new value that its callers compute, so it is judged through them.',
  },
  'new-shape': {
    effect: 'notice',
    reason: 'what it takes or gives has a new shape',
    report: () => 'What it takes or gives has a new shape, and its callers went along, so it is judged through them.',
  },
} satisfies Record<string, Doubt>;

export type DoubtName = keyof typeof TABLE;

export const DOUBTS: Readonly<Record<DoubtName, Doubt>> = TABLE;
export const DOUBT_NAMES = Object.keys(TABLE) as readonly DoubtName[];
