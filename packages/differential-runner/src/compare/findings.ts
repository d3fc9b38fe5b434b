import { type Dialect, type Outcome, type Result, type Snapshot, statusOf } from '@confidence-scorer/executor-api';
import type { Aspect, Difference, Notice, Place } from './difference.js';
import { crashed } from './endings.js';
import { contrast, contrastThrown } from './equality.js';
import type { Unknown } from './unknown.js';

export interface Domain {
  readonly dialect: Dialect;
  /** Some part of the input has no declared type, so a type error of the language's own marks a wrong input. */
  readonly loose: boolean;
  /** Some parameter of the function itself has no declared type, so that a failed lookup marks one too. */
  readonly guessed?: boolean;
}

function argumentsAfter(args: readonly Snapshot[] | undefined): Snapshot | undefined {
  return args && { $: 'object', entries: [['arguments', args]] };
}

/** Gathers what differs between the parts of two outcomes. */
export class Findings {
  readonly differences: Difference[] = [];
  readonly notices: Notice[] = [];
  /** Set if some part is not known to be equal. */
  unknown: 'blind' | 'unresolved' | undefined;

  constructor(private readonly domain: Domain) {}

  get dialect(): Dialect {
    return this.domain.dialect;
  }

  values(base: Snapshot | undefined, head: Snapshot | undefined, place: Place, aspect?: Aspect): void {
    if (base === undefined || head === undefined || base === head) return;
    const { mismatches, nuances, unknown } = contrast(base, head, this.dialect);
    // Under another status, another body and other headers say nothing more.
    const told = statusOf(base) === statusOf(head) ? mismatches : mismatches.slice(0, 1);
    for (const at of told) this.differences.push({ kind: 'value', ...place, whole: [base, head], at, aspect });
    this.notices.push(...nuances);
    if (aspect?.of !== 'module') this.weigh(unknown, place.area);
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

  /** Calls are paired and compared elsewhere. This only notes what was cut off their arguments. */
  lookAtCalls(base: Outcome, head: Outcome): void {
    if (!base.calls || !head.calls) return;
    const argsOf = ({ calls = [] }: Outcome): Snapshot =>
      calls.filter(({ role }) => role === 'effect').map(({ args }) => args);
    this.weigh(contrast(argsOf(base), argsOf(head), this.dialect).unknown);
  }

  /** An argument's promises and iterators are the input's own, and another member's sealed answer is its own affair. */
  private weigh(unknown: ReadonlySet<Unknown>, area?: Place['area']): void {
    if (unknown.size === 0) return;
    const isSealed = unknown.has('sealed') && (area === 'result' || area === 'argument');
    if (unknown.has('unresolved')) this.unknown = 'unresolved';
    else if (unknown.has('cut') || isSealed || (unknown.has('pending') && area === 'result')) this.unknown ??= 'blind';
  }

  private endAlike(base: Result, head: Result, place: Place): boolean {
    if (base.kind === 'exited' && head.kind === 'exited') return base.code === head.code;
    if (base.kind === 'returned' && head.kind === 'returned' && Boolean(base.promise) === Boolean(head.promise)) {
      this.values(base.value, head.value, place);
      this.values(argumentsAfter(base.args), argumentsAfter(head.args), place);
      return true;
    }
    if (base.kind !== 'threw' || head.kind !== 'threw' || Boolean(base.promise) !== Boolean(head.promise)) return false;
    const { mismatches, nuances, unknown } = contrastThrown(base.error, head.error, this.dialect);
    this.weigh(unknown);
    this.notices.push(...nuances);
    if (mismatches.some(({ path }) => path === '')) return false;
    // Part by part, so that a fresh id among an error's data hides nothing and accuses nobody.
    for (const at of mismatches) {
      this.differences.push({ kind: 'value', ...place, whole: [base.error, head.error], at, aspect: { of: 'error' } });
    }
    return true;
  }
}
