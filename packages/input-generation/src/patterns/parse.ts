/**
 * Reads the regular expressions of both languages. They are never run as they stand: one that backtracks for ever
 * would hang the engine, where nothing can stop it.
 */
import { RegExpParser, type AST } from '@eslint-community/regexpp';
import { cached } from '../model/lists.js';

export type CharacterNode = AST.CharacterClass | AST.CharacterSet | AST.ExpressionCharacterClass;

export interface Pattern {
  readonly root: AST.Pattern;
  readonly ignoreCase: boolean;
  /** Whether a class such as `[a-z]` or `\d` holds the character. */
  holds(node: CharacterNode, character: string): boolean;
}

const MAX_SOURCE = 4000;
const MAX_CACHED = 2000;
const parsed = new Map<string, Pattern | null>();

/** Gives nothing for a pattern that it cannot read. */
export function parsePattern(source: string, flags = ''): Pattern | undefined {
  if (parsed.size > MAX_CACHED) parsed.clear();
  return (
    cached(parsed, `${flags}/${source}`, () => (source.length > MAX_SOURCE ? null : parse(source, flags))) ?? undefined
  );
}

function parse(source: string, givenFlags: string): Pattern | null {
  const inline = /^\(\?([aiLmsux]+)\)/.exec(source);
  const flags = givenFlags + (inline?.[1] ?? '');
  const text = fromPython(source.slice(inline?.[0].length ?? 0), flags.includes('x'));
  for (const mode of ['u', '', 'v']) {
    try {
      const root = new RegExpParser().parsePattern(text, 0, text.length, {
        unicode: mode === 'u',
        unicodeSets: mode === 'v',
      });
      const ignoreCase = flags.includes('i');
      const classes = new Map<CharacterNode, RegExp>();
      const compile = (node: CharacterNode) => new RegExp(node.raw, mode + (ignoreCase ? 'i' : ''));
      return {
        root,
        ignoreCase,
        holds: (node, character) => cached(classes, node, () => compile(node)).test(character),
      };
    } catch {
      // The next mode may read it.
    }
  }
  return null;
}

const PYTHON_TOKEN =
  /\\U[\da-fA-F]{8}|\\[^]|\[\^?\]?(?:\\[^]|[^\]\\])*\]|\(\?P<|\(\?P=\w+\)|\(\?#[^)]*\)|\(\?>|\(\?[aiLmsux-]+:|\{,\d+\}|[*+?]\+|[^]/g;

function fromPython(source: string, verbose: boolean): string {
  let comment = false;
  const plain = verbose ? source.replace(/(?<!\\)(^|\s)#.*$/gm, '') : source;
  return plain.replace(PYTHON_TOKEN, (token) => {
    if (verbose) {
      comment = token !== '\n' && (comment || token === '#');
      if (comment || /^\s$/.test(token)) return '';
    }
    if (token === '\\A') return '^';
    if (token === '\\Z' || token === '\\z') return '$';
    if (token === '(?P<') return '(?<';
    if (token.startsWith('(?P=')) return `\\k<${token.slice(4, -1)}>`;
    if (token.startsWith('(?#')) return '';
    if (token.startsWith('(?')) return '(?:';
    if (token.startsWith('{,')) return `{0${token.slice(1)}`;
    if (token.startsWith('\\U') && token.length > 2) return `\\u{${token.slice(2)}}`;
    return /^[*+?]\+$/.test(token) ? token.slice(0, 1) : token;
  });
}
