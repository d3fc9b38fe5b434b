import type { Node, SwitchStatement, ThrowStatement } from '@babel/types';
import { traceCall, traceLookUp, traceOperator } from './comparisons.js';
import { countBranch, countExpression, countStatements, hit } from './counting.js';
import { guardedBranches, isArgument, isExhaustiveDefault } from './guards.js';
import { dottedName, forEachChild, takesName, unwrap } from './syntax.js';
import type { Place, Walker } from './walker.js';

/** The branches, comparisons and calls of code that inputs can reach. False where the children are still to be visited. */
export function instrumentExpression(walker: Walker, node: Node, place: Place): boolean {
  const { editor } = walker;
  const visit = (child: Node): void => walker.visit(child, place);
  switch (node.type) {
    case 'IfStatement':
    case 'ConditionalExpression': {
      const { whenTrue, whenFalse } = guardedBranches(node.test, place.parameters);
      const take = (arm: Node, guard: boolean): void =>
        node.type === 'IfStatement'
          ? countBranch(walker, arm, { ...place, guard })
          : countExpression(walker, arm, 'arm', { ...place, guard });
      visit(node.test);
      take(node.consequent, whenTrue);
      if (node.alternate) take(node.alternate, whenFalse);
      return true;
    }
    case 'SwitchStatement':
      instrumentSwitch(walker, node, place);
      return true;
    case 'CatchClause':
      editor.open(node.body, `__cs.caught(${editor.probe(node, 'statement')});`);
      forEachChild(node, (child) => walker.visit(child, { ...place, guard: false }));
      return true;
    case 'LogicalExpression':
    case 'AssignmentExpression':
    case 'AssignmentPattern': {
      const operator = node.type === 'AssignmentPattern' ? '??' : node.operator.replace('=', '');
      if (!['&&', '||', '??'].includes(operator) || takesName(node.right)) return false;
      const { whenTrue, whenFalse } = guardedBranches(node.left, place.parameters);
      const isNullCheck = node.type !== 'AssignmentPattern' && isArgument(node.left, place.parameters);
      const guard = operator === '??' ? isNullCheck : operator === '&&' ? whenTrue : whenFalse;
      visit(node.left);
      countExpression(walker, node.right, 'operand', { ...place, guard: guard || place.guard });
      return true;
    }
    case 'ExpressionStatement':
      return markIgnoredCall(walker, node.expression, visit);
    case 'ThrowStatement':
      return markThrow(walker, node, place);
    case 'BinaryExpression':
      return traceOperator(node, editor, visit);
    case 'MemberExpression':
    case 'OptionalMemberExpression':
      return traceLookUp(node, editor, visit);
    case 'CallExpression':
    case 'OptionalCallExpression':
      return traceCall(node, editor, visit);
    case 'NewExpression':
      if (dottedName(node.callee) === 'TypeError') {
        editor.wrap(node, '__cs.deliberate(', ')', () => node.arguments.forEach(visit));
      } else if (!traceCall(node, editor, visit)) {
        // A call put into `new a.b[c]()` would take the `new` for itself.
        if (!/^(Member|New)Expression$/.test(node.callee.type)) visit(node.callee);
        node.arguments.forEach(visit);
      }
      return true;
    default:
      return false;
  }
}

function instrumentSwitch(walker: Walker, node: SwitchStatement, outer: Place): void {
  const { editor } = walker;
  const subject = editor.site();
  editor.wrap(node.discriminant, `__cs.hold(${subject},(`, '))', () => walker.visit(node.discriminant, outer));
  for (const clause of node.cases) {
    const { test, consequent } = clause;
    const place = { ...outer, guard: isExhaustiveDefault(clause) };
    if (test) editor.wrap(test, `__cs.label(${editor.site()},${subject},(`, '))', () => walker.visit(test, outer));
    if (consequent[0]) editor.before(consequent[0], hit(walker, clause, place));
    else editor.after(clause, hit(walker, clause, place));
    countStatements(walker, consequent, place);
  }
}

/** `throw error` may pass on one of the language's own; one that the code made is marked where it is made. */
export function markThrow(walker: Walker, { argument }: ThrowStatement, place: Place): boolean {
  if (/^(Identifier|SequenceExpression)$/.test(unwrap(argument).type)) return false;
  walker.editor.wrap(argument, '__cs.deliberate(', ')', () => walker.visit(argument, place));
  return true;
}

/** Reports a call whose result its statement throws away, with its callee or the method's name. */
function markIgnoredCall(walker: Walker, expression: Node, visit: (node: Node) => void): boolean {
  const call = unwrap(expression);
  if (call.type === 'AwaitExpression' || (call.type === 'UnaryExpression' && call.operator === 'void')) {
    return markIgnoredCall(walker, call.argument, visit);
  }
  if (call.type !== 'CallExpression' && call.type !== 'OptionalCallExpression') return false;
  const callee = unwrap(call.callee);
  const method = 'property' in callee && 'computed' in callee && !callee.computed && dottedName(callee.property);
  const identity = callee.type === 'Identifier' ? callee.name : method && JSON.stringify(method);
  if (!identity) return false;
  walker.editor.wrap(call, '__cs.ignore(', `,${identity})`, () => visit(call));
  return true;
}
