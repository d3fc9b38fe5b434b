import { maskEmbeddedJson } from './mask-json.js';
import type { Masks } from './masks.js';
import { readTokens, type Token } from './python-tokens.js';

/** An open bracket: a list's, or that of a call or subscript of `callee`. */
interface Bracket {
  readonly callee?: string;
}

const BEFORE_A_LIST = /^(in|return|yield|else|and|or|not|if|is)$/;
/** Their arguments restate a `.proto` file and its compiler's version, and the module loads with no others. */
const PROTOBUF_CALL = /^(AddSerializedFile|ValidateProtobufRuntimeVersion)$/;

/**
 * The module with stand-ins for its literals, and with no comments. `hasSchema` says that git tracks the `.proto` file
 * that it was compiled from. Throws where a string does not end.
 */
export function maskPython(source: string, masks: Masks, hasSchema: boolean): string {
  const tokens = readTokens(source).filter(({ kind }) => kind !== 'comment');
  const code = tokens.filter((token) => token.kind === 'text' || token.source.trim() !== '');
  const isKeyword = (index: number): boolean =>
    code[index + 1]?.source === '=' && /^[(,]$/.test(code[index - 1]?.source ?? '');
  const names = new Set(code.filter(({ kind }, index) => kind === 'name' && !isKeyword(index)).map((it) => it.source));
  const standIns = new Map<Token, string>();
  const brackets: Bracket[] = [];
  code.forEach((token, index) => {
    const { kind, source: text } = token;
    const bracket = brackets.at(-1);
    const listed = bracket !== undefined && bracket.callee === undefined;
    if (kind === 'other' && /^[([{]$/.test(text)) brackets.push({ callee: calleeOf(text, code[index - 1]) });
    else if (kind === 'other' && /^[)\]}]$/.test(text)) brackets.pop();
    else if (hasSchema && PROTOBUF_CALL.test(bracket?.callee ?? '')) return;
    else if (kind === 'text' && !names.has(text))
      standIns.set(token, maskEmbeddedJson(text, masks) ?? masks.text(text, listed));
    else if (kind === 'number') standIns.set(token, masks.number(text, listed));
    else if (kind === 'name' && bracket?.callee === 'dict' && isKeyword(index)) standIns.set(token, masks.name(text));
  });
  return tokens.map((token) => standIns.get(token) ?? token.source).join('');
}

function calleeOf(opening: string, previous: Token | undefined): string | undefined {
  if (opening === '{') return opening;
  const isCallable = previous?.kind === 'name' && !BEFORE_A_LIST.test(previous.source);
  return isCallable || /^[)\]]$/.test(previous?.source ?? '') ? previous?.source : undefined;
}
