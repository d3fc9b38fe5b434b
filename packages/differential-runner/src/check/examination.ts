import type { Input } from '@confidence-scorer/input-generation';
import { sentence } from '../compare/render.js';
import type { Reshaping } from '../compare/result-shapes.js';
import type { Finding } from '../confirm/finding.js';
import type { Investigator } from '../confirm/investigator.js';
import type { Strength } from '../contract.js';
import { tell } from '../doubts/consult.js';
import type { DoubtName } from '../doubts/table.js';
import type { Unwired } from '../doubts/unwired.js';
import type { Typing } from '../doubts/typing.js';
import type { Approach } from '../search/corpus.js';
import type { Evidence } from '../search/evidence.js';
import type { Goal } from '../search/goals.js';
import { allCallersWereEdited, type Comparable } from '../sessions/comparable.js';
import type { NewOption } from './new-options.js';

/** All that running one function showed, before it is weighed against what its callers showed. */
export interface Examination extends Pick<Investigator, 'unrelatedReads'> {
  readonly target: Comparable;
  readonly findings: readonly Finding[];
  /** For each doubt that kept a difference from being a finding, the first such difference. */
  readonly doubted: ReadonlyMap<DoubtName, Finding>;
  readonly typing: Typing;
  readonly fits: boolean;
  /** These three are worked out only where the versions differ. */
  readonly reshaping?: Reshaping;
  readonly takesOtherShapes?: boolean;
  /** The sites that use a newly required value which no caller spells out. */
  readonly unwired?: readonly Unwired[];
  readonly inputs: number;
  /** Its inputs were so dear that only a few ran. */
  readonly starved: boolean;
  /** Why the head's outermost module did not start, where a refused connection is all that stopped it. */
  readonly unstarted?: string;
  readonly evidence: Pick<Evidence, 'agreed' | 'returned' | 'thrown' | 'doubts' | 'notices'>;
  /** Its own goals and its helpers', by id. */
  readonly goals: ReadonlyMap<string, readonly Goal[]>;
  /** The keys of those goals that ran on an input on which the versions agreed, and on any valid input. */
  readonly agreedOn: ReadonlySet<string>;
  readonly reached: ReadonlySet<string>;
  /** An input on which only one version could be run to the end. */
  readonly lopsided?: Input;
  /** A changed query that met no row. */
  readonly unmetQuery?: string;
  readonly newOptions: readonly NewOption[];
  readonly approaches: readonly Approach[];
  /** Its last statement is a `throw` or `raise`, and every statement ran. */
  readonly onlyThrows: boolean;
  readonly strength?: Strength;
  readonly backstop: boolean;
  readonly notes: readonly string[];
  readonly advised?: readonly ('reproduced' | 'not-reproduced')[];
}

/** Why a function was not run. */
export interface Refusal {
  readonly status: 'skipped' | 'error';
  readonly reason: string;
  readonly notices?: readonly string[];
  readonly brokenOnHead?: boolean;
  readonly backstop?: boolean;
  /** It loads, so its callers may still run it. */
  readonly viaCallers?: boolean;
}

export function unbuildable(why: string, notes: readonly string[]): Refusal {
  return { status: 'skipped', reason: tell('unbuilt', sentence(why)), notices: notes, viaCallers: true };
}

export type Checked = Examination | Refusal;

export function wasRun(checked: Checked | undefined): checked is Examination {
  return checked !== undefined && 'evidence' in checked;
}

/** Old calls no longer fit it, and all who made them were edited with it. */
export function isJudgedThroughCallers({ fits, target }: Pick<Examination, 'fits' | 'target'>): boolean {
  return !fits && !target.entryPoint && allCallersWereEdited(target);
}
