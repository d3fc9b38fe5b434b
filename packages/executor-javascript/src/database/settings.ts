/** Every address leads to the throw-away database, so the variables that name one are given, and not varied. */
import type { LoadRequest } from '@confidence-scorer/executor-api';
import type { Circumstance } from '@confidence-scorer/input-generation';
import type { Bundle } from '../bundle/bundle-format.js';
import { builtin } from '../realm/patching.js';
import { fixedVariables } from '../world/asks.js';
import { unobserved } from '../world/journal.js';
import { variablesAsLoaded } from '../world/settings.js';

const { readFileSync } = builtin('fs');
const { join } = builtin('path');

const CLIENT =
  /require\(["'](?:pg|postgres|pg-promise|knex|kysely|typeorm|sequelize|better-sqlite3|@libsql\/|@prisma\/|drizzle-orm\/|[^"']*prisma)/;
const MAKES_CLIENT = /\b(?:PrismaClient|Pool|DataSource|Kysely|Sequelize|drizzle|knex|postgres)\b/;
const SQLITE_CLIENT = /require\(["'][^"']*(?:libsql|sqlite)/;
const SETTING =
  /\b(?:[A-Z]+_)?(?:DATABASE|DB|POSTGRES(?:QL)?|PG|DIRECT|TURSO)_?(?:[A-Z]+_)?(?:URL|URI|STRING|HOST|PORT|USER(?:NAME)?|PASS(?:WORD)?|NAME|DB|DATABASE|SSL)(?:_[A-Z_]+)?\b/g;

let loading: LoadRequest | undefined;
/** The variables that are fixed only because they look like a database's. */
let held: readonly string[] = [];

const isAmong = (name: string, surroundings: readonly Circumstance[] = []): boolean =>
  surroundings.some((one) => one.kind === 'variable' && one.name === name);

/** From a function's first line to the next that is indented no further, past the end of its parameters. */
function textAt(source: string, line: number): string {
  const [first = '', ...rest] = source.split('\n').slice(line - 1);
  const isLast = (text: string): boolean =>
    /\S/.test(text) && text.search(/\S/) <= first.search(/\S/) && !/^\s*[)}>].*(?:\{|=>)\s*$/.test(text);
  const end = rest.findIndex(isLast);
  return [first, ...(end === -1 ? rest : rest.slice(0, end))].join('\n');
}

/** What the function itself names is its behaviour, and an input like any other variable. */
function notItsOwn(names: readonly string[]): string[] {
  if (!loading || names.length === 0) return [...names];
  const { root, target, surroundings } = loading;
  const source = unobserved(() => readFileSync(join(root, target.file), 'utf8'));
  const words = new Set(textAt(source, target.line).split(/\W+/));
  return names.filter((name) => !words.has(name) && !isAmong(name, surroundings));
}

export function startSettings(request: LoadRequest): void {
  [loading, held] = [request, []];
}

/** The other version's function may name one, and then both must get the input's value. */
export function admitSettings(surroundings: readonly Circumstance[] | undefined): void {
  for (const name of held) {
    if (isAmong(name, surroundings)) fixedVariables.delete(name);
    else fixedVariables.add(name);
  }
}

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
  held = notItsOwn(names).filter((name) => !Object.hasOwn(variablesAsLoaded(), name));
  return { names: [...held], given: addresses.map((name) => ({ kind: 'variable', name, value })) };
}
