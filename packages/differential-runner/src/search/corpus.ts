import { isTagged, type Result, type Snapshot } from '@confidence-scorer/executor-api';
import type { Input } from '@confidence-scorer/input-generation';
import type { Trial } from '../sessions/session-pair.js';
import { Coverage, sitesRun } from './coverage.js';

/** How often a mutation starts from an input that ran changed code, and from one that was not valid. */
const NEAR_ODDS = 0.55;
const INVALID_ODDS = 0.1;
/** Kinds of answer are unbounded where error classes or lengths are, so only the first ones count as new. */
const MAX_ANSWER_KINDS = 48;

/** A valid input that ran changed code. */
export interface Approach {
  readonly input: Input;
  /** The changed sites that it ran. */
  readonly sites: readonly number[];
  readonly returned: boolean;
}

/** The inputs that reached something new. */
export class Corpus {
  readonly valid: Input[] = [];
  /** The valid ones that ran changed code. */
  readonly near: Input[] = [];
  readonly approaches: Approach[] = [];
  private readonly invalid: Input[] = [];
  private readonly unsteered = { near: [] as Input[], other: [] as Input[] };
  private readonly ofValid = new Coverage();
  private readonly ofInvalid = new Coverage();
  private readonly answerKinds = new Set<string | number>();

  constructor(
    private readonly changedSites: readonly number[],
    private readonly random: () => number,
  ) {}

  /** The signed sites that valid inputs ran. */
  get sites(): ReadonlySet<number> {
    return this.ofValid.sites;
  }

  /** True if the input was kept. An invalid one that gets further than the others may be one edit from valid. */
  offer(trial: Trial, valid: boolean): boolean {
    const { input } = trial;
    if (!valid) {
      if (!this.ofInvalid.add(trial)) return false;
      this.invalid.push(input);
      if (this.valid.length === 0) this.unsteered.other.push(input);
      return true;
    }
    const [newCode, newAnswer] = [this.ofValid.add(trial), this.isNewAnswer(trial.base.result)];
    if (!newCode && !newAnswer) return false;
    const sites = sitesRun(trial);
    const changed = this.changedSites.filter((site) => sites.has(site));
    const near = changed.length > 0;
    this.valid.push(input);
    if (near) {
      this.near.push(input);
      this.approaches.push({ input, sites: changed, returned: trial.base.result.kind === 'returned' });
    }
    this.unsteered[near ? 'near' : 'other'].push(input);
    return true;
  }

  /** For an input that is worth varying, though it reached no new code. */
  favour(input: Input): void {
    this.near.push(input);
    this.unsteered.near.push(input);
  }

  /** Later entries are likelier, since they got further. */
  pick(): Input | undefined {
    const roll = this.random();
    const preferred = roll < NEAR_ODDS ? this.near : roll < 1 - INVALID_ODDS ? this.valid : this.invalid;
    const pool = [preferred, this.valid, this.invalid].find(({ length }) => length > 0) ?? [];
    return pool[Math.floor(pool.length * Math.sqrt(this.random()))];
  }

  /** Each entry once: by turns the newest, which is deepest, and the oldest, which is simplest. */
  nextToSteer(): Input | undefined {
    const { near, other } = this.unsteered;
    const queue = near.length > 0 && (other.length === 0 || this.random() < NEAR_ODDS) ? near : other;
    return this.random() < 0.5 ? queue.pop() : queue.shift();
  }

  get awaitsSteering(): boolean {
    return this.unsteered.near.length + this.unsteered.other.length > 0;
  }

  /** Code without branches, such as one regular expression, shows progress only in what it answers. */
  private isNewAnswer(result: Result): boolean {
    const kind = result.kind === 'returned' ? kindOf(result.value) : result.kind;
    if (this.answerKinds.size >= MAX_ANSWER_KINDS || this.answerKinds.has(kind)) return false;
    this.answerKinds.add(kind);
    return true;
  }
}

function kindOf(value: Snapshot): string | number {
  if (typeof value === 'number') return Math.sign(value);
  if (typeof value === 'string') return value === '' ? 'empty' : 'text';
  if (value === null || typeof value === 'boolean') return String(value);
  if (!isTagged(value)) return `list ${Math.min(value.length, 3)}`;
  return value.$ === 'object' ? `object ${Math.min(value.entries.length, 3)}` : value.$;
}
