import { createHash } from 'node:crypto';
import { type AffectedFunction, extractChange, resolveRange } from '@confidence-scorer/diff-extraction';
import type { Diagnosis } from '@confidence-scorer/report';
import { git } from './host.js';
import { inCheckouts } from './ignored/in-checkouts.js';
import type { Job } from './job.js';

const FRAMEWORK =
  '"(express|fastify|hono|next|@nestjs/core|@trpc/server)"[[:space:]]*:|(^|[^[:alnum:]])(django|fastapi|flask)([^[:alnum:]]|$)';
const MANIFESTS = ['*package.json', '*pyproject.toml', '*requirements*.txt', '*Pipfile', '*manage.py'];
/** Only the executor knows a Python route for sure. */
const PYTHON_ROUTE = /^\s*@\w+\.(get|post|put|patch|delete|route)\(|^[^(]*def [a-z]\w*\(\s*(self,\s*)?request\b/;
const TRIES = 3;

function isRoute({ language, head, id }: AffectedFunction): boolean {
  if (!head) return false;
  if (language !== 'python') return head.exposure !== undefined && head.exposure.as !== 'schema';
  return PYTHON_ROUTE.test(head.source) && (/^\s*@/.test(head.source) || /views?\b|api/.test(id));
}

/** Starts the working tree's application as a run would. Undefined where it has no routes. */
export async function diagnoseApplication(given: Job): Promise<Diagnosis['application']> {
  const { config, host, options, python } = given;
  const { root } = given.range;
  const naming = await git(['grep', '-ilE', FRAMEWORK, '--', ...MANIFESTS], root, host).catch(() => '');
  if (naming.length === 0) return undefined;
  const range = await resolveRange({ repo: root, base: 'HEAD', env: options.env, signal: options.signal });
  // Against the empty tree, every function is an added one.
  const nothing = createHash(range.base.commit.length === 40 ? 'sha1' : 'sha256')
    .update('tree 0\0')
    .digest('hex');
  const { functions } = await extractChange(
    { ...range, base: { ...range.base, commit: nothing } },
    { exclude: config.exclude, python: python?.path, pythonFault: python?.fault, signal: options.signal },
  );
  const routes = functions.filter(isRoute);
  if (routes.length === 0) return undefined;
  const spread = routes.filter((_, index) => index % Math.ceil(routes.length / TRIES) === 0);
  const tried = spread.map(({ head, ...route }) => {
    const version = head && { ...head, exposure: head.exposure && { ...head.exposure, callable: false } };
    return { ...route, base: version, head: version, refactoring: undefined };
  });
  const { lookAtRoutes } = await import('@confidence-scorer/differential-runner');
  const look = await inCheckouts({ ...given, range }, { functions: tried, ignoredFiles: 'masked' }, (stage) =>
    lookAtRoutes({ ...stage.options, base: stage.options.head }),
  );
  return look && { routes: routes.length, ...look };
}
