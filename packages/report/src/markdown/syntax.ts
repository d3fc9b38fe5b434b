import { escapeCharacter, plainLine, plainLines } from '../plain-text.js';

// Letters and digits, with the punctuation of a sentence around them.
const ORDINARY_WORD = /^(?:[("']{0,2}[\p{L}\p{N}]+(?:['-][\p{L}\p{N}]+|[.,]\d+)*%?[)"'.,;:!?…]{0,3}|[·→–])$/u;
const REFERENCE = /gh-\d/i;
// A word, or a phrase that the writer already marked as code.
const TOKEN = /`[^`]+`[.,;:]?(?!\S)|\S+/g;

export function code(text: string): string {
  const line = plainLine(text);
  const ticks = backticksFor(line, 1);
  const padding = /^[` ]|[` ]$|^$/.test(line) ? ' ' : '';
  return `${ticks}${padding}${line}${padding}${ticks}`;
}

export function codeBlock(language: string, text: string): string {
  const fence = backticksFor(text, 3);
  return [`${fence}${language}`, ...plainLines(text), fence].join('\n');
}

/**
 * Words that could be markup become code spans. Backslashes would not do: GitHub finds mentions, references, links and
 * emoji in the rendered text, and only code is exempt.
 */
export function prose(text: string): string {
  const runs: { ordinary: boolean; words: string[] }[] = [];
  for (const word of text.replace(/\s+/g, ' ').match(TOKEN) ?? []) {
    const startsList = runs.length === 0 && /^\d+[.)]$/.test(word);
    const ordinary = word.length < 100 && ORDINARY_WORD.test(word) && !REFERENCE.test(word) && !startsList;
    const last = runs.at(-1);
    if (last?.ordinary === ordinary) last.words.push(word);
    else runs.push({ ordinary, words: [word] });
  }
  return runs.map(({ ordinary, words }) => (ordinary ? words.join(' ') : quoted(words.join(' ')))).join(' ');
}

function quoted(words: string): string {
  const [, marked, stop] = /^`([^`]+)`([.,;:]?)$/.exec(words) ?? [];
  if (marked) return `${code(marked)}${stop}`;
  const hasStop = words.length > 1 && /[.,;]$/.test(words);
  return hasStop ? `${code(words.slice(0, -1))}${words.slice(-1)}` : code(words);
}

/** A bar ends a table's cell even inside a code span. */
export function cell(text: string): string {
  return prose(text.replaceAll('|', escapeCharacter('|')));
}

/** `summary` is HTML, so it takes no text from the report. */
export function folded(summary: string, blocks: readonly string[]): string[] {
  return blocks.length > 0 ? [`<details><summary>${summary}</summary>`, ...blocks, '</details>'] : [];
}

export function list(items: readonly string[]): string[] {
  return items.length > 0 ? [items.map((item) => `- ${item}`).join('\n')] : [];
}

function backticksFor(text: string, least: number): string {
  const runs = text.match(/`+/g) ?? [];
  return '`'.repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), least));
}
