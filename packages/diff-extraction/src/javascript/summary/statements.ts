import type { Node, Program, VariableDeclarator } from '@babel/types';
import type { ModuleSummary } from '../../core/summary.js';
import { assignByCall } from './assigning-calls.js';
import { assign, assignEach, MODULE_EXPORTS, type Path } from './assignments.js';
import { declareAlias, declareConstants, declareNamespace } from './declarations.js';
import { findDeclaredMethods } from './declared-methods.js';
import { Draft } from './draft.js';
import { findHandovers } from './handovers.js';
import { exportedPath } from './imports.js';
import { linkingOf, readExportList, readImport } from './module-syntax.js';
import { attachMutations } from './mutations.js';
import { boundNames, dottedPath, isErased, unwrap } from './nodes.js';
import { moduleBodyOf } from './wrappers.js';

/** Without one of these, conditional code defines nothing that is worth looking for. */
const MAY_DEFINE = /\bexports\b|\bfunction\b|=>|\brequire\(/;

/** `lifted` are top-level calls that were taken out of the tree. */
export function summarizeProgram(
  program: Program,
  text: string,
  withSyntax: boolean,
  lifted: readonly Node[] = [],
): ModuleSummary {
  const draft = new Draft(text);
  new StatementReader(draft, text).readAll(program.body);
  attachMutations(draft);
  return {
    ...draft.finish(withSyntax),
    linked: linkingOf(program, text),
    declaredMethods: withSyntax ? findDeclaredMethods(draft, program) : undefined,
    handovers: findHandovers(draft, [...draft.loose, ...draft.constantCode(), ...lifted]),
  };
}

/** Reads the statements of a module's scope, and of the wrappers and conditions that only seem to be outside it. */
class StatementReader {
  constructor(
    private readonly draft: Draft,
    private readonly text: string,
    /** What a `return` assigns to, in the body of a wrapper. */
    private readonly results: readonly Path[] = [],
  ) {}

  readAll(statements: readonly Node[]): void {
    this.draft.declare(statements);
    for (const statement of statements) this.read(statement);
  }

  private read(node: Node, shown = node): void {
    if (!isErased(node) && !this.readModuleSyntax(node) && !this.readDeclaration(node, shown) && !this.readFlow(node)) {
      this.draft.loose.push(node);
    }
  }

  private readModuleSyntax(node: Node): boolean {
    const { draft } = this;
    switch (node.type) {
      case 'ImportDeclaration':
        readImport(draft, node);
        return true;
      case 'TSImportEqualsDeclaration':
        if (node.moduleReference.type !== 'TSExternalModuleReference') return false;
        draft.links.set(node.id.name, { from: node.moduleReference.expression.value, path: [] });
        return true;
      case 'ExportAllDeclaration':
        if (node.exportKind !== 'type') draft.stars.push(node.source.value);
        return true;
      case 'ExportNamedDeclaration':
        readExportList(draft, node);
        if (!node.declaration || isErased(node.declaration)) return true;
        this.read(node.declaration, node);
        for (const name of boundNames(node)) if (draft.qualify(name).length === 1) draft.export(name, { path: [name] });
        return true;
      case 'ExportDefaultDeclaration': {
        const [name] = boundNames(node);
        if (isErased(node.declaration)) return true;
        if (name === undefined) return this.readAssignment([['exports', 'default']], node.declaration, node);
        draft.export('default', { path: [name] });
        this.read(node.declaration, node);
        return true;
      }
      case 'TSExportAssignment':
        return this.readAssignment([MODULE_EXPORTS], node.expression, node);
      default:
        return false;
    }
  }

  private readDeclaration(node: Node, shown: Node): boolean {
    switch (node.type) {
      case 'FunctionDeclaration':
      case 'ClassDeclaration':
      case 'TSEnumDeclaration':
        return assign(this.draft, boundNames(node), node, shown);
      case 'VariableDeclaration':
        for (const each of node.declarations) this.readDeclarator(each, node.declarations.length > 1 ? each : shown);
        return true;
      case 'TSModuleDeclaration':
        declareNamespace(this.draft, node, (statements) => this.readAll(statements));
        return true;
      default:
        return false;
    }
  }

  private readDeclarator(declarator: VariableDeclarator, shown: Node): void {
    const { id, init } = declarator;
    if (declareAlias(this.draft, declarator)) return;
    if (id.type === 'Identifier' && init) this.readAssignment([[id.name]], init, shown);
    else declareConstants(this.draft, declarator, shown);
  }

  private readFlow(node: Node): boolean {
    if (node.type === 'ExpressionStatement') return this.readExpression(node.expression, node);
    if (node.type === 'ReturnStatement')
      return !!node.argument && this.readAssignment(this.results, node.argument, node);
    if (!MAY_DEFINE.test(this.text.slice(node.start ?? 0, node.end ?? 0))) return false;
    switch (node.type) {
      case 'BlockStatement':
        this.readAll(node.body);
        return true;
      case 'IfStatement':
        this.draft.loose.push(node.test);
        this.readAll(node.alternate ? [node.consequent, node.alternate] : [node.consequent]);
        return true;
      case 'TryStatement':
        this.readAll([node.block, node.handler?.body, node.finalizer].filter((block) => !!block));
        return true;
      default:
        return false;
    }
  }

  private readExpression(expression: Node, shown: Node): boolean {
    const node = unwrap(expression);
    const readEach = (parts: readonly Node[]): true => {
      for (const part of parts) if (!this.readExpression(part, part)) this.draft.loose.push(part);
      return true;
    };
    switch (node.type) {
      case 'AssignmentExpression':
        return this.readAssignment([], node, shown);
      case 'UnaryExpression':
        return node.operator !== 'delete' && this.readExpression(node.argument, shown);
      case 'SequenceExpression':
        return readEach(node.expressions);
      case 'ConditionalExpression':
        return readEach([node.test, node.consequent, node.alternate]);
      case 'LogicalExpression':
        return readEach([node.left, node.right]);
      case 'CallExpression': {
        const body = moduleBodyOf(node);
        // The compiled form of an enum fills a variable, and is part of it.
        const fillsVariable = node.arguments.some(({ type }) => type === 'LogicalExpression');
        if (!body || (fillsVariable && !body.holdsFunctions)) return assignByCall(this.draft, node, shown);
        new StatementReader(this.draft, this.text, body.isFactory ? [MODULE_EXPORTS] : []).readAll(body.statements);
        return true;
      }
      default:
        return false;
    }
  }

  private readAssignment(targets: readonly Path[], expression: Node, shown: Node): boolean {
    const { draft } = this;
    const value = unwrap(expression);
    const inner = value.type === 'AssignmentExpression' && value.operator === '=' && dottedPath(value.left);
    if (inner) return this.readAssignment([...targets, inner], value.right, shown);
    // Compilers announce a module's exports as undefined.
    if (value.type === 'UnaryExpression' && value.operator === 'void' && targets.every(exportedPath)) return true;
    const body = moduleBodyOf(value);
    if (body?.holdsFunctions && targets.length > 0) {
      new StatementReader(draft, this.text, targets).readAll(body.statements);
      return true;
    }
    return assignEach(draft, targets, expression, shown);
  }
}
