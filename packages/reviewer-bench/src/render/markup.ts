/** Markup that is safe to put in a page. Only `html` makes it, so foreign text cannot get in unescaped. */
export interface Markup {
  readonly markup: string;
}

type Part = string | number | Markup | false | undefined | readonly Part[];

export function html(strings: TemplateStringsArray, ...parts: readonly Part[]): Markup {
  // The formatter's indentation would be most of a large table.
  return { markup: strings.map((text, index) => text.replace(/\n\s+/g, '\n') + markupOf(parts[index])).join('') };
}

function markupOf(part: Part): string {
  if (part === false || part === undefined) return '';
  if (typeof part === 'object') return 'markup' in part ? part.markup : part.map(markupOf).join('');
  return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
