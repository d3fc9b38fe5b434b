/** Shows the executor what the code compares, looks up and parses. Each edit hands its operands on unchanged. */
import type {
  BinaryExpression,
  CallExpression,
  MemberExpression,
  NewExpression,
  Node,
  OptionalCallExpression,
  OptionalMemberExpression,
} from '@babel/types';
import { comparer } from './slips.js';
import type { SourceEditor } from './source-editor.js';
import { dottedName, endOf, isNullish, startOf, takesName, typeofOperand, unwrap } from './syntax.js';

type Visit = (node: Node) => void;
type Member = MemberExpression | OptionalMemberExpression;

const OPERATORS = new Map([
  ['===', 'same'],
  ['!==', 'notSame'],
  ['==', 'equal'],
  ['!=', 'notEqual'],
  ['<', 'below'],
  ['<=', 'atMost'],
  ['>', 'above'],
  ['>=', 'atLeast'],
  ['in', 'within'],
]);

const SEARCHES = new Set(
  'startsWith endsWith includes indexOf lastIndexOf split has get hasOwnProperty test exec match matchAll search replace replaceAll'.split(
    ' ',
  ),
);

const PARSERS = new Map([
  ['JSON.parse', 'json'],
  ['URL', 'url'],
  ['URL.parse', 'url'],
  ['URL.canParse', 'url'],
  ['Date', 'date'],
  ['Date.parse', 'date'],
  ['parseInt', 'integer'],
  ['Number.parseInt', 'integer'],
  ['BigInt', 'integer'],
  ['parseFloat', 'float'],
  ['Number.parseFloat', 'float'],
  ['Number', 'float'],
]);

/** Like the others here, it returns false where it made no edit and visited nothing. */
export function traceOperator(node: BinaryExpression, editor: SourceEditor, visit: Visit): boolean {
  const { left, right } = node;
  const method = OPERATORS.get(node.operator);
  // A test of kind has no distance to steer by.
  const testsKind = [left, right].some((side) => isNullish(side) || typeofOperand(side));
  if (!method || testsKind || left.type === 'PrivateName') return false;
  editor.wrap(node, `${comparer(node, method, editor)}(${editor.probe(node, 'comparison')},`, ')', () => {
    visit(left);
    editor.replace(endOf(left), startOf(right), ',');
    visit(right);
  });
  return true;
}

export function traceLookUp(node: Member, editor: SourceEditor, visit: Visit): boolean {
  const key = unwrap(node.property);
  const isIndex = /Literal$|^(Binary|Update)Expression$/.test(key.type) || /^[ijn]$/.test(dottedName(key) ?? '');
  if (!node.computed || (isIndex && !buildsText(key)) || key.type === 'SequenceExpression' || !dottedName(node.object))
    return false;
  return traceSearch(node, node.property, 'has', editor, visit);
}

function buildsText(key: Node): boolean {
  if (key.type !== 'BinaryExpression') return key.type === 'TemplateLiteral' && key.expressions.length > 0;
  return (
    key.operator === '+' && [key.left, key.right].some((side) => side.type === 'StringLiteral' || buildsText(side))
  );
}

export function traceCall(
  node: CallExpression | OptionalCallExpression | NewExpression,
  editor: SourceEditor,
  visit: Visit,
): boolean {
  const { callee } = node;
  const [first, ...others] = node.arguments;
  if (!first || first.type === 'SpreadElement' || takesName(first)) return false;
  const [key] = others;
  if (dottedName(callee) === 'Object.hasOwn' && first.type === 'Identifier' && key && key.type !== 'SpreadElement') {
    editor.wrap(key, `__cs.search(${editor.site()},"has",`, `,${first.name})`, () => visit(key));
    others.slice(1).forEach(visit);
    return true;
  }
  const format = PARSERS.get(dottedName(callee) ?? '');
  if (format) {
    editor.wrap(first, `__cs.parses(${editor.site()},"${format}",`, ')', () => visit(first));
  } else {
    const isMethod = callee.type === 'MemberExpression' || callee.type === 'OptionalMemberExpression';
    if (node.type === 'NewExpression' || !isMethod || callee.computed) return false;
    const method = dottedName(callee.property) ?? '';
    if (!SEARCHES.has(method) || !traceSearch(callee, first, method, editor, visit)) return false;
  }
  others.forEach(visit);
  return true;
}

function traceSearch(member: Member, part: Node, method: string, editor: SourceEditor, visit: Visit): boolean {
  const { object } = member;
  const subject = unwrap(object);
  // Wrapping the middle of `a?.b.c()` would end its short circuit.
  if (subject.type === 'Super' || (subject.type.startsWith('Optional') && !member.optional)) return false;
  const site = editor.site();
  if (subject.type === 'Identifier') {
    // Reading a variable again is harmless, and leaves its name in the language's error messages.
    editor.wrap(part, `__cs.search(${site},"${method}",`, `,${subject.name})`, () => visit(part));
  } else {
    editor.wrap(object, `__cs.hold(${site},`, ')', () => visit(object));
    editor.wrap(part, `__cs.searchHeld(${site},"${method}",`, ')', () => visit(part));
  }
  return true;
}
