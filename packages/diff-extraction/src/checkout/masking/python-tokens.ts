/** `text` is the inside of a string, or the part of an f-string between two fields. */
export interface Token {
  readonly kind: 'text' | 'number' | 'name' | 'comment' | 'other';
  readonly source: string;
}

const CODE =
  /(?<comment>#[^\r\n]*)|(?<prefix>[rbuft]{0,2})(?<quote>'''|"""|'|")|(?<number>0[xob][\da-f_]+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:e[+-]?\d+)?)|(?<name>[\p{ID_Start}_]\p{ID_Continue}*)|\s+|[^]/iuy;

/** Cuts Python source into tokens that join up to it again. Throws where a string does not end. */
export function readTokens(source: string): Token[] {
  const tokens: Token[] = [];
  let at = 0;
  const take = (kind: Token['kind'], length: number): void => {
    tokens.push({ kind, source: source.slice(at, at + length) });
    at += length;
  };

  /** In a field of an f-string, up to the field's format or end. */
  function readCode(inField: boolean): void {
    for (let depth = 0; at < source.length;) {
      CODE.lastIndex = at;
      const match = CODE.exec(source);
      const [text, groups] = [match?.[0] ?? source.slice(at), match?.groups ?? {}];
      if (inField && depth === 0 && (text === '}' || text === ':')) return;
      if (/^[([{]$/.test(text)) depth++;
      if (/^[)\]}]$/.test(text)) depth--;
      take((['comment', 'number', 'name'] as const).find((kind) => groups[kind]) ?? 'other', text.length);
      if (groups['quote']) readText(groups['quote'], /[ft]/i.test(groups['prefix'] ?? ''));
    }
  }

  /** Up to and with `closing`: a quote, or the brace that ends a field's format. */
  function readText(closing: string, hasFields: boolean): void {
    const isFormat = closing === '}';
    const takeText = (end: number): void => take(isFormat ? 'other' : 'text', end - at);
    let end = at;
    while (!source.startsWith(closing, end)) {
      if (end >= source.length) throw new SyntaxError('A string does not end.');
      const pair = source.slice(end, end + 2);
      if (hasFields && source.startsWith('\\N{', end)) end += 3;
      else if (pair === '{{' && !isFormat) end += 2;
      else if (pair[0] === '\\' && pair[1] !== '{') end += 2;
      else if (pair[0] !== '{' || !hasFields) end++;
      else {
        takeText(end);
        take('other', 1);
        readCode(true);
        readText('}', true);
        end = at;
      }
    }
    takeText(end);
    take('other', closing.length);
  }

  readCode(false);
  return tokens;
}
