/** tRPC's procedures: each is a definition, whether a router's literal holds it or a constant. */
import type { Node, Program } from '@babel/types';
import { calleeName, dottedPath, keyName, unwrap } from '../summary/nodes.js';
import { propertyOf } from '../summary/values.js';
import { define, type Found, type Source } from './outside.js';

export function isProcedure(expression: Node): boolean {
  let node = unwrap(expression);
  const last =
    node.type === 'CallExpression' && node.callee.type === 'MemberExpression' && keyName(node.callee.property);
  if (last !== 'query' && last !== 'mutation') return false;
  while (node.type === 'CallExpression') {
    const { callee } = node;
    node = callee.type === 'MemberExpression' ? unwrap(callee.object) : callee;
  }
  return /procedure/i.test(dottedPath(node)?.at(-1) ?? '');
}

export function declaratorsOf({ body }: Program): { name: string; init: Node; exported: boolean }[] {
  return body.flatMap((statement) => {
    const exported = statement.type === 'ExportNamedDeclaration';
    const declaration = exported ? statement.declaration : statement;
    if (declaration?.type !== 'VariableDeclaration') return [];
    return declaration.declarations.flatMap(({ id, init }) =>
      id.type === 'Identifier' && init ? [{ name: id.name, init, exported }] : [],
    );
  });
}

/** Takes them out of the routers' literals. */
export function liftProcedures(program: Program, source: Source): Found {
  const found: Found = { definitions: [], routing: [] };
  if (!/procedure/i.test(source.text)) return found;
  const lift = (owner: string, expression: Node): void => {
    const value = unwrap(expression);
    const literal = value.type === 'CallExpression' && /router$/i.test(calleeName(value)) ? value.arguments[0] : value;
    if (literal?.type !== 'ObjectExpression') return;
    literal.properties = literal.properties.filter((shown) => {
      const { key, value: member } = propertyOf(shown) ?? {};
      if (!member) return true;
      const name = `${owner}.${key}`;
      if (!isProcedure(member)) lift(name, member);
      else
        found.definitions.push(
          define({ name, kind: 'static', exposedAs: 'procedure', code: [member], shown: [[shown, shown]] }, source),
        );
      return !isProcedure(member);
    });
  };
  for (const { name, init } of declaratorsOf(program)) lift(name, init);
  for (const statement of program.body)
    if (statement.type === 'ExportDefaultDeclaration') lift('default', statement.declaration);
  return found;
}

export function routersIn(program: Program, { text }: Source): Set<string> {
  const declarators = /trpc/i.test(text) ? declaratorsOf(program) : [];
  return new Set(
    declarators.flatMap(({ name, init }) =>
      /^(t\.router|router|createTRPCRouter)$/.test(calleeName(unwrap(init))) ? [name] : [],
    ),
  );
}
