import type { Function as FunctionNode, Node, Program, SwitchStatement } from '@babel/types';
import type { Probe } from '../../../protocol/messages.js';
import { traceCall, traceLookUp, traceOperator } from './comparisons.js';
import { exposeBindings, registerClass, wrapperFunctions } from './declarations.js';
import { BrowserGlobals, patchesGlobals } from './globals.js';
import { guardedBranches, isArgument, isExhaustiveDefault, isFallThroughGuard } from './guards.js';
import { ModuleSyntax } from './module-syntax.js';
import { SourceEditor } from './source-editor.js';
import {
  boundNames,
  dottedName,
  forEachChild,
  isFunction,
  isOffLimits,
  parseProgram,
  takesName,
  unwrap,
} from './syntax.js';

export interface Instrumented {
  /** Still in the file's own language. */
  readonly code: string;
  readonly probes: readonly Probe[];
  readonly firstSite: number;
  readonly siteCount: number;
  readonly browser: boolean;
  readonly syntax: Pick<ModuleSyntax, 'esm' | 'async' | 'decorated' | 'stars'>;
}

/** Throws a SyntaxError where the source does not parse. */
export function instrument(file: string, source: string): Instrumented {
  const editor = new SourceEditor(file, source);
  const syntax = new ModuleSyntax(editor);
  const globals = new BrowserGlobals();
  new Instrumenter(editor, syntax, globals).run(parseProgram(file, source));
  const { probes, firstSite, siteCount } = editor;
  const { esm, async, decorated, stars } = syntax;
  return {
    code: editor.toString(),
    probes,
    firstSite,
    siteCount,
    browser: globals.needed,
    syntax: { esm, async, decorated, stars },
  };
}

interface Place {
  /** Code that runs while its module loads has no probes, since no input could reach them. */
  readonly probed: boolean;
  readonly inFunction: boolean;
  readonly namespace: string;
  readonly guard: boolean;
  readonly parameters: ReadonlySet<string>;
}

const UNPROBED_STATEMENTS = /^(FunctionDeclaration|EmptyStatement|TS)/;

class Instrumenter {
  private readonly wrappers = new Set<Node>();

  constructor(
    private readonly editor: SourceEditor,
    private readonly syntax: ModuleSyntax,
    private readonly globals: BrowserGlobals,
  ) {}

  run(program: Program): void {
    this.visit(program, { probed: false, inFunction: false, namespace: '', guard: false, parameters: new Set() });
  }

  private visit(node: Node, place: Place): void {
    this.syntax.note(node);
    if (isOffLimits(node)) return;
    this.globals.note(node);
    const visit = (child: Node): void => this.visit(child, place);
    if (isFunction(node)) return this.function(node, place);
    if (this.syntax.rewrite(node, place.inFunction, visit)) return;
    if (this.structure(node, place) || (place.probed && this.expression(node, place))) return;
    forEachChild(node, visit);
  }

  /** Like `expression`, it returns false where the node's children are still to be visited. */
  private structure(node: Node, place: Place): boolean {
    const { editor } = this;
    switch (node.type) {
      case 'Program':
      case 'BlockStatement':
      case 'TSModuleBlock':
        if (!place.probed) exposeBindings(node, place.namespace, editor);
        this.statements(node.body, place);
        return true;
      case 'TSModuleDeclaration':
        if (node.body) this.visit(node.body, { ...place, namespace: `${place.namespace}${dottedName(node.id)}.` });
        return true;
      case 'ClassDeclaration':
      case 'ClassExpression':
        registerClass(node, editor);
        return false;
      case 'ClassProperty':
      case 'ClassPrivateProperty':
        if (node.static || !node.value || takesName(node.value)) return false;
        node.decorators?.forEach((decorator) => this.visit(decorator, place));
        this.counted(node.value, 'statement', { ...place, probed: true, guard: false }, node);
        return true;
      case 'Decorator':
        // Only a restricted form of expression may follow the `@`.
        if (node.expression.type === 'CallExpression') node.expression.arguments.forEach((it) => this.visit(it, place));
        return true;
      case 'ForStatement':
      case 'ForInStatement':
      case 'ForOfStatement':
      case 'WhileStatement':
      case 'DoWhileStatement':
        forEachChild(node, (child) => child !== node.body && this.visit(child, place));
        this.branch(node.body, { ...place, guard: false }, '__cs.step();');
        return true;
      case 'CallExpression':
        if (!place.probed) for (const wrapper of wrapperFunctions(node)) this.wrappers.add(wrapper);
        return false;
      default:
        return false;
    }
  }

  private expression(node: Node, place: Place): boolean {
    const { editor } = this;
    const visit = (child: Node): void => this.visit(child, place);
    switch (node.type) {
      case 'IfStatement':
      case 'ConditionalExpression': {
        const { whenTrue, whenFalse } = guardedBranches(node.test, place.parameters);
        const take = (arm: Node, guard: boolean): void =>
          node.type === 'IfStatement'
            ? this.branch(arm, { ...place, guard })
            : this.counted(arm, 'arm', { ...place, guard });
        visit(node.test);
        take(node.consequent, whenTrue);
        if (node.alternate) take(node.alternate, whenFalse);
        return true;
      }
      case 'SwitchStatement':
        this.switch(node, place);
        return true;
      case 'CatchClause':
        editor.open(node.body, `__cs.caught(${editor.probe(node, 'statement')});`);
        forEachChild(node, (child) => this.visit(child, { ...place, guard: false }));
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
        this.counted(node.right, 'operand', { ...place, guard: guard || place.guard });
        return true;
      }
      case 'ExpressionStatement':
        return this.ignoredCall(node.expression, visit);
      case 'ThrowStatement':
        // `throw error` may pass on one of the language's own; one that the code made is marked where it is made.
        if (/^(Identifier|SequenceExpression)$/.test(unwrap(node.argument).type)) return false;
        editor.wrap(node.argument, '__cs.deliberate(', ')', () => visit(node.argument));
        return true;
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

  private function(node: FunctionNode, outer: Place): void {
    const { editor } = this;
    const { body } = node;
    const probed = !this.wrappers.has(node);
    const parameters = new Set([...outer.parameters, ...node.params.flatMap(boundNames)]);
    const place: Place = { ...outer, probed, inFunction: true, guard: false, parameters };
    const entry = probed ? `__cs.enter(${editor.probe(node, 'statement')})` : '__cs.step()';
    forEachChild(node, (child) => child !== body && this.visit(child, place));
    if (body.type === 'BlockStatement') {
      editor.open(body, `${entry};`);
      this.visit(body, place);
    } else {
      editor.wrap(body, `(${entry},`, ')', () => this.counted(body, 'statement', place));
    }
  }

  private statements(statements: readonly Node[], outer: Place): void {
    statements.forEach((statement, index) => {
      const isGuard = isFallThroughGuard(statement, statements[index - 1], outer.parameters);
      const place = isGuard ? { ...outer, guard: true } : outer;
      if (!UNPROBED_STATEMENTS.test(statement.type)) this.editor.before(statement, this.hit(statement, place));
      if (place.probed && patchesGlobals(statement)) this.editor.before(statement, '__cs.patch();');
      this.visit(statement, place);
    });
  }

  private branch(body: Node, place: Place, first = ''): void {
    this.editor.wrap(body, `{${first}${this.hit(body, place)}`, '}', () => this.visit(body, place));
  }

  private hit(statement: Node, place: Place): string {
    return place.probed ? `__cs.hit(${this.editor.probe(statement, 'statement', place.guard)});` : '';
  }

  private counted(expression: Node, kind: Probe['kind'], place: Place, span = expression): void {
    if (!place.probed) return this.visit(expression, place);
    const site = this.editor.probe(span, kind, place.guard);
    this.editor.wrap(expression, `(__cs.hit(${site}),`, ')', () => this.visit(expression, place));
  }

  private switch(node: SwitchStatement, outer: Place): void {
    const { editor } = this;
    const subject = editor.site();
    editor.wrap(node.discriminant, `__cs.hold(${subject},(`, '))', () => this.visit(node.discriminant, outer));
    for (const clause of node.cases) {
      const { test, consequent } = clause;
      const place = { ...outer, guard: isExhaustiveDefault(clause) };
      if (test) editor.wrap(test, `__cs.label(${editor.site()},${subject},(`, '))', () => this.visit(test, outer));
      if (consequent[0]) editor.before(consequent[0], this.hit(clause, place));
      else editor.after(clause, this.hit(clause, place));
      this.statements(consequent, place);
    }
  }

  /** Reports a call whose result its statement throws away, with its callee or the method's name. */
  private ignoredCall(expression: Node, visit: (node: Node) => void): boolean {
    const call = unwrap(expression);
    if (call.type === 'AwaitExpression' || (call.type === 'UnaryExpression' && call.operator === 'void')) {
      return this.ignoredCall(call.argument, visit);
    }
    if (call.type !== 'CallExpression' && call.type !== 'OptionalCallExpression') return false;
    const callee = unwrap(call.callee);
    const method = 'property' in callee && 'computed' in callee && !callee.computed && dottedName(callee.property);
    const identity = callee.type === 'Identifier' ? callee.name : method && JSON.stringify(method);
    if (!identity) return false;
    this.editor.wrap(call, '__cs.ignore(', `,${identity})`, () => visit(call));
    return true;
  }
}
