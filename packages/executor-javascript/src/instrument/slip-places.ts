/** Finds where on some lines a slip can be put. */
import type { Node } from '@babel/types';
import type { SlipKind } from '@confidence-scorer/executor-api';
import { guardedBranches } from './guards.js';
import {
  boundNames,
  dottedName,
  forEachChild,
  isFunction,
  isNullish,
  isOffLimits,
  takesName,
  typeofOperand,
  unwrap,
} from './syntax.js';

/** A `term` or a `factor` is the right side of its operator, and a `value` is dropped by being left undefined. */
export type SlipForm = Exclude<SlipKind, 'arithmetic' | 'dropped'> | 'term' | 'factor' | 'statement' | 'value';

interface Context {
  readonly parameters: ReadonlySet<string>;
  /** The engine spells it out in a type error, as in `rows[0].save is not a function`, so its text must stay. */
  readonly quoted?: boolean;
  /** Only its truth counts. */
  readonly tested?: boolean;
  /** It is part of a loop's condition. */
  readonly repeated?: boolean;
  /** Its texts are messages, or names of types. */
  readonly wordy?: boolean;
}

const LOGGING = /(^|\.)_?(console|log|logger|debug)(\.|$)/i;
const DROPPABLE = /^(Expression|Return|Throw|Break|Continue)Statement$/;
const ORDERING = /^[<>]=?$/;
const EQUALITY = /^[!=]==?$/;

export function findSlipPlaces(program: Node, lines: readonly number[]): Map<Node, SlipForm[]> {
  const places = new Map<Node, SlipForm[]>();
  const isWanted = ({ loc }: Node): boolean =>
    lines.some((line) => loc && loc.start.line <= line && line <= loc.end.line);
  const offer = (node: Node, ...forms: SlipForm[]): void =>
    void places.set(node, [...(places.get(node) ?? []), ...forms]);

  function walk(node: Node, context: Context): void {
    if (!isWanted(node) || isOffLimits(node) || isLeftAlone(node)) return;
    if (!context.quoted) {
      offer(node, ...formsOf(node, context));
      const [part, form] = partOf(node) ?? [];
      if (part && form && isWanted(part) && !isLeftAlone(unwrap(part))) offer(part, form);
    }
    forEachChild(node, (child) => isName(child, node) || walk(child, contextOf(child, node, context)));
  }

  walk(program, { parameters: new Set() });
  return places;
}

/** Logging, which no caller sees; what runs as a module loads; and the imports that the bundler has to read. */
function isLeftAlone(node: Node): boolean {
  if (node.type === 'ExpressionStatement') return isLeftAlone(unwrap(node.expression));
  if (node.type === 'UnaryExpression') return isNullish(node) && node.argument.type === 'NumericLiteral';
  if (node.type !== 'CallExpression' && node.type !== 'OptionalCallExpression') return node.type === 'Decorator';
  const name = dottedName(node.callee) ?? '';
  return node.callee.type === 'Import' || name === 'require' || (LOGGING.test(name) && !name.startsWith('Math.'));
}

/** A literal that stands where no expression may. */
function isName(child: Node, parent: Node): boolean {
  if (parent.type === 'JSXAttribute') return child.type === 'StringLiteral';
  return 'key' in parent && parent.key === child && (isFunction(parent) || !('computed' in parent && parent.computed));
}

function formsOf(node: Node, context: Context): SlipForm[] {
  if (DROPPABLE.test(node.type)) return callsSuper(node) ? [] : ['statement'];
  if (node.type === 'NumericLiteral') return ['number'];
  if (node.type === 'BooleanLiteral') return ['negated'];
  if (node.type === 'StringLiteral') return context.wordy ? [] : ['text'];
  const operator = node.type === 'BinaryExpression' ? node.operator : '';
  const isCondition = ORDERING.test(operator) || EQUALITY.test(operator) || (context.tested && !passesTruthOn(node));
  if (!isCondition) return [];
  // The declared types may let a guard go only one way.
  const { whenTrue, whenFalse } = guardedBranches(node, context.parameters);
  if (whenTrue || whenFalse) return ['negated'];
  const fixed: SlipForm[] = context.repeated ? ['always-false'] : ['always-false', 'always-true'];
  return ORDERING.test(operator) ? [...fixed, 'boundary'] : fixed;
}

/** A part that slips because of the place that it has in this node. */
function partOf(node: Node): readonly [Node, SlipForm] | undefined {
  switch (node.type) {
    case 'BinaryExpression':
    case 'AssignmentExpression': {
      if ([node.left, node.right].some(isText)) return undefined;
      if (/^[+-]=?$/.test(node.operator)) return [node.right, 'term'];
      return /^[*/]=?$/.test(node.operator) ? [node.right, 'factor'] : undefined;
    }
    case 'VariableDeclarator':
      return node.id.type === 'Identifier' && node.init && canBeDropped(node.init) ? [node.init, 'value'] : undefined;
    case 'ArrowFunctionExpression':
      return node.body.type !== 'BlockStatement' && canBeDropped(node.body) ? [node.body, 'value'] : undefined;
    default:
      return undefined;
  }
}

function contextOf(child: Node, parent: Node, outer: Context): Context {
  if (isFunction(parent)) return { parameters: new Set([...outer.parameters, ...parent.params.flatMap(boundNames)]) };
  const { parameters } = outer;
  const isArgument = 'callee' in parent && child !== parent.callee;
  const isTest = 'test' in parent && parent.test === child && parent.type !== 'SwitchCase';
  const passedOn = passesTruthOn(parent);
  return {
    parameters,
    quoted: !isArgument && (outer.quoted || isQuoted(child, parent)),
    tested: isTest || (passedOn && outer.tested),
    repeated: isTest ? /^(While|DoWhile|For)Statement$/.test(parent.type) : passedOn && outer.repeated,
    wordy:
      outer.wordy ||
      parent.type === 'ThrowStatement' ||
      (parent.type === 'BinaryExpression' && [parent.left, parent.right].some(typeofOperand)),
  };
}

function isQuoted(child: Node, parent: Node): boolean {
  switch (parent.type) {
    case 'CallExpression':
    case 'OptionalCallExpression':
    case 'NewExpression':
    case 'SpreadElement':
    case 'ObjectPattern':
    case 'ArrayPattern':
      return true;
    case 'TaggedTemplateExpression':
      return child === parent.tag;
    case 'YieldExpression':
      return parent.delegate === true;
    case 'ForOfStatement':
      return child !== parent.body;
    case 'VariableDeclarator':
      return parent.id.type !== 'Identifier';
    case 'AssignmentExpression':
    case 'AssignmentPattern':
      return parent.left.type.endsWith('Pattern');
    default:
      return false;
  }
}

function passesTruthOn(node: Node): boolean {
  if (node.type === 'LogicalExpression') return node.operator !== '??';
  return node.type === 'UnaryExpression' ? node.operator === '!' : unwrap(node) !== node;
}

const canBeDropped = (value: Node): boolean => !takesName(value) && !isNullish(value);

function isText(wrapped: Node): boolean {
  const node = unwrap(wrapped);
  if (node.type === 'BinaryExpression') return node.operator === '+' && [node.left, node.right].some(isText);
  return node.type === 'StringLiteral' || node.type === 'TemplateLiteral';
}

/** A compiler puts the fields' initialisers after that call, and looks for it among the constructor's own statements. */
function callsSuper(node: Node): boolean {
  let found = node.type === 'CallExpression' && node.callee.type === 'Super';
  forEachChild(node, (child) => (found ||= callsSuper(child)));
  return found;
}
