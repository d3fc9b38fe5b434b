/** A module's summary, with what the frameworks make of its code: routes, procedures and schemas. */
import type { Node, Program } from '@babel/types';
import type { Definition, ModuleSummary, RoutingStep } from '../../core/summary.js';
import { entryOf } from '../summary/entry.js';
import { boundNames, isErased, keyName, positionOf, unwrap } from '../summary/nodes.js';
import { summarizeProgram } from '../summary/statements.js';
import { withNest } from './nest.js';
import { type Source, spelt, usesIn } from './outside.js';
import { declaratorsOf, isProcedure, liftProcedures, routersIn } from './procedures.js';
import { liftRegistrations } from './registrations.js';

const NEXT_ROUTE = /(^|\/)app\/(.*\/)?route\.[jt]sx?$/;
const NEXT_PAGES_ROUTE = /(^|\/)pages\/api\/.*\.[jt]s$/;
const NEXT_MIDDLEWARE = /(^|\/)(middleware|proxy)\.[jt]s$/;
const METHOD = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;
const SCHEMA_LIBRARY = /^(zod(\/(v3|v4|mini|v4-mini))?|valibot)$/;
/** What these give is no schema. */
const NO_SCHEMA = /^((safe)?[pP]arse\w*|toJSONSchema|registry|function|implement|get\w+|is|config|parser)$/;

export function summarizeWithRoutes(program: Program, source: Source): ModuleSummary {
  const { file, text, withSyntax } = source;
  const [registrations, procedures] = [liftRegistrations(program, source), liftProcedures(program, source)];
  const plain = summarizeProgram(program, text, withSyntax, registrations.calls);
  const exposed = exposures(program, plain, source);
  const routers = routersIn(program, source);
  const own = plain.definitions.map((definition): Definition => {
    const exposedAs = exposed.get(definition.name);
    // Its procedures are checked themselves, so what serves the router is no caller of theirs.
    if (routers.has(definition.name)) return { ...definition, uses: [] };
    if (!exposedAs) return definition;
    const entry =
      exposedAs === 'procedure'
        ? entryOf(declaratorsOf(program).find(({ name }) => name === definition.name)?.init)
        : definition.entry;
    return { ...definition, exposedAs, entry, kind: definition.kind === 'constant' ? 'function' : definition.kind };
  });
  const isMiddleware = NEXT_MIDDLEWARE.test(file) && /['"]next[/-]|\bmatcher\b/.test(text);
  const summary = {
    ...plain,
    definitions: [...own, ...registrations.definitions, ...procedures.definitions],
    routing: [...registrations.routing, ...(isMiddleware ? middlewareSteps(program) : [])],
  };
  return text.includes('@nestjs/') ? withNest(summary, program) : summary;
}

function exposures(
  program: Program,
  summary: ModuleSummary,
  { file, text }: Source,
): Map<string, Definition['exposedAs']> {
  const found = new Map<string, Definition['exposedAs']>();
  for (const [name, { from, path }] of summary.exports) {
    const isRoute = NEXT_ROUTE.test(file) ? METHOD.test(name) : NEXT_PAGES_ROUTE.test(file) && name === 'default';
    // Behind such a route lie procedures or a library's own, and no request to its path alone reaches them.
    if (isRoute && from === undefined && !/@trpc\/|NextAuth\(/.test(text)) found.set(path.join('.'), 'route');
  }
  const schemas = new Set<string>();
  const isSchemaName = (name: string): boolean => {
    const from = summary.links.get(name)?.from;
    return (
      schemas.has(name) ||
      (from !== undefined && (SCHEMA_LIBRARY.test(from) || (name.endsWith('Schema') && importsSchemas)))
    );
  };
  const importsSchemas = [...summary.links.values()].some(({ from = '' }) => SCHEMA_LIBRARY.test(from));
  const exported = new Set([...summary.exports.values()].flatMap(({ from, path }) => (from ? [] : [path.join('.')])));
  for (const { name, init } of declaratorsOf(program)) {
    if (isProcedure(init)) found.set(name, 'procedure');
    else if (buildsOn(unwrap(init), isSchemaName)) schemas.add(name);
    if (schemas.has(name) && exported.has(name)) found.set(name, 'schema');
  }
  return found;
}

/** Whether it is a chain of calls that starts at a schema or at its library, and gives a schema. */
function buildsOn(expression: Node, isSchemaName: (name: string) => boolean): boolean {
  if (expression.type !== 'CallExpression') return false;
  let node: Node = expression;
  while (node.type === 'CallExpression' || node.type === 'MemberExpression') {
    if (node.type === 'MemberExpression' && NO_SCHEMA.test(keyName(node.property, node.computed) ?? '')) return false;
    node = unwrap(node.type === 'CallExpression' ? node.callee : node.object);
  }
  const isCalledItself =
    expression.callee === node &&
    node.type === 'Identifier' &&
    (NO_SCHEMA.test(node.name) || node.name.endsWith('Schema'));
  return node.type === 'Identifier' && isSchemaName(node.name) && !isCalledItself;
}

function middlewareSteps({ body }: Program): RoutingStep[] {
  return body
    .filter((statement) => statement.type !== 'ImportDeclaration' && !isErased(statement))
    .map((statement) => ({
      line: positionOf(statement).line,
      cause: boundNames(statement)[0] ?? 'default',
      text: spelt([statement]),
      uses: usesIn([statement]).uses,
      before: `${NEXT_ROUTE.source}|${NEXT_PAGES_ROUTE.source}`,
    }));
}
