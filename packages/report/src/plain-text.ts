// Controls, line separators, lone surrogates, and the marks that reorder text. Joiners stay: emoji need them.
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\u200B\uFEFF]/gu;
// CI runners obey these anywhere in a line of a log.
const LOG_COMMAND = /#(?=#(vso)?\[)/gi;

/** The same character in a string of JSON, JavaScript or Python, so an escaped call can still be pasted. */
export function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** One line that no terminal or CI runner takes for a command. */
export function plainLine(text: string): string {
  return text
    .replace(UNPRINTABLE, (character) => (character === '\n' ? '\\n' : escapeCharacter(character)))
    .replace(LOG_COMMAND, escapeCharacter)
    .replace(/^(\s*)::/, `$1${escapeCharacter(':')}:`);
}

export function plainLines(text: string): string[] {
  return text.split(/\r?\n/).map(plainLine);
}

/** JSON that is safe to print in a log, and parses to the same value. */
export function plainJson(value: unknown): string {
  return `${plainLines(JSON.stringify(value, undefined, 2)).join('\n')}\n`;
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…` : text;
}
