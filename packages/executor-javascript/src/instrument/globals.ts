/** What a file does with the globals that all code shares. */
import type { Node } from '@babel/types';
import { BROWSER_ONLY } from '../browser-only.js';
import type { SourceEditor } from './source-editor.js';
import { boundNames, dottedName, endOf, forEachChild, isFunction, startOf, typeofOperand, unwrap } from './syntax.js';

const INTRINSIC =
  /^(global(This)?\.)?(Object|Array|String|Number|Boolean|Function|Map|Set|Date|RegExp|Promise|Error|JSON|Math|Reflect)\b/;
const DEFINER = /^(Object|Reflect)\.(assign|set|defineProperty|defineProperties|deleteProperty)$/;
const BROWSER = /^(window|document|localStorage|sessionStorage|navigator|location|DOMParser|(HTML|SVG)\w*Element)$/;
/** Such a package gives what the browser has, so its import can rightly be dropped. */
const POLYFILL = /polyfill|ponyfill|shim|^web-worker$|(resize|intersection)-observer/;

function isIntrinsic(wrapped: Node | undefined): boolean {
  const node = wrapped && unwrap(wrapped);
  if (!node) return false;
  return INTRINSIC.test(dottedName(node) ?? '') || (node.type === 'MemberExpression' && isIntrinsic(node.object));
}

/** Whether the statement, outside the blocks in it, writes to one of the language's own objects. */
export function patchesGlobals(node: Node): boolean {
  if (node.type === 'AssignmentExpression' && isIntrinsic(node.left)) return true;
  if (node.type === 'UnaryExpression' && node.operator === 'delete' && isIntrinsic(node.argument)) return true;
  if (node.type === 'CallExpression' && DEFINER.test(dottedName(node.callee) ?? '') && isIntrinsic(node.arguments[0])) {
    return true;
  }
  let found = false;
  forEachChild(node, (child) => (found ||= child.type !== 'BlockStatement' && patchesGlobals(child)));
  return found;
}

/** Tells a file that takes a browser for granted from one that also runs without. */
export class BrowserGlobals {
  private readonly used = new Set<string>();
  private readonly declared = new Set<string>();
  private readonly polyfilled = new Set<string>();
  private asks = false;

  get needed(): boolean {
    return !this.asks && [...this.used].some((name) => !this.declared.has(name));
  }

  note(node: Node): void {
    const nameOf = (it: Node | undefined): string =>
      it?.type === 'Identifier' && BROWSER.test(it.name) ? it.name : '';
    if (node.type === 'UnaryExpression' && nameOf(typeofOperand(node))) this.asks = true;
    const name = nameOf(subjectOf(node));
    if (name) this.used.add(name);
    for (const binding of bindingsOf(node)) for (const bound of boundNames(binding)) this.declared.add(bound);
    if (node.type === 'ImportDeclaration' && POLYFILL.test(node.source.value))
      for (const { local } of node.specifiers) this.polyfilled.add(local.name);
  }

  /** Tells the executor of each use of a browser-only name, since the code may catch the error that it brings. */
  watch(node: Node, editor: SourceEditor): void {
    const used = usedNameOf(node);
    if (used?.type !== 'Identifier' && used?.type !== 'JSXIdentifier') return;
    const { name } = used;
    if (!BROWSER_ONLY.test(name) || this.polyfilled.has(name)) return;
    const report = `__cs.browserName("${name}",typeof ${name})`;
    if (node.type !== 'JSXOpeningElement') editor.replace(startOf(used), endOf(used), `(${report},${name})`);
    else editor.insert(endOf(node) - (node.selfClosing ? 2 : 1), ` {...${report}}`);
  }
}

function usedNameOf(node: Node): Node | undefined {
  if (node.type === 'JSXOpeningElement') return node.name;
  if (node.type === 'NewExpression' || node.type === 'CallExpression') return node.callee;
  return node.type === 'MemberExpression' && !node.computed ? node.object : undefined;
}

function subjectOf(node: Node): Node | undefined {
  if (node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression') return unwrap(node.object);
  if (node.type === 'BinaryExpression' && node.operator === 'instanceof') return node.right;
  if (node.type === 'ClassDeclaration') return node.superClass ?? undefined;
  return node.type === 'NewExpression' ? node.callee : undefined;
}

function bindingsOf(node: Node): Node[] {
  if (node.type === 'VariableDeclarator') return [node.id];
  if (node.type === 'ImportDeclaration') return node.specifiers.map(({ local }) => local);
  return isFunction(node) ? node.params : [];
}
