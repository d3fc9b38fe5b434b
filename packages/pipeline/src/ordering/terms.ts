/** Words that code and prose have in common, in a form in which they can be compared. */

/** They say nothing of what an edit is about. */
const COMMON = new Set(
  `the and for not with from that this are was has its when then than into only also now can any all new old get set add fix
  use self none null undefined true false return value result item data index length len str int text error type
  an as at be by do id if in is it no of on or so to up we`.split(/\s+/),
);

/** `BOOKING_FEE` and "booking fees" have the same terms. */
export function termsIn(text: string): Set<string> {
  const words = text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+(?:\.\d+)?/g) ?? [];
  const telling = words.map((word) => word.toLowerCase()).filter((word) => word.length > 1 && !COMMON.has(word));
  return new Set(telling.map((word) => (/^\d/.test(word) ? word : stemOf(word))));
}

function stemOf(word: string): string {
  const stem = word.replace(/(?<=...)(?:ies|ied)$/, 'y').replace(/(?<=...)(?:ations?|ings?|als?|ed|es|e|(?<!s)s)$/, '');
  return stem.replace(/(.)\1$/, '$1');
}

/** The texts and numbers that a piece of code spells out. */
export function literalsIn(code: string): string[] {
  const found = code.matchAll(/(["'`])((?:\\.|(?!\1).)*)\1|(?<![\w.])-?\d+(?:\.\d+)?/g);
  return [...found].map(([whole, quote, inside]) => (quote ? (inside ?? '') : whole)).filter(Boolean);
}
