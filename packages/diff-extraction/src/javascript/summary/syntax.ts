import type { Function as FunctionNode, Node } from '@babel/types';
import { MAX_NESTING, type SyntaxNode } from '../../core/summary.js';
import { boundNames, forEachChild, isErased, isFunction, keyName, positionOf, TYPE_FIELDS, unwrap } from './nodes.js';
import { hasItems, keyOfItem, outlineOf, spanOf } from './outline.js';

/** The plain fields that tell two nodes of one type apart. */
const LABEL_FIELDS =
  'name value operator kind computed prefix pattern flags async generator await delegate static'.split(' ');
const STEP = /Statement$|Declaration$|^SwitchCase$|^CatchClause$/;
/** The children that run only sometimes, as `Parent.field`. */
const ARM = /^(ConditionalExpression\.(consequent|alternate)|LogicalExpression\.right|ArrowFunctionExpression\.body)$/;
/** The children that mean the same with and without braces. */
const BODY = /^(IfStatement\.(consequent|alternate)|(For|ForIn|ForOf|While|DoWhile)Statement\.body)$/;

/** The tree of a definition's part. A function's own name, and whether it is declared or assigned, are left out. */
export function syntaxOfPart(part: Node): SyntaxNode {
  const node = unwrap(part);
  if (isFunction(node)) return syntaxOfFunction(node);
  const key = node.type === 'ObjectProperty' ? keyName(node.key, node.computed) : undefined;
  return { ...syntaxOf(node, 0), key, span: spanOf(node) };
}

function syntaxOfFunction(node: FunctionNode): SyntaxNode {
  const form = node.type === 'ArrowFunctionExpression' ? 'arrow' : 'function';
  const accessor = 'kind' in node && /^[gs]et$/.test(node.kind) && node.kind;
  const label = [form, accessor, !!node.async, !!node.generator, 'static' in node && !!node.static].join();
  const children = childrenOf(node, 1, ['id', 'key']);
  return { label, ...positionOf(node), children, span: spanOf(node), binds: node.params.flatMap(boundNames) };
}

function syntaxOf(wrapped: Node, depth: number): SyntaxNode {
  if (depth > MAX_NESTING) throw new RangeError('The code is nested too deeply.');
  const node = unwrap(wrapped);
  const text = textOf(node);
  if (text !== undefined) return leaf(node, `text ${text}`);
  const role = node.type === 'BlockStatement' ? 'block' : STEP.test(node.type) ? 'step' : undefined;
  return {
    label: labelOf(node),
    ...positionOf(node),
    role,
    children: childrenOf(node, depth + 1),
    ...outlineOf(node, role),
  };
}

function leaf(node: Node, label: string): SyntaxNode {
  return { label, ...positionOf(node), children: [] };
}

/** A string, in whatever quotes. */
function textOf(node: Node): string | undefined {
  switch (node.type) {
    case 'StringLiteral':
    case 'DirectiveLiteral':
      return node.value;
    case 'TemplateElement':
      return node.value.cooked ?? node.value.raw;
    case 'TemplateLiteral':
      return node.expressions.length === 0 && node.quasis[0] ? textOf(node.quasis[0]) : undefined;
    case 'JSXExpressionContainer':
      return textOf(node.expression);
    default:
      return undefined;
  }
}

function labelOf(node: Node): string {
  let label: string = node.type;
  for (const field of LABEL_FIELDS) {
    const value: unknown = node[field as keyof Node];
    if (value !== undefined && value !== false && typeof value !== 'object') label += ` ${field}=${String(value)}`;
  }
  switch (node.type) {
    case 'OptionalMemberExpression':
    case 'OptionalCallExpression':
      return `${label} ${node.optional}`;
    case 'ForStatement':
      return `${label} ${[node.init, node.test, node.update].map(Boolean).join()}`;
    case 'ArrayExpression':
    case 'ArrayPattern':
      return `${label} ${node.elements.flatMap((element, index) => (element ? [] : [index])).join()}`;
    case 'TaggedTemplateExpression':
      return `${label} ${node.quasi.quasis.map(({ value }) => value.raw.match(/\\./gs)).join()}`;
    default:
      return label;
  }
}

function childrenOf(node: Node, depth: number, omitted: readonly string[] = []): SyntaxNode[] {
  if (node.type === 'JSXElement') return [syntaxOf(node.openingElement, depth), ...jsxChildren(node.children, depth)];
  if (node.type === 'JSXFragment') return jsxChildren(node.children, depth);
  const children: SyntaxNode[] = [];
  forEachChild(node, (child, field) => {
    if (TYPE_FIELDS.has(field) || omitted.includes(field) || isErased(child)) return;
    const key = field === 'key' ? keyName(child, 'computed' in node && node.computed) : undefined;
    const syntax = key === undefined ? syntaxOf(child, depth) : leaf(child, `key ${key}`);
    const place = `${node.type}.${field}`;
    if (syntax.role === 'block') children.push(syntax);
    else if (BODY.test(place)) {
      const only =
        field === 'alternate' && child.type === 'IfStatement' ? ({ ...syntax, form: 'chained' } as const) : syntax;
      children.push({ ...leaf(child, 'BlockStatement'), role: 'block', children: [only] });
    } else if (ARM.test(place)) children.push({ ...syntax, role: 'step', span: spanOf(child), form: 'expression' });
    else children.push(hasItems(node) ? { ...syntax, span: spanOf(child), key: keyOfItem(child) } : syntax);
  });
  return children;
}

/** Text is joined as JSX joins it, so that wrapping its lines changes nothing. */
function jsxChildren(nodes: readonly Node[], depth: number): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (const node of nodes) {
    if (node.type === 'JSXExpressionContainer' && node.expression.type === 'JSXEmptyExpression') continue;
    const text =
      node.type === 'JSXText'
        ? node.value
            .split(/[ \t]*[\r\n][ \t]*/)
            .filter(Boolean)
            .join(' ')
        : textOf(node);
    const last = children.at(-1);
    if (text === undefined) children.push(syntaxOf(node, depth));
    else if (last?.label.startsWith('text ')) children.splice(-1, 1, { ...last, label: last.label + text });
    else if (text !== '') children.push(leaf(node, `text ${text}`));
  }
  return children;
}
