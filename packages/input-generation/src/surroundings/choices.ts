/** The states in which each matter of the surroundings is tried. */
import type { Dice } from '../generate/dice.js';
import type { Lexicon } from '../generate/lexicon.js';
import { times } from '../model/lists.js';
import type { Circumstance } from '../recipe.js';
import type { Matter } from './circumstances.js';
import { drawCommandLine, type Usage } from './command-lines.js';
import { Contents } from './contents.js';
import { drawInstant, INSTANTS, ZONES } from './moments.js';
import { valuesOfVariable } from './variables.js';

/** Something of its surroundings that the code was seen to read. */
export interface Topic extends Matter {
  /** Only a new process sees it change: a module reads it as it loads, or keeps what it first read. */
  readonly atStart: boolean;
  /** The source that reads it. */
  readonly code: string;
  /** Of a variable: what the repository's example files give it. */
  readonly examples?: readonly string[];
  /** A variable is set as a rule, or a file is in the repository. */
  readonly isPresent?: boolean;
  /** Of a file: the code lists it. */
  readonly isFolder?: boolean;
}

export type Choice = readonly Circumstance[];

export interface Chooser {
  readonly dice: Dice;
  readonly lexicon: Lexicon;
  readonly usages: readonly Usage[];
}

const CONTENTS = 6;
const COMMAND_LINES = 12;

/** The likeliest to lead further come first. */
export function choicesOf(topic: Topic, chooser: Chooser): Choice[] {
  const { kind, name = '', code, examples = [], isPresent } = topic;
  switch (kind) {
    case 'variable': {
      const values: (string | null)[] = valuesOfVariable(name, code, examples, chooser.lexicon);
      if (isPresent) values.splice(1, 0, null);
      return values.map((value) => [{ kind, name, value }]);
    }
    case 'zone':
      return ZONES.map((value) => [{ kind, value }]);
    case 'instant':
      return INSTANTS.map((value) => [{ kind, value }]);
    case 'argv':
      return times(COMMAND_LINES, () => drawChoice(topic, chooser));
    case 'file': {
      const unreadable: Choice = [{ kind, name, value: '', unreadable: true }];
      // What a committed file holds is part of its revision.
      if (isPresent) return [[{ kind, name, value: null }], unreadable];
      const [first = [], ...others] = times(CONTENTS, () => drawChoice(topic, chooser));
      if (topic.isFolder) return [first, ...others];
      const plain = ['', 'a\n'].map((value): Choice => [{ kind, name, value }]);
      // Code lists a folder only once it has seen that there is one.
      const folder = /[^/]\.\w+$/.test(name) ? [] : [drawChoice({ ...topic, isFolder: true }, chooser)];
      return [first, unreadable, ...plain, ...folder, ...others];
    }
  }
}

export function drawChoice(topic: Topic, chooser: Chooser): Choice {
  const { kind, name = '' } = topic;
  const { dice, lexicon, usages } = chooser;
  if (kind === 'instant') return [{ kind, value: drawInstant(dice) }];
  if (kind === 'argv') return [{ kind, value: drawCommandLine(dice, lexicon, usages) }];
  if (kind !== 'file' || topic.isPresent) return dice.pick(choicesOf(topic, chooser));
  const contents = new Contents(topic.code, dice, lexicon);
  const filled = (file: string): Circumstance => ({ kind, name: file, value: contents.draw(file) });
  if (!topic.isFolder) return [filled(name)];
  const inside = contents.names().filter((_, index) => index === 0 || dice.chance(0.6));
  // It may have been tried as a file before it was seen to be listed.
  return [{ kind, name, value: null }, ...inside.map((file) => filled(`${name}/${file}`))];
}
