import {
  hasVerdict,
  type Backtest,
  type BacktestCommit,
  type FunctionReport,
  type Reach,
  type ReasonCount,
} from '@confidence-scorer/report';
import { compareText } from '../text.js';

export function summarise(
  commits: readonly BacktestCommit[],
): Pick<Backtest, 'blocked' | 'affected' | 'edited' | 'reasons'> {
  const comparable = commits.flatMap(({ commit, report }) =>
    (report?.functions ?? []).filter(({ presence }) => presence === 'both').map((entry) => ({ ...entry, commit })),
  );
  return {
    blocked: commits.filter(({ report }) => report?.gate === 'failed').length,
    affected: reachOf(comparable),
    edited: reachOf(comparable.filter(({ edited }) => edited)),
    reasons: countReasons(comparable.filter((entry) => !hasVerdict(entry))),
  };
}

function reachOf(functions: readonly FunctionReport[]): Reach {
  return { functions: functions.length, withVerdict: functions.filter(hasVerdict).length };
}

function countReasons(functions: readonly (FunctionReport & { commit: string })[]): ReasonCount[] {
  const counts = new Map<string, ReasonCount>();
  for (const { commit, id, status, edited, reason = '' } of functions) {
    const kind = kindOf(reason);
    const known = counts.get(`${status} ${kind}`);
    counts.set(`${status} ${kind}`, {
      status,
      reason: kind,
      functions: (known?.functions ?? 0) + 1,
      edited: (known?.edited ?? 0) + Number(edited),
      example: known?.example ?? { commit, id, reason },
    });
  }
  return [...counts.values()].sort(
    (one, other) => other.functions - one.functions || compareText(one.reason, other.reason),
  );
}

/** A reason starts with its kind; names, numbers and remedies follow. */
function kindOf(reason: string): string {
  const [start = ''] = reason.split(/[:;.]\s| \(/);
  return start.replace(/"[^"]*"|`[^`]*`|\S*[/.]\S+|\d+(, \d+)*/g, '…');
}
