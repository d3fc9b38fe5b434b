import type { Bundle } from '../bundle/bundle-format.js';
import type { Callable } from '../realm/kinds.js';

const SERVER_PACKAGE =
  /^((node:)?(fs|net|child_process|http2?)(\/promises)?|server-only|next\/(headers|server|cache)|express|fastify|@nestjs\/.*|pg|postgres|mysql2|mongoose|ioredis|@prisma\/adapter-.*|nodemailer)$/;

export const isServerAction = (code: string): boolean => /^\s*(["']use strict["'];\s*)?["']use server["']/.test(code);

/**
 * Whether the module is to get a browser's globals. Server code often imports a file that also holds something for
 * the browser, and must not be taken for browser code: it would skip its own set-up, and libraries would refuse it.
 * Where the other version is browser code, so is this one: a moved import must not take the globals away.
 */
export function runsInBrowser({ modules }: Pick<Bundle, 'modules'>, file: string, eitherDoes = false): boolean {
  if (!Object.values(modules).some(({ browser }) => browser)) return false;
  if (eitherDoes || modules[file]?.browser || /\.[jt]sx$/.test(file)) return !isServerAction(modules[file]?.code ?? '');
  const reached = new Set([file]);
  for (const path of reached) {
    const { code = '', imports = [], links = {} } = modules[path] ?? {};
    // A browser calls an action over the network, so what that imports says nothing of its caller.
    if (isServerAction(code)) {
      if (path === file) return false;
      continue;
    }
    if (imports.some((specifier) => SERVER_PACKAGE.test(specifier))) return false;
    for (const link of Object.values(links)) reached.add(link);
  }
  return true;
}

/** What browser code imports in place of server actions: it loads nothing of theirs before it calls one. */
export function actionsOf(code: string, load: () => unknown): object {
  const names = Array.from(
    /__export\(\w+, \{[^}]*/.exec(code)?.[0].matchAll(/([\w$]+): \(\) =>/g) ?? [],
    ([, name = '']) => name,
  );
  const action =
    (name: string) =>
    async (...args: unknown[]) =>
      (load() as Record<string, Callable>)[name]?.(...args);
  return { __esModule: true, ...Object.fromEntries(names.map((name) => [name, action(name)])) };
}
