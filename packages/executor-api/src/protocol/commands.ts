/** Reads a subprocess's command so that the ways of starting one program are the same value. */
import { posix } from 'node:path';
import { INPUT_FOLLOWS } from './effect-forms.js';
import type { Snapshot } from './outcome.js';

const SHELL = /(?:^|[\\/])((?:ba|da|z)?sh|cmd)(?:\.exe)?$/i;
const ASSIGNMENT = /^([^=\s-][^=]*)=(.*)$/s;
/** Text that a shell takes as it stands: quoted with nothing to expand, escaped, or free of syntax. */
const PIECE = /'([^']*)'|"((?:[^"$`\\]|\\[^\n])*)"|\\([^\n])|(<root>|<scratch>|[^ \t\n'"\\|&;<>()$`*?])/gy;
const WORD = new RegExp(`[ \\t]*(?:(&&)|(?![~#])((?:${PIECE.source})+))`, 'gy');
const AND = Symbol('&&');

interface Start {
  words: string[];
  folder: string;
  inherits: boolean;
  readonly variables: Map<string, string>;
}

export function commandValue(command: readonly string[]): Snapshot {
  const hasInput = command.at(-2) === INPUT_FOLLOWS;
  const words = command.slice(0, hasInput ? -2 : undefined);
  const start: Start = { words, folder: '<root>', inherits: true, variables: new Map() };
  while (unwrapEnv(start) || unwrapShell(start));
  const variables = [...start.variables].sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    $: 'object',
    entries: [
      ['command', start.words],
      ['folder', start.folder],
      ['inherits', start.inherits],
      ['environment', { $: 'object', entries: variables }],
      ['input', hasInput ? (command.at(-1) ?? '') : ''],
    ],
  };
}

function enter(start: Start, folder: string): void {
  const whole = /^[/<]/.test(folder) ? folder : `${start.folder}/${folder}`;
  start.folder = posix.normalize(whole).replace(/(?<=.)\/$/, '');
}

function takeAssignments(start: Start): void {
  for (let match; (match = ASSIGNMENT.exec(start.words[0] ?? '')); start.words.shift()) {
    start.variables.set(match[1] ?? '', match[2] ?? '');
  }
}

function unwrapEnv(start: Start): boolean {
  const { words } = start;
  if (!/^(\/usr\/bin\/)?env$/.test(words[0] ?? '') || words.length === 1) return false;
  words.shift();
  if (words[0] === '-C') enter(start, words.splice(0, 2)[1] ?? '');
  if (words[0] === '-i') {
    words.shift();
    start.inherits = false;
    start.variables.clear();
  }
  takeAssignments(start);
  return true;
}

/** A line with nothing for a shell to interpret but `cd FOLDER &&` and assignments is the same command as its words. */
function unwrapShell(start: Start): boolean {
  const [program = '', ...rest] = start.words;
  const shell = SHELL.exec(program)?.[1];
  if (!shell || !/^(-c|(\/[ds] )*\/c)$/.test(rest.slice(0, -1).join(' '))) return false;
  const line = (rest.at(-1) ?? '').trim();
  const words = split(line) ?? [];
  const folder = words[0] === 'cd' && words[2] === AND ? words.splice(0, 3)[1] : '.';
  if (words.length === 0 || typeof folder !== 'string' || !words.every((word) => typeof word === 'string')) {
    start.words = [shell, '-c', line];
    return false;
  }
  enter(start, folder);
  start.words = words;
  takeAssignments(start);
  return true;
}

function split(line: string): (string | typeof AND)[] | undefined {
  const matches = [...line.matchAll(WORD)];
  if (matches.reduce((length, [text]) => length + text.length, 0) < line.length) return undefined;
  const unquote = (word: string): string =>
    word.replace(PIECE, (_piece, single?: string, double?: string, escaped?: string, plain?: string) =>
      String(single ?? double?.replace(/\\(["$`\\])/g, '$1') ?? escaped ?? plain),
    );
  return matches.map(([, and, word = '']) => (and ? AND : unquote(word)));
}
