import type { Node, Program } from '@babel/types';
import type { DeclaredMethod } from '../../core/summary.js';
import type { Draft } from './draft.js';
import { isFunction, keyName } from './nodes.js';
import { functionsIn } from './scopes.js';
import { bareValue, propertyOf } from './values.js';

/** The methods that are no definitions: those of interfaces, abstract ones, and those of the object that a factory returns. */
export function findDeclaredMethods(draft: Draft, { body }: Program): DeclaredMethod[] {
  return body.flatMap((statement) => {
    const declaration = ('declaration' in statement && statement.declaration) || statement;
    const node = (declaration.type === 'VariableDeclaration' && declaration.declarations[0]) || declaration;
    const owner = 'id' in node && node.id?.type === 'Identifier' ? node.id.name : '';
    return membersOf(node).flatMap((member) => {
      const name =
        isMethod(member) && 'key' in member ? keyName(member.key, 'computed' in member && member.computed) : undefined;
      const type = member.type.startsWith('TS') ? shapeOf(draft.spell(member)) : '';
      return name === undefined ? [] : [{ owner, name, type }];
    });
  });
}

function membersOf(node: Node): readonly Node[] {
  if (node.type === 'TSInterfaceDeclaration' || node.type === 'ClassDeclaration') return node.body.body;
  if (node.type === 'TSTypeAliasDeclaration' && node.typeAnnotation.type === 'TSTypeLiteral')
    return node.typeAnnotation.members;
  const factory = (node.type === 'VariableDeclarator' && node.init) || node;
  if (!isFunction(factory)) return [];
  const last = factory.body.type === 'BlockStatement' ? factory.body.body.at(-1) : factory.body;
  const result = last?.type === 'ReturnStatement' ? last.argument : last;
  const made = result && bareValue(result);
  if (made?.type !== 'ObjectExpression') return [];
  const inner = functionsIn(factory.body.type === 'BlockStatement' ? factory.body.body : []);
  return made.properties.filter((property) => {
    const value = propertyOf(property)?.value;
    return isFunction(value) || (value?.type === 'Identifier' && inner.get(value.name) !== undefined);
  });
}

function isMethod(member: Node): boolean {
  if (member.type === 'ObjectMethod' || member.type === 'ObjectProperty') return true;
  if (member.type === 'TSPropertySignature') return member.typeAnnotation?.typeAnnotation.type === 'TSFunctionType';
  return member.type === 'TSMethodSignature' || (member.type === 'TSDeclareMethod' && member.abstract === true);
}

/** Without the names of the method, of its parameters and of other types, any of which may be renamed with it. */
function shapeOf(signature: string): string {
  return signature.replace(/^[^(]*|[\w$]+\??:|\b[A-Z][\w$]*|[;,]$/g, '').replaceAll('=>', ':');
}
