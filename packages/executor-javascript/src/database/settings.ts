/** Every address leads to the throw-away database, so the variables that name one are given, and never varied. */
import type { Circumstance } from '@confidence-scorer/input-generation';
import type { Bundle } from '../bundle/bundle-format.js';

const CLIENT =
  /require\(["'](?:pg|postgres|pg-promise|knex|kysely|typeorm|sequelize|better-sqlite3|@libsql\/|@prisma\/|drizzle-orm\/|[^"']*prisma)/;
const MAKES_CLIENT = /\b(?:PrismaClient|Pool|DataSource|Kysely|Sequelize|drizzle|knex|postgres)\b/;
const SQLITE_CLIENT = /require\(["'][^"']*(?:libsql|sqlite)/;
const SETTING =
  /\b(?:[A-Z]+_)?(?:DATABASE|DB|POSTGRES(?:QL)?|PG|DIRECT|TURSO)_?(?:[A-Z]+_)?(?:URL|URI|STRING|HOST|PORT|USER(?:NAME)?|PASS(?:WORD)?|NAME|DB|DATABASE|SSL)(?:_[A-Z_]+)?\b/g;

export function connectionSettings({ modules }: Bundle, file: string): { names: string[]; given: Circumstance[] } {
  const sources = Object.values(modules).map(({ code }) => code);
  if (!sources.some((code) => CLIENT.test(code))) return { names: [], given: [] };
  const names = [...new Set(sources.flatMap((code) => code.match(SETTING) ?? []))];
  const value = sources.some((code) => SQLITE_CLIENT.test(code))
    ? 'file:app.db'
    : 'postgres://app:app@localhost:5432/app';
  const addresses = names.filter((name) => /URL|URI|STRING/.test(name));
  // Such a module asks for it to choose its logging and pooling, and each value would start both sides again.
  const readers = Object.entries(modules).filter(([, { code }]) => code.includes('NODE_ENV'));
  if (readers.every(([path, { code }]) => path !== file && MAKES_CLIENT.test(code))) names.push('NODE_ENV');
  return { names, given: addresses.map((name) => ({ kind: 'variable', name, value })) };
}
