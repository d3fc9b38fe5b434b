import type { Node } from '@babel/types';
import type { SourceEditor } from './source-editor.js';
import { endOf, startOf } from './syntax.js';

/** esbuild refuses a top-level `await` in CommonJS, so it goes through disguised as a call of this name. */
const AWAIT = '__csAwait';

export function restoreAwaits(code: string): string {
  return code.replaceAll(`${AWAIT}(`, 'await (');
}

/** Notes what kind of module a file is, and hands the loader the forms that CommonJS lacks. */
export class ModuleSyntax {
  esm = false;
  async = false;
  decorated = false;
  readonly stars: string[] = [];

  constructor(private readonly editor: SourceEditor) {}

  note(node: Node): void {
    if (/^(Import|Export\w+)Declaration$/.test(node.type)) this.esm = true;
    if (node.type === 'MetaProperty' && node.meta.name === 'import') this.esm = true;
    if (node.type === 'ExportAllDeclaration' && node.exportKind !== 'type') this.stars.push(node.source.value);
    if (node.type === 'Decorator') this.decorated = true;
  }

  /** Returns false where the node's children are still to be visited. */
  rewrite(node: Node, inFunction: boolean, visit: (node: Node) => void): boolean {
    const { editor } = this;
    if (node.type === 'Import') editor.replace(startOf(node), endOf(node), '__csModule.import');
    if (inFunction) return false;
    if (node.type === 'AwaitExpression') {
      this.async = this.esm = true;
      editor.replace(startOf(node), startOf(node) + 'await'.length, `__csModule.awaited(${AWAIT}(`);
      visit(node.argument);
      editor.after(node, '))');
      return true;
    }
    if (node.type === 'ForOfStatement' && node.await) {
      this.async = this.esm = true;
      editor.replace(startOf(node), startOf(node.left), 'for (');
      editor.wrap(node.right, `${AWAIT}(__csModule.collect(`, '))', () => visit(node.right));
      editor.wrap(node.body, '{__cs.step();', '}', () => visit(node.body));
      return true;
    }
    return false;
  }
}
