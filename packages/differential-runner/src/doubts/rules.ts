/** The rules that are too long to stand in the table. */
import {
  hasTag,
  MAX_RECORDS,
  type Outcome,
  type Result,
  START_WORKER,
  statusIn,
} from '@confidence-scorer/executor-api';
import { isSharing } from '../compare/difference.js';
import { crashed } from '../compare/endings.js';
import { sameValue } from '../compare/equality.js';
import type { Sides } from '../sides.js';
import type { Rule } from './doubt.js';

/** A stand-in that lacks a member which the real object has is not what callers pass. */
export const restsOnGap: Rule<'afterComparing'> = ({ base, head }, { comparison: { differences, cutShort } }) => {
  if ((!base.gaps && !head.gaps) || cutShort || differences.every(isSharing)) return false;
  return crashed(head.result) || String(base.gaps?.toSorted()) !== String(head.gaps?.toSorted());
};

/** A stand-in picks its answer by a hash, which knows nothing of what the change renamed or keeps to a class. */
export const wasAnsweredApart: Rule<'afterComparing'> = ({ base, head }, { comparison, domain }) =>
  comparison.differences.length > 0 &&
  (base.calls ?? []).some(({ name, args, answer }, index) => {
    const twin = head.calls?.[index];
    return twin?.name === name && twin.answer !== answer && sameValue(args, twin.args, domain.dialect);
  });

/** A library may wait for more of a child process or a socket than the one that answers in its place does. */
export function waitsOnStandIn({ result, effects }: Outcome): boolean {
  const waits = result.kind === 'hung' && result.why === 'never-settles';
  return waits && effects?.some(({ kind }) => kind === 'subprocess' || kind === 'refused') === true;
}

const STEPS_AFTER = ['onResult', 'later'] as const;

/** The hang may be another member's doing, so it is no difference. But the versions have not agreed either. */
export const hangsLaterOnOneSide: Rule<'afterComparing'> = ({ base, head }, { comparison }) =>
  !comparison.cutShort &&
  STEPS_AFTER.some((list) =>
    base[list]?.some((old, index) => {
      const now = head[list]?.[index];
      return now !== undefined && (old.kind === 'hung') !== (now.kind === 'hung');
    }),
  );

/** Two versions that are refused alike have not shown what they would have sent or written. */
export function refusedAccess({ effects }: Outcome): string | undefined {
  return effects?.find((effect) => effect.kind === 'refused')?.what;
}

/** What a worker would have done is not seen, and it may be all that the other version does by itself. */
export function startsWorker({ effects }: Outcome): boolean {
  return effects?.some((effect) => effect.kind === 'refused' && effect.what.startsWith(START_WORKER)) === true;
}

export function hasTooManyRecords({ calls, effects }: Outcome): boolean {
  return (effects?.length ?? 0) >= MAX_RECORDS || (calls?.length ?? 0) >= MAX_RECORDS;
}

export const crashesAnyway: Rule<'onAgreement'> = ({ base: { result } }, { dialect }) => {
  if (crashed(result)) return true;
  if (result.kind !== 'threw' || !hasTag(result.error, 'error')) return false;
  return result.error.classes.some((name) => dialect.errors.missingSurroundings.includes(name));
};

/** The head's type error may say no more than that a guessed value is of a kind that callers never pass. */
export const blamesGuess: Rule<'onDifference'> = ({ head }, { typing, differences }) => {
  if (typing.unknown && crashed(head.result)) return true;
  const asksAnotherKind = (result: Result): boolean =>
    result.kind === 'threw' &&
    result.native === true &&
    hasTag(result.error, 'error') &&
    typing.dialect.errors.asksAnotherKind(result.error.message);
  if (!typing.partlyUnknown) return false;
  // Where the base throws too, the type error may pass for a narrower error, and show only in the calls not made.
  return (
    asksAnotherKind(head.result) || differences.some((part) => part.kind === 'ending' && asksAnotherKind(part.head))
  );
};

/** Nobody relies on the crash that a malformed request causes. A failure that the head swallows is another matter. */
export const mendsServerError: Rule<'onDifference'> = ({ base, head }, { typing }) => {
  const now = statusIn(head.result);
  if (statusIn(base.result) !== 500 || now === undefined || now >= 500) return false;
  return (now >= 400 || typing.guessed) && !base.calls?.some(({ threw }) => threw);
};

const OF_A_VALIDATOR =
  /ZodError|FST_ERR_VALIDATION|too_(small|big)|invalid_(type|value|format|union)|Too (small|big):|must (not )?be (longer|shorter|greater|less) than|Invalid (input|type|length|option):|\["loc",/;

/** One limit can be written in several ways, and the library's message follows the spelling. */
export const rewordsRefusal: Rule<'onDifference'> = ({ base, head }, { differences }) => {
  const status = statusIn(base.result);
  if ((status !== 400 && status !== 422) || status !== statusIn(head.result)) return false;
  const inBody = differences.every(
    (one) => one.kind === 'value' && one.area === 'result' && /^(\.|\[")body/.test(one.at.path),
  );
  return inBody && [base, head].every(({ result }) => OF_A_VALIDATOR.test(JSON.stringify(result)));
};

/** A guess that lacks a key or an item which the base counts on is not what callers pass. */
export const missesLookup: Rule<'afterComparing'> = ({ base: { result } }, { domain, comparison }) =>
  domain.guessed === true && result.kind === 'threw' && result.lookup === true && comparison.differences.length > 0;

export function isRandom({ base, head }: Sides<Outcome>): boolean {
  return base.random === true || head.random === true;
}

/** What was not seen hides no difference that was, but without one the versions have not agreed. */
export function withoutDifference(rule: Rule<'afterComparing'>): Rule<'afterComparing'> {
  return (trial, facts) => facts.comparison.differences.length === 0 && rule(trial, facts);
}

export function inEither(test: (outcome: Outcome) => unknown): (trial: Sides<Outcome>) => boolean {
  return ({ base, head }) => Boolean(test(base)) || Boolean(test(head));
}
