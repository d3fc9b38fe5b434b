import type { Node, Program, TSModuleDeclaration, VariableDeclarator } from '@babel/types';
import { OWN_EXPORTS, type ModuleSummary } from '../../core/summary.js';
import { assign, assignByCall, MODULE_EXPORTS, type Path } from './assignments.js';
import { Draft } from './draft.js';
import { destructure, exportedPath } from './imports.js';
import { readExportList, readImport } from './module-syntax.js';
import { attachMutations } from './mutations.js';
import { boundNames, dottedPath, isErased, unwrap } from './nodes.js';
import { defineValue } from './values.js';
import { moduleBodyOf } from './wrappers.js';

/** Without one of these, conditional code defines nothing that is worth looking for. */
const MAY_DEFINE = /\bexports\b|\bfunction\b|=>|\brequire\(/;

export function summarizeProgram(program: Program, text: string, withSyntax: boolean): ModuleSummary {
  const draft = new Draft(text);
  new StatementReader(draft, text).readAll(program.body);
  attachMutations(draft);
  return draft.finish(withSyntax);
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
        this.readNamespace(node, shown);
        return true;
      default:
        return false;
    }
  }

  private readDeclarator(declarator: VariableDeclarator, shown: Node): void {
    const { draft } = this;
    const { id, init } = declarator;
    const named = (init && dottedPath(init)) ?? [];
    const own = exportedPath(named);
    const link = own ? { from: OWN_EXPORTS, path: own } : init && draft.linkOf(init);
    if (id.type === 'Identifier' && named.at(-1) === 'prototype' && link)
      draft.prototypes.set(id.name, link.path.join('.'));
    const picked = link && destructure(id, link);
    if (picked) {
      for (const [name, target] of picked) draft.links.set(draft.qualify(name).join('.'), target);
    } else if (id.type === 'Identifier' && init) {
      this.readAssignment([[id.name]], init, shown);
    } else {
      const code = init ? [declarator] : [];
      for (const name of boundNames(id))
        draft.add({ name: draft.qualify(name).join('.'), kind: 'constant', shown, code });
    }
  }

  private readNamespace(node: TSModuleDeclaration, shown: Node): void {
    const { draft } = this;
    const { body } = node;
    if (!body) return;
    const statements: Node[] = body.type === 'TSModuleBlock' ? body.body : [body];
    const outer = draft.qualify;
    const path = boundNames(node).flatMap(outer);
    const inner = new Set(statements.flatMap(boundNames));
    const exported = statements.filter(
      ({ type }) => type === 'ExportNamedDeclaration' || body.type !== 'TSModuleBlock',
    );
    const offered = new Set(exported.flatMap(boundNames));
    defineValue(draft, { name: path.join('.'), kind: 'constant', shown }, { type: 'NullLiteral' });
    for (const name of inner) if (!offered.has(name)) draft.hidden.add([...path, name].join('.'));
    draft.qualify = (name) => (inner.has(name) ? [...path, name] : outer(name));
    this.readAll(statements);
    draft.qualify = outer;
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
        // The compiled form of an enum or a namespace fills a variable, and is part of it.
        if (
          !body ||
          node.arguments.some(
            ({ type }) => type === 'LogicalExpression' && !body.isFactory && !this.defines(body.statements),
          )
        ) {
          return assignByCall(this.draft, node, shown);
        }
        new StatementReader(this.draft, this.text, body.isFactory ? [MODULE_EXPORTS] : []).readAll(body.statements);
        return true;
      }
      default:
        return false;
    }
  }

  /** In `a = b = value`, a local name gets the value if there is one, and the others stand for it. */
  private readAssignment(targets: readonly Path[], expression: Node, shown: Node): boolean {
    const { draft } = this;
    const value = unwrap(expression);
    const inner = value.type === 'AssignmentExpression' && value.operator === '=' && dottedPath(value.left);
    if (inner) return this.readAssignment([...targets, inner], value.right, shown);
    // Compilers announce a module's exports as undefined.
    if (value.type === 'UnaryExpression' && value.operator === 'void' && targets.every(exportedPath)) return true;
    const body = moduleBodyOf(value);
    if (body && targets.length > 0 && this.defines(body.statements)) {
      new StatementReader(draft, this.text, targets).readAll(body.statements);
      return true;
    }
    const known = targets.filter((target) => exportedPath(target) ?? draft.bindings.has(target[0] ?? ''));
    const primary = known.find((target) => !exportedPath(target)) ?? known[0];
    if (!primary || !assign(draft, primary, expression, shown)) return false;
    for (const target of known) if (target !== primary) assign(draft, target, expressionFor(primary), shown);
    return true;
  }

  /** Whether a wrapper's body holds functions, rather than only computing a value. */
  private defines(statements: readonly Node[]): boolean {
    const scope = new Draft(this.text);
    scope.declare(statements);
    const result = statements.findLast((statement) => statement.type === 'ReturnStatement')?.argument;
    const returned = result && dottedPath(result)?.join('.');
    if (returned) return scope.bindings.get(returned) !== undefined;
    return (
      /^(Object|Function|ArrowFunction|Class)Expression$/.test(result?.type ?? '') ||
      (!result && [...scope.bindings.values()].some(Boolean))
    );
  }
}

function expressionFor([root = '', ...names]: Path): Node {
  const identifier = (name: string) => ({ type: 'Identifier', name }) as const;
  return names.reduce<Node>(
    (object, name) => ({ type: 'MemberExpression', object, property: identifier(name), computed: false }) as Node,
    identifier(root),
  );
}
