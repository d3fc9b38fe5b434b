import { Command, InvalidArgumentError } from 'commander';
import { folderOf, LIBRARIES, type Library } from '../corpus/libraries.js';

export interface Options {
  readonly size?: number;
  readonly libraries: readonly Library[];
  readonly matches: (id: string) => boolean;
  readonly seed: number;
  readonly workers: number;
  readonly callTimeout?: number;
  readonly fresh: boolean;
  /** Nothing narrows the run. */
  readonly complete: boolean;
}

type Flags = Omit<Options, 'libraries' | 'matches' | 'complete'> & Record<'library' | 'match', readonly string[]>;

export function readOptions(name: string, sizeMeans: string): Options {
  const command: Command = new Command(`npm run benchmark:${name} --`)
    .option('--size <n>', sizeMeans, wholeNumber)
    .option('--library <text...>', 'only libraries whose name holds one of these, as "pypi" or "npm-semver"', [''])
    .option('--match <text...>', 'only rows whose id holds one of these', [''])
    .option('--seed <n>', 'of the sample, the check and the peers', wholeNumber, 1)
    .option('--workers <n>', 'functions at once, for each language', wholeNumber, 1)
    .option('--call-timeout <seconds>', 'raises the wall-clock backstop, for a busy machine', wholeNumber)
    .option('--fresh', 'discards the saved rows', false);
  const { library: wanted, match, ...flags } = command.parse().opts<Flags>();
  const libraries = LIBRARIES.filter((library) => wanted.some((text) => folderOf(library).includes(text)));
  if (libraries.length === 0) command.error(`No library matches. They are: ${LIBRARIES.map(folderOf).join(', ')}.`);
  const complete = flags.size === undefined && match.includes('') && libraries.length === LIBRARIES.length;
  return { ...flags, libraries, complete, matches: (id) => match.some((text) => id.includes(text)) };
}

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}
