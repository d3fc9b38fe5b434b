import type { AffectedFunction } from '@confidence-scorer/diff-extraction';
import type { FunctionReport, Report } from '@confidence-scorer/report';
import { compareText } from './text.js';

export const TRAILER = 'Behavior-Change';

export interface Declarations {
  readonly flags: readonly string[];
  readonly trailers: readonly string[];
  readonly trailersCount: boolean;
}

type Affected = Pick<AffectedFunction, 'id' | 'causes'>;

/** Every cause of the change, and whether it was declared intended. */
export function acceptCauses(
  functions: readonly Affected[],
  { flags, trailers, trailersCount }: Declarations,
): { causes: Report['causes']; notes: string[] } {
  const ids = [...new Set(functions.flatMap(({ causes }) => causes))].sort(compareText);
  const accepted = new Set(flags.includes('all') ? ids : []);
  const notes: string[] = [];
  const declare = (origin: string, declaration: string): void => {
    // A path may hold a comma, so the whole is tried before its parts.
    const isWhole = ids.some((id) => names(clean(declaration), id));
    for (const name of (isWhole ? [declaration] : declaration.split(',')).map(clean)) {
      const matches = ids.filter((id) => names(name, id));
      for (const id of matches) accepted.add(id);
      if (matches.length === 0) notes.push(`${origin} ${name} matches no cause. ${hint(name, functions, ids)}`);
    }
  };
  for (const flag of flags) if (flag !== 'all') declare('--accept', flag);
  if (trailersCount) for (const trailer of trailers) declare(`${TRAILER}:`, trailer);
  else if (trailers.length > 0) notes.push(`${TRAILER} trailers do not count here, as accept.trailers is false.`);
  return { causes: ids.map((id) => ({ id, accepted: accepted.has(id) })), notes };
}

function clean(declaration: string): string {
  const unquoted = declaration.trim().replace(/^([`'"])(.*)\1$/, '$2');
  return unquoted.replaceAll('\\', '/').replace(/^\.\//, '');
}

function names(name: string, id: string): boolean {
  return id === name || id.startsWith(`${name}::`);
}

function hint(name: string, functions: readonly Affected[], ids: readonly string[]): string {
  if (name === 'all') return 'Only --accept takes "all": name each cause, or its file.';
  const caller = functions.find(({ id }) => id === name);
  if (caller) return `That function was not edited: name what it uses, ${caller.causes.join(' and ')}.`;
  const similar = ids.find((id) => id.endsWith(`::${name.split('::').at(-1)}`));
  return similar ? `Did you mean ${similar}?` : 'Name an edited function or constant as path::name, or its file.';
}

/** A failure is accepted when something behind it was declared intended, and all else behind it has passed. */
export function applyAcceptance(functions: readonly FunctionReport[], causes: Report['causes']): FunctionReport[] {
  const accepted = new Set(causes.filter((cause) => cause.accepted).map(({ id }) => id));
  const passed = new Set(functions.filter(({ status }) => status === 'passed').map(({ id }) => id));
  return functions.map((entry) => {
    const isIntended =
      entry.status === 'failed' &&
      entry.causes.some((id) => accepted.has(id)) &&
      entry.causes.every((id) => accepted.has(id) || passed.has(id));
    return isIntended ? { ...entry, status: 'accepted' } : entry;
  });
}
