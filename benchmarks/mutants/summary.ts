import { countEach, share } from '../shared/results.js';
import type { MutantRow, Peer } from './row.js';

/** One tool on one set of mutants. The shares are percentages. */
export interface Tally {
  readonly mutants: number;
  readonly caught: number;
  readonly ofAll: number | null;
  readonly killable: number;
  readonly killableCaught: number;
  readonly ofKillable: number | null;
}

/** A peer and the product, on the mutants that the peer was given. */
export interface Duel {
  readonly peer: Peer;
  readonly theirs: Tally;
  readonly ours: Tally;
  readonly couldNotTry: number;
}

export interface Summary {
  readonly all: Tally;
  readonly groups: Readonly<Record<string, Tally>>;
  readonly libraries: Readonly<Record<string, Tally>>;
  readonly peers: readonly Duel[];
  /** The known-killable mutants that no function `failed` on, by what the report said. */
  readonly misses: Readonly<Record<string, number>>;
}

/** The product's own catches are no evidence: they would raise its share by construction. */
const isKillable = ({ peers }: MutantRow): boolean => Object.values(peers).some(({ killed }) => killed);

const GROUPS: Readonly<Record<string, (row: MutantRow) => boolean>> = {
  javascript: ({ language }) => language === 'javascript',
  python: ({ language }) => language === 'python',
  typed: ({ typed }) => typed,
  untyped: ({ typed }) => !typed,
  classes: ({ inClass }) => inClass,
  // Random peers find the shallow kills, so this group is the harder one.
  killedByTestsAlone: ({ peers: { tests, ...others } }) =>
    tests?.killed === true && !Object.values(others).some(({ killed }) => killed),
};

export function summarise(rows: readonly MutantRow[]): Summary {
  const libraries = [...new Set(rows.map(({ library }) => library))].sort();
  return {
    all: tally(rows),
    groups: Object.fromEntries(Object.entries(GROUPS).map(([name, has]) => [name, tally(rows.filter(has))])),
    libraries: Object.fromEntries(libraries.map((name) => [name, tally(rows.filter((row) => row.library === name))])),
    peers: (['fast-check', 'hypothesis', 'crosshair'] as const).map((peer) => duel(peer, rows)),
    misses: countEach(rows.filter((row) => isKillable(row) && !row.caught).map(whatWasSaid)),
  };
}

function tally(rows: readonly MutantRow[], catches = (row: MutantRow): boolean => row.caught): Tally {
  const killable = rows.filter(isKillable);
  const [caught, killableCaught] = [rows.filter(catches).length, killable.filter(catches).length];
  return {
    ...{ mutants: rows.length, caught, ofAll: share(caught, rows.length) },
    ...{ killable: killable.length, killableCaught, ofKillable: share(killableCaught, killable.length) },
  };
}

function duel(peer: Peer, rows: readonly MutantRow[]): Duel {
  const given = rows.filter(({ peers }) => peers[peer]);
  return {
    peer,
    theirs: tally(given, ({ peers }) => peers[peer]?.killed === true),
    ours: tally(given),
    couldNotTry: given.filter(({ peers }) => peers[peer]?.fault !== undefined).length,
  };
}

function whatWasSaid({ functions: [first] }: MutantRow): string {
  if (!first) return 'not affected';
  return first.status === 'passed' && first.notices.length > 0 ? 'passed with a notice' : first.status;
}
