import type { Node } from '@babel/types';
import { forEachChild, isFunction, keyName } from '../../javascript/summary/nodes.js';
import { parseProgram } from '../../javascript/summary/parse.js';
import { maskEmbeddedJson } from './mask-json.js';
import type { Masks } from './masks.js';

interface Place {
  readonly node: Node;
  readonly parent: Node;
  readonly field: string;
}

const LITERAL = /^(String|Directive|Numeric|BigInt|RegExp)Literal$|^(TemplateElement|JSXText)$/;
/** Keys that the language itself reads. */
const DESCRIPTOR_KEY = /^(value|enumerable|configurable|writable|done|length)$/;
const COMMENT = /\/\/.*|\/\*[^]*?\*\/|^#!.*/g;
/** What is left of a pattern without these is the text that it spells out. */
const PATTERN_SYNTAX = /\\u\w{4}|\\.|\w-\w|\{[\d,]+\}/g;

/**
 * The module with stand-ins for its literals, and with no comments. `hasSchema` says that git tracks a Prisma schema.
 * Throws where it does not parse.
 */
export function maskScript(path: string, text: string, masks: Masks, hasSchema: boolean): string {
  const places: Place[] = [];
  const kept: Node[] = [];
  const names = new Set<string>();
  const visit = (parent: Node): void =>
    forEachChild(parent, (node, field) => {
      const place = { node, parent, field };
      if (hasSchema && isPrismaModel(node)) kept.push(node);
      if (LITERAL.test(node.type) || isDataKey(place)) places.push(place);
      else if (node.type === 'Identifier') names.add(node.name);
      visit(node);
    });
  visit(parseProgram(path, text));

  let masked = '';
  let end = 0;
  // With the literals cut out, whatever looks like a comment is one.
  const copyUpTo = (start: number): string => text.slice(end, start).replace(COMMENT, (it) => it.replace(/.+/g, ' '));
  for (const place of places.sort((one, other) => (one.node.start ?? 0) - (other.node.start ?? 0))) {
    const [from, to] = [place.node.start ?? 0, place.node.end ?? 0];
    const isKept = kept.some((node) => (node.start ?? 0) <= from && to <= (node.end ?? 0));
    masked += copyUpTo(from) + (isKept ? text.slice(from, to) : standIn(place, text.slice(from, to), names, masks));
    end = to;
  }
  return masked + copyUpTo(text.length);
}

/** These restate the schema's models, in part as bytes, and the client starts with no others. They hold no address. */
function isPrismaModel(node: Node): boolean {
  if (node.type !== 'AssignmentExpression' || node.left.type !== 'MemberExpression') return false;
  return /^(runtimeDataModel|parameterizationSchema)$/.test(keyName(node.left.property, node.left.computed) ?? '');
}

function isDataKey({ node, parent, field }: Place): boolean {
  if (node.type !== 'Identifier' || field !== 'key' || parent.type !== 'ObjectProperty') return false;
  return !parent.computed && !parent.shorthand && !isFunction(parent.value) && !DESCRIPTOR_KEY.test(node.name);
}

function standIn(place: Place, source: string, names: ReadonlySet<string>, masks: Masks): string {
  const { node, parent } = place;
  const listed = parent.type === 'ArrayExpression';
  switch (node.type) {
    case 'Identifier':
      return names.has(node.name) ? source : masks.name(node.name);
    case 'NumericLiteral':
      return masks.number(source, listed);
    case 'BigIntLiteral':
      return `${masks.number(source.slice(0, -1), listed)}n`;
    case 'RegExpLiteral':
      return /[\p{L}\p{N}]{2}/u.test(node.pattern.replace(PATTERN_SYNTAX, ' '))
        ? `/${masks.text(node.pattern)}/${node.flags}`
        : source;
    case 'StringLiteral':
    case 'DirectiveLiteral': {
      const json = maskEmbeddedJson(node.value, masks);
      if (json !== undefined) return JSON.stringify(json);
      const content = source.slice(1, -1);
      if (isSpecifier(place) || names.has(content)) return source;
      return source[0] + (place.field === 'key' ? masks.key(content) : masks.text(content, listed)) + source[0];
    }
    default:
      return masks.text(source);
  }
}

function isSpecifier({ parent, field }: Place): boolean {
  if (parent.type !== 'CallExpression')
    return field === 'source' || parent.type === 'ImportAttribute' || parent.type === 'TSExternalModuleReference';
  const { callee } = parent;
  return callee.type === 'Import' || (callee.type === 'Identifier' && /^_*require$/.test(callee.name));
}
