import type { Language } from '@confidence-scorer/input-generation';
import { type Outcome, PAGE_GAP, type Result, type Snapshot } from '../protocol/outcome.js';
import type { Sides } from '../sides.js';
import type { Difference, Notice, Place } from './difference.js';
import { contrast, hasTag, isCut } from './equality.js';
import { compareInteractions } from './interactions.js';

export interface Domain {
  readonly language: Language;
  /** Some part of the input has no declared type, so a type error of the language's own marks a wrong input. */
  readonly loose: boolean;
}

/** Why a trial says nothing about the function. */
export type Dismissal = 'unbuilt' | 'diverged' | 'wrong-type' | 'both-hang' | 'later-hang' | 'gap' | 'uneven-throw';

export interface Judgement {
  readonly dismissal?: Dismissal;
  readonly differences: readonly Difference[];
  readonly notices: readonly Notice[];
}

const AGREED: Judgement = { differences: [], notices: [] };

function dismissed(dismissal: Dismissal, notices: readonly Notice[] = []): Judgement {
  return { dismissal, differences: [], notices };
}

/** Whether it ended in a type error of the language's own. A generator has those only when it is read. */
export function crashed(result: Result | undefined): boolean {
  if (result?.kind === 'returned') return hasTag(result.value, 'iterator') && crashed(result.value.end);
  return result?.kind === 'threw' && result.native === true;
}

export function crashesOnHead(difference: Difference): boolean {
  return difference.kind === 'ending' && crashed(difference.head);
}

/** A generator hangs only when it is read. */
export function hangIn(result: Result): Extract<Result, { kind: 'hung' }> | undefined {
  const end = result.kind === 'returned' && hasTag(result.value, 'iterator') ? result.value.end : result;
  return end?.kind === 'hung' ? end : undefined;
}

function gaveNothing(result: Result): boolean {
  const gave = result.kind === 'returned' && hasTag(result.value, 'iterator') && result.value.items.length > 0;
  return !gave && hangIn(result) !== undefined;
}

/** Applies the contract's table of differences to the two outcomes of one input. */
export function judge({ base, head }: Sides<Outcome>, domain: Domain): Judgement {
  const dismissal = dismiss(base, head, domain);
  if (dismissal) return dismissed(dismissal);
  if (agreePlainly(base, head)) return AGREED;

  const findings = new Findings(domain);
  findings.results(base.result, head.result, { area: 'result', index: 0 });
  const stall = stallOf(base.result, head.result);
  if (stall) return { differences: [...findings.differences, stall], notices: findings.notices };
  // What a call that was cut short left behind depends on where it was cut.
  if (hangIn(base.result) || hangIn(head.result)) return findings;

  base.args?.forEach((value, index) => findings.values(value, head.args?.[index], { area: 'argument', index }));
  const complete = findings.steps(base, head, 'onResult') && findings.steps(base, head, 'later');
  if (complete) findings.values(base.state, head.state, { area: 'state', index: 0 });

  const interactions = compareInteractions(base, head, domain.language);
  if (interactions.unevenThrow) return dismissed('uneven-throw', ['reads']);
  const differences = [...findings.differences, ...(complete ? interactions.differences : [])];
  if (differences.length > 0 && restsOnGap(base, head)) return dismissed('gap');
  if (differences.length === 0 && hangsLaterOnOneSide(base, head)) return dismissed('later-hang', findings.notices);
  if (!complete) return findings;
  const notices = [...findings.notices, ...interactions.notices];
  if (base.output !== head.output) notices.push('output');
  return { differences, notices };
}

function dismiss(base: Outcome, head: Outcome, domain: Domain): Dismissal | undefined {
  if (base.result.kind === 'unbuilt' || head.result.kind === 'unbuilt') return 'unbuilt';
  if (gaveNothing(base.result) && gaveNothing(head.result)) return 'both-hang';
  if ((crashed(base.result) && base.gaps) || [base, head].some(waitsOnStandIn)) return 'gap';
  if ([base, head].some((outcome) => lacksPage(outcome) || lacksBrowser(outcome.result))) return 'gap';
  if (domain.loose && (crashed(base.result) || base.before?.some(crashed))) return 'wrong-type';
  if (!base.before && !head.before) return undefined;
  // What already differs before the call is not this function's doing.
  const findings = new Findings(domain);
  const complete = base.before?.length === head.before?.length && findings.steps(base, head, 'before');
  return complete && findings.differences.length === 0 ? undefined : 'diverged';
}

/** What browsers have, and neither Node nor its imitations of a page do. */
const BROWSER_ONLY =
  /^((Shared)?Worker|OffscreenCanvas|Audio(Context)?|(Audio|Video)(En|De)coder|Media(Recorder|Stream)|Image(Data|Bitmap)|createImageBitmap|indexedDB|(Intersection|Resize)Observer|Notification|FontFace|Path2D) is not defined$/;

function lacksBrowser(result: Result): boolean {
  return result.kind === 'threw' && hasTag(result.error, 'error') && BROWSER_ONLY.test(result.error.message);
}

export function lacksPage({ gaps }: Outcome): boolean {
  return gaps?.includes(PAGE_GAP) === true;
}

/** A library may wait for more of a child process or a socket than the one that answers in its place does. */
function waitsOnStandIn({ result, effects = [] }: Outcome): boolean {
  const waits = result.kind === 'hung' && result.why === 'never-settles';
  return waits && effects.some(({ kind }) => kind === 'subprocess' || kind === 'refused');
}

/** One generator comes to its end, and the other never gives its next item. */
function stallOf(base: Result, head: Result): Difference | undefined {
  const endOf = (result: Result): Result | undefined =>
    result.kind === 'returned' && hasTag(result.value, 'iterator') ? result.value.end : undefined;
  const [old, now] = [endOf(base), endOf(head)];
  if (!old || !now || (old.kind === 'hung') === (now.kind === 'hung')) return undefined;
  const sides = old.kind === 'hung' ? { base: old, head } : { base, head: now };
  return { kind: 'ending', area: 'result', index: 0, ...sides };
}

/** The hang may be another member's doing, so it is no difference. But the versions have not agreed either. */
function hangsLaterOnOneSide(base: Outcome, head: Outcome): boolean {
  return (['onResult', 'later'] as const).some((list) =>
    base[list]?.some((old, index) => {
      const now = head[list]?.[index];
      return now !== undefined && (old.kind === 'hung') !== (now.kind === 'hung');
    }),
  );
}

/** The commonest trial by far: the same primitive from both, and nothing else to look at. */
function agreePlainly(base: Outcome, head: Outcome): boolean {
  const [old, now] = [base.result, head.result];
  const same = old.kind === 'returned' && now.kind === 'returned' && old.value === now.value;
  return same && old.promise === now.promise && isBare(base) && isBare(head);
}

function isBare({ args, onResult, later, state, calls, effects, output }: Outcome): boolean {
  return !args && !onResult && !later && state === undefined && !calls && !effects && !output;
}

/** A stand-in that lacks a member which the real object has is not what callers pass. */
function restsOnGap(base: Outcome, head: Outcome): boolean {
  if (!base.gaps && !head.gaps) return false;
  return crashed(head.result) || String(base.gaps?.toSorted()) !== String(head.gaps?.toSorted());
}

function argumentsAfter(args: readonly Snapshot[] | undefined): Snapshot | undefined {
  return args && { $: 'object', entries: [['arguments', args]] };
}

class Findings implements Judgement {
  readonly differences: Difference[] = [];
  readonly notices: Notice[] = [];

  constructor(private readonly domain: Domain) {}

  values(base: Snapshot | undefined, head: Snapshot | undefined, place: Place): void {
    if (base === undefined || head === undefined || base === head) return;
    const { mismatches, nuances } = contrast(base, head, this.domain.language);
    for (const at of mismatches) this.differences.push({ kind: 'value', ...place, whole: [base, head], at });
    this.notices.push(...nuances);
  }

  results(base: Result, head: Result, place: Place): void {
    if (!this.endAlike(base, head, place)) this.differences.push({ kind: 'ending', ...place, base, head });
  }

  /** False if it stopped at a step after which the two objects cannot be compared. */
  steps(base: Outcome, head: Outcome, list: 'before' | 'onResult' | 'later'): boolean {
    const area = list === 'before' ? 'result' : list;
    for (const [index, old] of (base[list] ?? []).entries()) {
      const now = head[list]?.[index];
      if (!now) return false;
      const unusable = [old, now].some(({ kind }) => kind === 'hung' || kind === 'unbuilt');
      if (this.domain.loose && crashed(old)) return false;
      // A method that hangs has an entry of its own, but a returned function has none.
      if (list === 'onResult' && old.kind === 'returned' && now.kind === 'hung')
        this.results(old, now, { area, index });
      if (unusable) return false;
      this.results(old, now, { area, index });
    }
    return true;
  }

  private endAlike(base: Result, head: Result, place: Place): boolean {
    if (base.kind === 'exited' && head.kind === 'exited') return base.code === head.code;
    if (base.kind === 'returned' && head.kind === 'returned' && Boolean(base.promise) === Boolean(head.promise)) {
      this.values(base.value, head.value, place);
      this.values(argumentsAfter(base.args), argumentsAfter(head.args), place);
      return true;
    }
    if (base.kind !== 'threw' || head.kind !== 'threw' || Boolean(base.promise) !== Boolean(head.promise)) return false;
    // A thrown string is all message.
    const texts = typeof base.error === 'string' && typeof head.error === 'string';
    if (texts && base.error !== head.error) this.notices.push('error-message');
    const { mismatches, nuances } = contrast(base.error, head.error, this.domain.language);
    this.notices.push(...nuances);
    return texts || mismatches.length === 0;
  }
}

/** Plain data of which a part lies past the limits. An object with methods shows in what they answer. */
function isCutShort(value: Snapshot): boolean {
  if (Array.isArray(value)) return value.some(isCutShort);
  if (hasTag(value, 'tuple') || hasTag(value, 'set')) return value.items.some(isCutShort);
  if (!hasTag(value, 'object')) return isCut(value);
  const parts = value.entries.map(([, item]) => item);
  return parts.some(isCutShort) && !parts.some((item) => hasTag(item, 'function'));
}

/** Whether the result is too large to be seen whole, or is wholly made of what cannot be looked into. */
export function isBlind(result: Result): boolean {
  if (result.kind !== 'returned') return false;
  const { value } = result;
  if (isCutShort(value)) return true;
  if (hasTag(value, 'object'))
    return value.entries.length > 0 && value.entries.every(([, item]) => hasTag(item, 'opaque'));
  if (Array.isArray(value)) return value.length > 0 && value.every((item: Snapshot) => hasTag(item, 'opaque'));
  return hasTag(value, 'opaque');
}
