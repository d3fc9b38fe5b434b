/** As much of SQL's grammar as it takes to split a script and to see what a statement is about. */

export interface Token {
  /** A `name` was quoted, and a `word` was not. */
  readonly kind: 'word' | 'name' | 'text' | 'number' | 'parameter' | 'sign';
  /** Without quotes. A word is in lower case. */
  readonly value: string;
  readonly start: number;
  readonly end: number;
}

const TOKEN = new RegExp(
  [
    /(?<skipped>\s+|--[^\n]*|\/\*[^]*?\*\/|^\\[a-z][^\n]*)/,
    /[eE]'(?<escaped>(?:[^'\\]|\\[^]|'')*)'/,
    /'(?<text>(?:[^']|'')*)'/,
    /(?<tag>\$(?:[A-Za-z_]\w*)?\$)(?<body>[^]*?)\k<tag>/,
    /["`](?<name>(?:[^"`]|"")*)["`]/,
    /(?<parameter>\$\d+|\?\d*|%s|%\(\w+\)s|(?<!:)[:@$][A-Za-z_]\w*)/,
    /(?<number>\d+(?:\.\d+)?)/,
    /(?<word>[\p{L}_][\p{L}\d_$]*)/u,
    /(?<sign>::|<>|!=|<=|>=|[^])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gmu',
);

export function tokensOf(sql: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: whole, index: start, groups = {} } of sql.matchAll(TOKEN)) {
    const { skipped, escaped, text = escaped, body, name, parameter, number, word } = groups;
    if (skipped !== undefined) continue;
    const add = (kind: Token['kind'], value: string) => tokens.push({ kind, value, start, end: start + whole.length });
    if (text !== undefined || body !== undefined) add('text', body ?? text?.replaceAll("''", "'") ?? '');
    else if (name !== undefined) add('name', name.replaceAll('""', '"'));
    else if (word !== undefined) add('word', word.toLowerCase());
    else add(parameter ? 'parameter' : number ? 'number' : 'sign', whole);
  }
  return tokens;
}

/** The statements of a script, without the comments between them. */
export function splitStatements(script: string): string[] {
  const statements: string[] = [];
  let own: Token[] = [];
  let depth = 0;
  const finish = (): void => {
    if (own.length > 0) statements.push(script.slice(own[0]?.start, own.at(-1)?.end));
    own = [];
  };
  for (const token of tokensOf(script)) {
    const word = token.kind === 'word' || token.kind === 'sign' ? token.value : '';
    // The body of a trigger or a function has semicolons of its own.
    const opensBody = word === 'begin' && own.slice(1, 4).some(({ value }) => /^(?:trigger|function)$/.test(value));
    if (opensBody || (word === 'case' && depth > 0) || word === '(') depth++;
    else if ((word === 'end' || word === ')') && depth > 0) depth--;
    if (word === ';' && depth === 0) finish();
    else own.push(token);
    if (word === 'case' && depth === 0) depth++;
  }
  finish();
  return statements;
}

/** A comparison of a column with literals or parameters. */
export interface Condition {
  /** The table or alias before the column's name, if any. */
  readonly owner?: string;
  readonly column: string;
  /** `=` also stands for `IN` and `IS`, and `<>` for their opposites. */
  readonly op: '=' | '<>' | '<' | '<=' | '>' | '>=' | 'like';
  /** A number is a parameter's position, from 0. */
  readonly operands: readonly (string | number | null)[];
}

export interface StatementFacts {
  /** Its first word, or that of the write inside a `WITH`. */
  readonly verb: string;
  /** Every identifier, in lower case and in order. */
  readonly names: ReadonlySet<string>;
  /** By alias, in lower case. */
  readonly aliases: ReadonlyMap<string, string>;
  readonly conditions: readonly Condition[];
  readonly limit?: string | number;
  /** It groups or joins up rows and does not order them, so that their order follows nothing in the table. */
  readonly scrambles: boolean;
}

const WRITES = new Set(['insert', 'update', 'delete', 'merge']);
const OPS: Readonly<Record<string, Condition['op']>> = {
  ...{ '=': '=', in: '=', is: '=', '<>': '<>', '!=': '<>', like: 'like', ilike: 'like' },
  ...{ '<': '<', '<=': '<=', '>': '>', '>=': '>=' },
};
/** What may stand between an operator and its operands. */
const WRAPPING = new Set(['(', '[', ',', 'any', 'array', 'cast', 'lower', 'upper', '-']);
const MAX_KNOWN = 2000;
const known = new Map<string, StatementFacts>();

export function factsOf(sql: string): StatementFacts {
  if (known.size > MAX_KNOWN) known.clear();
  const facts = known.get(sql) ?? readFacts(withoutCasts(tokensOf(sql)));
  known.set(sql, facts);
  return facts;
}

const isIdentifier = (token: Token | undefined): token is Token => token?.kind === 'word' || token?.kind === 'name';
const plain = (token: Token | undefined): string =>
  token?.kind === 'word' || token?.kind === 'sign' ? token.value : '';

function withoutCasts(tokens: readonly Token[]): Token[] {
  let inCast = false;
  return tokens.filter((token, index) => {
    const before = plain(tokens[index - 1]);
    const goesOn = /^(?:::|\.)$/.test(before) || /^(?:\.|varying|precision|with|without|time|zone)$/.test(plain(token));
    const isBracket = plain(token) + plain(tokens[index + 1]) === '[]' || before + plain(token) === '[]';
    inCast = plain(token) === '::' || (inCast && (goesOn || isBracket));
    return !inCast;
  });
}

function readFacts(tokens: readonly Token[]): StatementFacts {
  const words = tokens.map(plain);
  const first = words.find((word) => word !== '(') ?? '';
  const write = words.find((word, index) => WRITES.has(word) && /^[()]$/.test(words[index - 1] ?? ''));
  const operands = operandsOf(tokens);
  const aliases = new Map<string, string>();
  const conditions: Condition[] = [];
  let isAssigning = false;
  tokens.forEach((token, index) => {
    const word = words[index] ?? '';
    if (/^(?:set|where|from|returning)$/.test(word)) isAssigning = word === 'set';
    const alias = tokens[index + (words[index + 1] === 'as' ? 2 : 1)];
    if (isIdentifier(token) && isIdentifier(alias) && /^(?:from|join|update|\.|,)$/.test(words[index - 1] ?? ''))
      aliases.set(alias.value.toLowerCase(), aliases.get(alias.value.toLowerCase()) ?? token.value.toLowerCase());
    const condition = !isAssigning && Object.hasOwn(OPS, word) ? conditionAt(tokens, operands, index) : undefined;
    if (condition) conditions.push(condition);
  });
  return {
    verb: first === 'with' ? (write ?? 'select') : first,
    names: new Set(tokens.filter(isIdentifier).map(({ value }) => value.toLowerCase())),
    aliases,
    conditions,
    limit: (words.includes('limit') ? operands[words.lastIndexOf('limit') + 1] : undefined) ?? undefined,
    scrambles: words.some((word) => /^(?:group|distinct|union|join)$/.test(word)) && !words.includes('order'),
  };
}

/** For each token, what it stands for as an operand. */
function operandsOf(tokens: readonly Token[]): (string | number | null | undefined)[] {
  let position = 0;
  return tokens.map(({ kind, value }, index) => {
    if (kind === 'parameter') return /^.\d+$/.test(value) ? Number(value.slice(1)) - 1 : position++;
    if (kind === 'number') return plain(tokens[index - 1]) === '-' ? `-${value}` : value;
    if (kind === 'text' || (kind === 'word' && /^(?:true|false)$/.test(value))) return value;
    return kind === 'word' && value === 'null' ? null : undefined;
  });
}

function conditionAt(
  tokens: readonly Token[],
  all: readonly (string | number | null | undefined)[],
  index: number,
): Condition | undefined {
  const word = plain(tokens[index]);
  const isNegated = [index - 1, index + 1].some((at) => plain(tokens[at]) === 'not');
  let left = index - 1;
  while (/^(?:\)|not)$/.test(plain(tokens[left]))) left--;
  const column = tokens[left];
  const operands: (string | number | null)[] = [];
  let isList = word === 'in';
  for (let at = index + 1; at < tokens.length && (isList || operands.length === 0); at++) {
    const [operand, sign] = [all[at], plain(tokens[at])];
    isList ||= sign === 'array';
    // A pattern is often put together as '%' || $1 || '%'.
    if (operand === '%' || sign === '|' || sign === 'not') continue;
    if (operand !== undefined) operands.push(operand);
    else if (!WRAPPING.has(sign)) break;
  }
  const op = isNegated ? '<>' : OPS[word];
  if (!isIdentifier(column) || !op || operands.length === 0) return undefined;
  const owner = plain(tokens[left - 1]) === '.' ? tokens[left - 2]?.value.toLowerCase() : undefined;
  return { owner, column: column.value.toLowerCase(), op, operands };
}
