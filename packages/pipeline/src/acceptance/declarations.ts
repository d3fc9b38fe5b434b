import { commitTrailers, type AffectedFunction } from '@confidence-scorer/diff-extraction';
import type { Report } from '@confidence-scorer/report';
import type { Job } from '../job.js';
import type { Approval } from '../options.js';
import { compareText } from '../text.js';
import { readAnswers, type Answers } from './answers.js';

export const TRAILER = 'Behavior-Change';

const DIFFERENCE_ID = /^[0-9a-f]{6,16}$/i;

/** All that was said about what is intended. */
export interface Declarations {
  readonly flags: readonly string[];
  readonly approvals: readonly Approval[];
  readonly trailers: readonly string[];
  readonly answers: Answers;
  /** Whether the author's own word counts: trailers, and what `review` accepted. */
  readonly trailersCount: boolean;
}

/** One thing that was declared intended: a difference's id, or a cause. */
export interface Claim {
  readonly name: string;
  readonly through: 'flag' | 'pull-request' | 'trailer' | 'review';
  readonly by?: string;
  /** For an id: the note to give if no difference has it. */
  readonly ifUnmatched?: string;
}

export interface Intent {
  /** A maintainer's first. */
  readonly claims: readonly Claim[];
  readonly acceptsAll: boolean;
  readonly rejected: readonly string[];
  readonly causes: Report['causes'];
  readonly notes: readonly string[];
}

type Affected = Pick<AffectedFunction, 'id' | 'causes'>;

export async function readDeclarations({ options, range, config, host }: Job): Promise<Declarations> {
  const [trailers, answers] = await Promise.all([commitTrailers(range, TRAILER), readAnswers(range, host)]);
  const { accept: flags = [], approvals = [] } = options;
  return { flags, approvals, trailers, answers, trailersCount: config.accept.trailers };
}

/** Reads the declarations against the change's causes. Which differences there are is known only after the run. */
export function intentOf(functions: readonly Affected[], declarations: Declarations): Intent {
  const { flags, approvals, trailers, answers, trailersCount } = declarations;
  const ids = [...new Set(functions.flatMap(({ causes }) => causes))].sort(compareText);
  const claims: Claim[] = [];
  const notes = [...answers.notes];
  const declare = (through: 'flag' | 'trailer', declaration: string): void => {
    const origin = through === 'flag' ? '--accept' : `${TRAILER}:`;
    for (const name of namesIn(declaration, ids)) {
      const matches = ids.filter((id) => names(name, id));
      if (matches.length > 0) claims.push(...matches.map((id) => ({ name: id, through })));
      else if (DIFFERENCE_ID.test(name))
        claims.push({ name: name.toLowerCase(), through, ifUnmatched: gone(`${origin} ${name}`) });
      else notes.push(`${origin} ${name} matches no cause. ${hint(name, functions, ids)}`);
    }
  };
  for (const { id, by } of approvals) {
    claims.push({ name: id, through: 'pull-request', by, ifUnmatched: gone(`${id}, which ${by} accepted,`) });
  }
  for (const flag of flags) if (flag !== 'all') declare('flag', flag);
  if (trailersCount) {
    for (const trailer of trailers) declare('trailer', trailer);
    for (const { id, path } of answers.accepted) claims.push({ name: id, through: 'review', ifUnmatched: gone(path) });
  } else {
    if (trailers.length > 0) notes.push(`${TRAILER} trailers do not count here, as accept.trailers is false.`);
    if (answers.accepted.length > 0)
      notes.push('What "review" accepted does not count here, as accept.trailers is false.');
  }
  const acceptsAll = flags.includes('all');
  const causes = ids.map((id) => ({ id, accepted: acceptsAll || claims.some(({ name }) => name === id) }));
  return { claims, acceptsAll, rejected: answers.rejected.map(({ id }) => id), causes, notes };
}

function gone(what: string): string {
  return `${what} matches no difference. That one is gone, or its edit has changed and it has a new id.`;
}

function namesIn(declaration: string, ids: readonly string[]): string[] {
  // A path may hold a comma or a space, so the whole is tried before its parts.
  if (ids.some((id) => names(clean(declaration), id))) return [clean(declaration)];
  // "3f9a1c 77b0de (free returns)": after difference ids, the rest is a remark.
  const words = declaration
    .trim()
    .split(/[\s,]+/)
    .map(clean);
  const count = words.findIndex((word) => !DIFFERENCE_ID.test(word));
  if (count === -1) return words;
  const [leading, rest] = [words.slice(0, count), declaration.split(',').map(clean)];
  return leading.length === 0 ? rest : [...leading, ...rest.slice(1).filter((name) => isName(name, ids))];
}

function isName(name: string, ids: readonly string[]): boolean {
  return DIFFERENCE_ID.test(name) || ids.some((id) => names(name, id));
}

function clean(declaration: string): string {
  const unquoted = declaration.trim().replace(/^([`'"])(.*)\1$/, '$2');
  return unquoted.replaceAll('\\', '/').replace(/^\.\//, '');
}

function names(name: string, id: string): boolean {
  return id === name || id.startsWith(`${name}::`);
}

function hint(name: string, functions: readonly Affected[], ids: readonly string[]): string {
  if (name === 'all') return 'Only --accept takes "all": name each difference, its cause, or its file.';
  const caller = functions.find(({ id }) => id === name);
  if (caller) return `That function was not edited: name what it uses, ${caller.causes.join(' and ')}.`;
  const similar = ids.find((id) => id.endsWith(`::${name.split('::').at(-1)}`));
  if (similar) return `Did you mean ${similar}?`;
  return "Give a difference's id, an edited function or constant as path::name, or its file.";
}
