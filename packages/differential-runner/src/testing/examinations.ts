import type { Outcome } from '@confidence-scorer/executor-api';
import type { Examination } from '../check/examination.js';
import type { Finding } from '../confirm/finding.js';
import type { Target } from '../contract.js';
import { judge } from '../doubts/judge.js';
import type { Goal } from '../search/goals.js';
import type { Comparable } from '../sessions/comparable.js';
import { DECLARED, returns, trialOf } from './outcomes.js';

/** A public, edited function that is named as its id. */
export function targetOf(id: string, rest: Partial<Omit<Target, 'base' | 'head'>> = {}): Comparable {
  const version = { file: 'a.ts', name: id, kind: 'function', line: 1, endLine: 9, changes: [] } as const;
  return {
    id,
    language: 'javascript',
    public: true,
    edited: true,
    causes: [id],
    base: version,
    head: version,
    ...rest,
  };
}

/** A changed line of the head. Its site and its key are its number. */
export function goalAt(line: number): Goal {
  return { key: String(line), side: 'head', line, site: line, need: 'required', changed: true };
}

export function findingOf(
  rest: Partial<Finding> = {},
  base: Outcome = returns(1),
  head: Outcome = returns(2),
): Finding {
  const trial = trialOf(base, head);
  return { trial, difference: judge(trial, DECLARED).differences[0]!, sites: new Set([2]), involved: [], ...rest };
}

/** By default its one changed line, line 2, ran, and the versions agreed on every input. */
export function examinationOf(target: Comparable, rest: Partial<Examination> = {}): Examination {
  return {
    target,
    findings: [],
    doubted: new Map(),
    unrelatedReads: undefined,
    typing: DECLARED,
    fits: true,
    inputs: 10,
    starved: false,
    evidence: { agreed: 10, returned: 10, thrown: undefined, doubts: new Map(), notices: new Map() },
    goals: new Map([[target.id, [goalAt(2)]]]),
    agreedOn: new Set(['2']),
    reached: new Set(['2']),
    newOptions: [],
    approaches: [],
    onlyThrows: false,
    backstop: false,
    notes: [],
    ...rest,
  };
}
