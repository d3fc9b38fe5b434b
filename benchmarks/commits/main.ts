import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import { wholeNumber } from '../shared/options.js';
import { writeResults } from '../shared/results.js';
import { openRows } from '../shared/rows.js';
import { type Entry, type Half, HALVES, idOf, readList } from './list.js';
import { REPORTS, score } from './score.js';
import { type CommitRow, type Scored, summarise } from './summary.js';

interface Flags {
  readonly clones: string;
  readonly half?: Half;
  readonly match: readonly string[];
  readonly stopAfter?: number;
  readonly fresh: boolean;
}

const command: Command = new Command('npm run benchmark:commits --')
  .requiredOption('--clones <folder>', 'holds a clone of each repository as OWNER+NAME, with its dependencies')
  .addOption(new Option('--half <name>', 'only this half of the list').choices(HALVES))
  .option('--match <text...>', 'only commits whose repository or hash holds one of these', [''])
  .option('--stop-after <seconds>', 'starts no commit after that long; run it again to go on', wholeNumber)
  .option('--fresh', 'discards the saved rows', false);
const { clones, half, match, stopAfter = Infinity, fresh } = command.parse().opts<Flags>();

const cloneOf = ({ repo }: Entry): string => resolve(clones, repo.replace('/', '+'));
// In the order of their hashes, so that a run that was stopped has scored a fair sample.
const entries = readList()
  .filter((entry) => (half ?? entry.half) === entry.half && match.some((text) => idOf(entry).includes(text)))
  .sort((one, other) => (one.commit < other.commit ? -1 : 1));
if (entries.length === 0) command.error('No commit of the list matches.');
const missing = new Set(entries.map(cloneOf).filter((clone) => !existsSync(clone)));
if (missing.size > 0) command.error(`These clones are missing:\n${[...missing].join('\n')}`);

const rows = await openRows<CommitRow>('commits', { seed: 1, fresh });
const scored: Scored[] = [];
for (const entry of entries) {
  let row = rows.get(idOf(entry));
  if (!row && process.uptime() < stopAfter) {
    row = rows.add(await score(entry, cloneOf(entry)));
    console.error(`${row.id}: ${row.fault ?? `${row.blocked ? 'BLOCKED' : 'let through'}; ${row.edited.join(' ')}`}`);
  }
  if (row) scored.push({ ...entry, ...row });
}

const figures = { listed: entries.length, ...summarise(scored) };
const isWhole = scored.length === entries.length;
// Only the second half is held out, so only its figures are published.
const complete = isWhole && half === 'second' && match.includes('');
const file = await writeResults({ name: 'commits', complete, python: 'python3', versions: {}, figures });
console.table({ ...figures.halves, ...figures.projects });
console.log(figures.statuses, '\nFalse alarms or unread:', figures.falseAlarms, '\nFaults:', figures.faults);
console.log(`Figures: ${file}\nReports: ${REPORTS}`);
if (!isWhole) console.log(`Scored ${scored.length} of ${entries.length}. Run it again to go on.`);
