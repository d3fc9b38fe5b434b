/** NestJS: a controller's routes, and what its decorators and the application put in front of them. */
import type { ClassDeclaration, Node, Program } from '@babel/types';
import { WHOLE_MODULE } from '../../affected-function.js';
import type { Definition, ModuleSummary, RoutingStep, Use } from '../../core/summary.js';
import { optionIn } from '../summary/entry.js';
import { boundNames, calleeName, forEachChild, keyName, positionOf } from '../summary/nodes.js';
import { spelt, usesIn } from './outside.js';

const VERB = /^(Get|Post|Put|Patch|Delete|All|Options|Head)$/;
/** Nest calls these, and no code names them. */
const HOOKS = ['canActivate', 'intercept', 'transform', 'catch', 'use'];
const ENHANCER = /(Guard|Interceptor|Pipe|Filter|Middleware)$/;
const GLOBAL = /^(use|useGlobal\w+|setGlobalPrefix|enable(Versioning|Cors)|forRoutes)$/;
const CONTROLLERS = String.raw`controller\.[jt]s$`;

const hasDecorator = (node: Node, name: RegExp): boolean =>
  'decorators' in node && node.decorators?.some(({ expression }) => name.test(calleeName(expression))) === true;

function withHooks(uses: readonly Use[]): Use[] {
  const enhancers = uses.filter(({ path }) => ENHANCER.test(path.at(-1) ?? ''));
  return [
    ...uses,
    ...enhancers.flatMap((use) => HOOKS.map((hook) => ({ ...use, path: [...use.path, hook], memberOnly: true }))),
  ];
}

export function withNest(summary: ModuleSummary, program: Program): ModuleSummary {
  const classes = program.body
    .map((statement) => ('declaration' in statement && statement.declaration) || statement)
    .filter((node): node is ClassDeclaration => node.type === 'ClassDeclaration' && Boolean(node.decorators?.length));
  const edits = new Map<string, (definition: Definition) => Definition>();
  for (const node of classes) {
    const [owner = ''] = boundNames(node);
    edits.set(owner, (definition) => withMetadata(definition, node, summary.typeImports ?? []));
    for (const member of hasDecorator(node, /^Controller$/) ? node.body.body : []) {
      if (member.type !== 'ClassMethod' || !hasDecorator(member, VERB)) continue;
      const entry = positionOf(member.body);
      // Its class's decorators guard it, and its parameters' classes validate them.
      const implied = [{ path: [owner] }, ...usesIn(member.params).types].map((link) => ({ ...link, ...entry }));
      edits.set(`${owner}.${keyName(member.key)}`, (it) => ({
        ...it,
        exposedAs: 'route',
        entry,
        uses: [...it.uses, ...implied],
      }));
    }
  }
  const definitions = summary.definitions
    .map((definition) => edits.get(definition.name)?.(definition) ?? definition)
    .map((definition) => ({ ...definition, uses: withHooks(definition.uses) }));
  return { ...summary, definitions, routing: [...(summary.routing ?? []), ...globalSteps(program)] };
}

/** The compiler emits the classes of a constructor's parameters, unless they were imported as types only. */
function withMetadata(definition: Definition, node: ClassDeclaration, typeImports: readonly string[]): Definition {
  const made = node.body.body.find((member) => member.type === 'ClassMethod' && member.kind === 'constructor');
  const injected =
    made?.type === 'ClassMethod' ? made.params.filter((parameter) => !hasDecorator(parameter, /^Inject/)) : [];
  const erased = usesIn(injected).types.filter(({ path }) => typeImports.includes(path[0] ?? ''));
  if (!definition.syntax || erased.length === 0) return definition;
  const marks = erased.map(({ path }) => ({ label: `type only ${path.join('.')}`, ...positionOf(node), children: [] }));
  return { ...definition, syntax: { ...definition.syntax, children: [...definition.syntax.children, ...marks] } };
}

function globalSteps(program: Program): RoutingStep[] {
  const steps: RoutingStep[] = [];
  const visit = (node: Node, holder: string): void => {
    const member =
      node.type === 'CallExpression' && node.callee.type === 'MemberExpression' && keyName(node.callee.property);
    const isCall = member && GLOBAL.test(member) && (member !== 'use' || calleeName(node) === 'app.use');
    const provided = node.type === 'ObjectExpression' && optionIn(node, /^provide$/);
    if (isCall || (provided && provided.type === 'Identifier' && provided.name.startsWith('APP_'))) {
      const uses = withHooks(usesIn([node]).uses).filter(({ path }) => !path[0]?.endsWith('Controller'));
      steps.push({ line: positionOf(node).line, cause: holder, text: spelt([node]), uses, before: CONTROLLERS });
    } else forEachChild(node, (child) => visit(child, holder));
  };
  for (const statement of program.body) visit(statement, boundNames(statement)[0] ?? WHOLE_MODULE);
  return steps;
}
