/** Lets the executor reach what a module does not export, and tells it which members of a class are not public. */
import type { BlockStatement, CallExpression, Class, Node, Program, TSModuleBlock } from '@babel/types';
import type { SourceEditor } from './source-editor.js';
import { boundNames, dottedName, isFunction, startOf, unwrap } from './syntax.js';

function declaredNames(node: Node | null | undefined): string[] {
  if (!node || ('declare' in node && node.declare)) return [];
  switch (node.type) {
    case 'ExportNamedDeclaration':
    case 'ExportDefaultDeclaration':
      return declaredNames(node.declaration);
    case 'VariableDeclaration':
      return node.declarations.flatMap(({ id }) => boundNames(id));
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
    case 'TSEnumDeclaration':
      return boundNames(node.id ?? null);
    case 'TSModuleDeclaration': {
      // A namespace that holds only types does not exist at run time.
      const inner = node.body?.type === 'TSModuleBlock' ? node.body.body : [node.body];
      return inner.flatMap(declaredNames).length > 0 ? boundNames(node.id) : [];
    }
    default:
      return [];
  }
}

export function exposeBindings(
  block: Program | BlockStatement | TSModuleBlock,
  namespace: string,
  editor: SourceEditor,
): void {
  const names = new Set(block.body.flatMap(declaredNames));
  if (names.size === 0) return;
  const cases = [...names].map((name) => `case ${JSON.stringify(name)}:return ${name};`).join('');
  const lines = `${block.loc?.start.line},${block.loc?.end.line}`;
  editor.open(
    block,
    `__csModule.expose(${JSON.stringify(namespace)},${lines},(__csName)=>{switch(__csName){${cases}}});`,
  );
}

/** The functions of an IIFE, UMD or AMD call, whose bodies are a module's scope in all but syntax. */
export function wrapperFunctions(call: CallExpression): Node[] {
  let callee = unwrap(call.callee);
  if (callee.type === 'MemberExpression' && /^(call|apply)$/.test(dottedName(callee.property) ?? '')) {
    callee = unwrap(callee.object);
  }
  if (!isFunction(callee) && dottedName(callee) !== 'define') return [];
  return [callee, ...call.arguments.map(unwrap)].filter(isFunction);
}

const isRestricted = (node: Node): boolean =>
  'accessibility' in node && (node.accessibility === 'private' || node.accessibility === 'protected');

export function registerClass(node: Class, editor: SourceEditor): void {
  const restricted: string[] = [];
  const hashNames = new Set<string>();
  for (const member of node.body.body) {
    if (!('key' in member)) continue;
    const name = dottedName(member.key) ?? '';
    if (member.key.type === 'PrivateName') hashNames.add(name);
    else if (isRestricted(member) && !member.static) restricted.push(name);
    if (member.type === 'ClassMethod') restricted.push(...member.params.filter(isRestricted).flatMap(boundNames));
  }
  const readers = [...hashNames].map((name) => `["${name}",(o)=>o.${name}]`).join();
  editor.insert(startOf(node.body) + 1, `static{__cs.declare(this,${JSON.stringify(restricted)},[${readers}]);}`);
}
