/** Tells the calls that add to an application or a router from the many others that are named alike. */
import type { CallExpression, Node, Program } from '@babel/types';
import { handlerIn, optionIn } from '../summary/entry.js';
import { dottedPath, forEachChild, isFunction, keyName, unwrap } from '../summary/nodes.js';

const FRAMEWORK = /['"](express|fastify|hono|@(fastify|hono)\/[\w-]+)([-/][\w/-]+)?['"]/;
/** These have routers that look the same, and no adapter. Nest's application is set up in another way. */
const OTHER_FRAMEWORK = /['"](koa|@koa\/router|koa-router|restify|polka|elysia|itty-router|@nestjs\/core)['"]/;
const MAKER = /^(express|(\w+\.)?(Promise)?Router|[fF]astify|\w*Hono)$/;
const USUAL_NAME = /^(app|router|fastify|server|instance)$/;
const ROUTER_TYPE = /\b(Express|Application|I?Router|FastifyInstance|Hono)\b/;
const REQUEST = /^_?(req|request)$/;
const VERB = /^(get|post|put|patch|delete|all|options|head)$/;
const SET_UP = /^(use|route|register|addHook|decorate\w*|set[A-Z]\w+|onError|notFound|param|set|enable|disable)$/;

export interface RouterCall {
  readonly call: CallExpression;
  /** The variable that holds the router, or '' where it is made on the spot. */
  readonly owner: string;
  readonly member: string;
  /** Absent for middleware and mounts. */
  readonly route?: { readonly method: string; readonly path: string };
}

const receiverOf = (node: Node): Node | undefined =>
  node.type === 'CallExpression' && node.callee.type === 'MemberExpression' ? unwrap(node.callee.object) : undefined;

const memberOf = ({ callee }: CallExpression): string =>
  (callee.type === 'MemberExpression' && keyName(callee.property, callee.computed)) || '';

/** `router.route('/a')`, which only names the path for the calls on it. */
const namesPath = (node: Node): node is CallExpression =>
  node.type === 'CallExpression' &&
  memberOf(node) === 'route' &&
  node.arguments.length === 1 &&
  node.arguments[0]?.type !== 'ObjectExpression';

function isMade(node: Node): boolean {
  if (node.type !== 'CallExpression' && node.type !== 'NewExpression') return false;
  const { callee } = node;
  const required = callee.type === 'CallExpression' && callee.arguments[0];
  if (required) return required.type === 'StringLiteral' && /^(express|fastify)$/.test(required.value);
  return MAKER.test(dottedPath(callee)?.join('.') ?? (node.type === 'CallExpression' ? memberOf(node) : ''));
}

/** Where a chain of calls on one router starts. */
function rootOf(expression: Node): Node {
  const node = unwrap(expression.type === 'AwaitExpression' ? expression.argument : expression);
  const receiver = isMade(node) ? undefined : receiverOf(node);
  const keepsRouter =
    node.type === 'CallExpression' &&
    [VERB, SET_UP, /^(basePath|withTypeProvider)$/].some((it) => it.test(memberOf(node)));
  return receiver && keepsRouter ? rootOf(receiver) : node;
}

export class Routers {
  private readonly owners = new Set<string>();
  private readonly importsFramework: boolean;

  constructor(
    program: Program,
    private readonly text: string,
  ) {
    this.importsFramework = FRAMEWORK.test(text);
    if (OTHER_FRAMEWORK.test(text)) return;
    if (this.importsFramework || /\(\s*_?req(uest)?\b|\bfastify\./.test(text)) this.findOwners(program);
  }

  get mayHaveAny(): boolean {
    return this.owners.size > 0;
  }

  read(node: Node): RouterCall | undefined {
    const receiver = receiverOf(node);
    if (!receiver || node.type !== 'CallExpression' || namesPath(node)) return undefined;
    const root = rootOf(receiver);
    const owner = root.type === 'Identifier' ? root.name : isMade(root) ? '' : undefined;
    if (owner === undefined || !this.owners.has(owner)) return undefined;
    const member = memberOf(node);
    const route = this.routeOf(node, member, receiver);
    return route || SET_UP.test(member) ? { call: node, owner, member, route } : undefined;
  }

  private routeOf({ arguments: args }: CallExpression, member: string, receiver: Node): RouterCall['route'] {
    const [first] = args;
    if (member === 'route' && args.length === 1 && first?.type === 'ObjectExpression') {
      const option = (name: RegExp): string => this.spell(optionIn(first, name));
      return {
        method: option(/^method$/)
          .replace(/[[\]'"]/g, '')
          .toUpperCase(),
        path: option(/^(url|path)$/),
      };
    }
    if (!VERB.test(member)) return undefined;
    const method = member.toUpperCase();
    for (let link: Node | undefined = receiver; link; link = receiverOf(link)) {
      if (namesPath(link)) return { method, path: this.spell(link.arguments[0]) };
    }
    // With one argument, Express reads a setting.
    return args.length > 1 ? { method, path: this.spell(first) } : undefined;
  }

  private spell(node: Node | undefined): string {
    if (node?.type === 'StringLiteral') return node.value;
    return this.text.slice(node?.start ?? 0, node?.end ?? 0).replace(/[\s`]/g, '');
  }

  private findOwners(node: Node): void {
    const { importsFramework } = this;
    if (importsFramework && isMade(node)) this.owners.add('');
    if (node.type === 'VariableDeclarator' && node.id.type === 'Identifier' && node.init) {
      const root = rootOf(node.init);
      const isAlias =
        root.type === 'Identifier' && this.owners.has(root.name) && !/\.get\([^,]*\)$/.test(this.spell(node.init));
      if ((importsFramework && isMade(root)) || isAlias) this.owners.add(node.id.name);
    }
    for (const parameter of isFunction(node) ? node.params : []) {
      if (parameter.type !== 'Identifier') continue;
      const isTyped = ROUTER_TYPE.test(this.spell(parameter.typeAnnotation ?? undefined));
      if (parameter.name === 'fastify' || (importsFramework && (isTyped || USUAL_NAME.test(parameter.name))))
        this.owners.add(parameter.name);
    }
    // A router that another file made shows by what it is given.
    const receiver = receiverOf(node);
    if (node.type === 'CallExpression' && receiver?.type === 'Identifier' && VERB.test(memberOf(node))) {
      const handler = handlerIn(node.arguments.at(-1));
      const [first] = isFunction(handler) ? handler.params : [];
      const takesRequest = first?.type === 'Identifier' && REQUEST.test(first.name);
      const isUsual = USUAL_NAME.test(receiver.name) && this.spell(node.arguments[0]).startsWith('/');
      if (isUsual && (takesRequest || (importsFramework && handler))) this.owners.add(receiver.name);
    }
    forEachChild(node, (child) => this.findOwners(child));
  }
}
