import type { Function as FunctionNode, Node, Program } from '@babel/types';
import type { Probe } from '@confidence-scorer/executor-api';
import { countBranch, countExpression, countStatements } from './counting.js';
import { exposeBindings, registerClass, wrapperFunctions } from './declarations.js';
import { instrumentExpression, markThrow } from './expressions.js';
import { BrowserGlobals } from './globals.js';
import { ModuleSyntax } from './module-syntax.js';
import { markRegistration } from './registrations.js';
import { findSlipPlaces } from './slip-places.js';
import { wrapInSlips } from './slips.js';
import { SourceEditor } from './source-editor.js';
import { boundNames, dottedName, forEachChild, isFunction, isOffLimits, parseProgram, takesName } from './syntax.js';
import type { Place, Walker } from './walker.js';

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
export function instrument(file: string, source: string, slipLines: readonly number[] = []): Instrumented {
  const program = parseProgram(file, source);
  const editor = new SourceEditor(file, source, findSlipPlaces(program, slipLines));
  const syntax = new ModuleSyntax(editor);
  const globals = new BrowserGlobals();
  new Instrumenter(editor, syntax, globals).run(program);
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

class Instrumenter implements Walker {
  private readonly wrappers = new Set<Node>();

  constructor(
    readonly editor: SourceEditor,
    private readonly syntax: ModuleSyntax,
    private readonly globals: BrowserGlobals,
  ) {}

  run(program: Program): void {
    this.visit(program, { probed: false, inFunction: false, namespace: '', guard: false, parameters: new Set() });
  }

  visit(node: Node, place: Place): void {
    if (place.probed && this.editor.slipPlaces.has(node)) wrapInSlips(node, this.editor, () => this.edit(node, place));
    else this.edit(node, place);
  }

  private edit(node: Node, place: Place): void {
    this.syntax.note(node);
    if (isOffLimits(node)) return;
    this.globals.note(node);
    if (place.probed) this.globals.watch(node, this.editor);
    const visit = (child: Node): void => this.visit(child, place);
    if (isFunction(node)) return this.function(node, place);
    if (this.syntax.rewrite(node, place.inFunction, visit)) return;
    if (this.structure(node, place) || (place.probed && instrumentExpression(this, node, place))) return;
    forEachChild(node, visit);
  }

  /** False where the node's children are still to be visited. */
  private structure(node: Node, place: Place): boolean {
    const { editor } = this;
    switch (node.type) {
      case 'Program':
      case 'BlockStatement':
      case 'TSModuleBlock':
        if (!place.probed) exposeBindings(node, place.namespace, editor);
        countStatements(this, node.body, place);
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
        countExpression(this, node.value, 'statement', { ...place, probed: true, guard: false }, node);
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
        countBranch(this, node.body, { ...place, guard: false }, '__cs.step();');
        return true;
      case 'CatchClause':
        if (place.probed) return false;
        forEachChild(node, (child) => this.visit(child, { ...place, handling: true }));
        return true;
      case 'ThrowStatement':
        return !place.probed && !place.handling && markThrow(this, node, place);
      case 'CallExpression':
        if (!place.probed) for (const wrapper of wrapperFunctions(node)) this.wrappers.add(wrapper);
        return markRegistration(this, node, place);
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
      editor.wrap(body, `(${entry},`, ')', () => countExpression(this, body, 'statement', place));
    }
  }
}
