/** What a change holds that got no verdict. */
import type { FunctionReport, Report } from './schema.js';

export function hasVerdict({ status }: FunctionReport): boolean {
  return status === 'passed' || status === 'failed' || status === 'accepted';
}

export function editedWithoutVerdict({ functions }: Pick<Report, 'functions'>): FunctionReport[] {
  return functions.filter((entry) => entry.edited && !hasVerdict(entry));
}

/** Each reason, with the places that it holds for. Those in source come first. */
export function uncheckedByReason({ files = [] }: Report): [reason: string, places: string[]][] {
  const places = new Map<string, string[]>();
  for (const { path, unchecked } of files.toSorted((one, other) => Number(other.source) - Number(one.source))) {
    for (const { reason, what, line } of unchecked) {
      const place = `${path}${line ? `:${line}` : ''}${what ? ` (${what})` : ''}`;
      if (!places.get(reason)?.push(place)) places.set(reason, [place]);
    }
  }
  return [...places];
}
