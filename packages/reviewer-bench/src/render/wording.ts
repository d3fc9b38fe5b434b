import type { Census } from '../metrics/report.js';
import type { Estimate } from '../metrics/statistics.js';
import { LABELS } from '../store/cases.js';

export const UNMEASURED = '–';

export function percent(share: number | null): string {
  return share === null ? UNMEASURED : `${Math.round(share * 100)}%`;
}

export function withInterval(measured: Estimate | null): string {
  if (!measured) return UNMEASURED;
  return `${percent(measured.value)} (${Math.round(measured.low * 100)}–${Math.round(measured.high * 100)})`;
}

export function inPoints(measured: Estimate | null): string {
  const points = (share: number) => `${Math.round(share * 100) > 0 ? '+' : ''}${Math.round(share * 100)}`;
  return measured ? `${points(measured.value)} (${points(measured.low)} to ${points(measured.high)})` : UNMEASURED;
}

export function figure(value: number | null | undefined, decimals = 0): string {
  return value == null ? UNMEASURED : value.toLocaleString('en', { maximumFractionDigits: decimals });
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function describeCensus({ commit, cases, mutants, labels, relabelled, decoys, clean }: Census): string {
  const kinds = LABELS.filter((label) => labels[label] > 0).map((label) => `${labels[label]} ${label}`);
  const detail = [kinds.join(', '), relabelled > 0 && `${relabelled} labelled by you`].filter(Boolean).join('; ');
  const mutated = `${counted(mutants, 'mutant')} in two modes${detail && ` (${detail})`}`;
  return `${counted(cases, 'case')} from commit ${commit.slice(0, 7)}: ${mutated}, ${counted(decoys, 'decoy')} and ${counted(clean, 'clean file')}.`;
}
