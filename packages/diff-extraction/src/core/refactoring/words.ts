/** Reads code as text, where only a run could tell what a variable holds. */

export const plain = (name: string): string => name.replace(/[_#]/g, '').toLowerCase();

export const anyOf = (words: readonly string[]): string => `(?:${words.join('|').replace(/[$.[\]]/g, '\\$&')})`;

/** The names before each `.member` in some code. A call's result or an item gives ''. */
export function receiversIn(code: string, member: string, followedBy = ''): string[] {
  const use = new RegExp(`(?:(?<![\\w$])([\\w$]+)|[)\\]])[?!]?\\s*\\.${anyOf([member])}(?![\\w$])${followedBy}`, 'g');
  return [...code.matchAll(use)].map(([, name = '']) => name);
}

/** The variables that some code declares with one of these types, or makes with it. */
export function variablesOfType(code: string, types: readonly string[]): string[] {
  const declared = new RegExp(
    `([\\w$]+)\\??\\s*(?::\\s*(?:Optional\\[)?"?|=\\s*(?:new )?)${anyOf(types)}(?![\\w$])`,
    'g',
  );
  return [...code.matchAll(declared)].map(([, name = '']) => name);
}

/** `limiter` for `RateLimiter`. */
export function lastWordOf(name: string): string {
  return plain(/[A-Z]?[^A-Z]+$|[A-Z]+$/.exec(name)?.[0] ?? name);
}
