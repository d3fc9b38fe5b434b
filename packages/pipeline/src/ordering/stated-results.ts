/** Whether the base's own tests or docs state a result that has changed. */
import { readFileAt, type Range } from '@confidence-scorer/diff-extraction';
import type { Counterexample } from '@confidence-scorer/differential-runner';
import { sourceOf } from './mentions.js';
import { literalsIn } from './terms.js';

/** A call and what it gives are seldom further apart. */
const LINES_OF_A_STATEMENT = 3;

export interface Statement {
  readonly source: 'tests' | 'docs';
  /** The change left it as it was. */
  readonly stands: boolean;
}

export class StatedResults {
  private readonly texts = new Map<string, Promise<string>>();

  constructor(private readonly range: Range) {}

  /** One that stands comes before one that was rewritten. */
  async find(
    calls: readonly Pick<Counterexample, 'call' | 'before'>[],
    files: readonly string[],
  ): Promise<Statement | undefined> {
    const found: Statement[] = [];
    for (const file of files) {
      const source = sourceOf(file);
      if (!source) continue;
      const base = await this.read('base', file);
      for (const { call, before } of calls) {
        if (states(base, call, before))
          found.push({ source, stands: states(await this.read('head', file), call, before) });
      }
    }
    return found.find(({ stands }) => stands) ?? found[0];
  }

  private read(revision: 'base' | 'head', file: string): Promise<string> {
    const key = `${revision} ${file}`;
    const text =
      this.texts.get(key) ?? readFileAt(this.range, revision, file).then((content) => content?.toString() ?? '');
    this.texts.set(key, text);
    return text;
  }
}

/** Whether some line has the call's name and literals, and it or the next few have the result. */
export function states(text: string, call: string, result: string): boolean {
  const given = literalsIn(call);
  const name = /[\w$]+(?=\([^\n]*$)/.exec(call)?.[0];
  const error = /^(?:throws|raises|rejects) (\w+)/.exec(result)?.[1];
  const expected = error ? [] : literalsIn(result);
  const word = error ?? (expected.length === 0 ? /^\w+$/.exec(result)?.[0] : undefined);
  if (!name || given.length === 0 || (expected.length === 0 && !word)) return false;
  const lines = text.split('\n');
  return lines.some((line, index) => {
    if (!line.includes(name) || !includesAll(literalsIn(line), given)) return false;
    const next = lines.slice(index + 1, index + LINES_OF_A_STATEMENT);
    const end = next.findIndex((other) => other.includes(`${name}(`));
    // An expected error is named before the call, as in `with raises(ValueError):`.
    const near = [error ? lines[index - 1] : '', line, ...(end === -1 ? next : next.slice(0, end))].join('\n');
    return word ? near.split(/\W+/).includes(word) : includesAll(literalsIn(near), [...given, ...expected]);
  });
}

/** Each as often as it is wanted. */
function includesAll(found: readonly string[], wanted: readonly string[]): boolean {
  const count = (list: readonly string[], literal: string): number => list.filter((other) => other === literal).length;
  return wanted.every((literal) => count(found, literal) >= count(wanted, literal));
}
