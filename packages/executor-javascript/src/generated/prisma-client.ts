/** Prisma's client for one schema, made by the project's own Prisma with no download and none of the project's generators. */
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, sep } from 'node:path';
import { executorEnvironment, type RuntimeSettings } from '@confidence-scorer/executor-api';
import { nodeCommand, nodeFiles } from '../node-command.js';
import { type PrismaSchema, providerOf } from '../project-files.js';

export interface PrismaClient {
  /** The module that stands for all of the generated ones. */
  readonly entry: string;
  readonly types: string | undefined;
  /** What an executor has to read to load it. */
  readonly folders: readonly string[];
}

/** The first version whose client needs no native engine. */
const OLDEST = [6, 16] as const;
/** Node's permission model forbids `process.binding`, which the command asks only for constants. */
const PRELOAD = `process.binding = () => Object.fromEntries(['os', 'fs'].map((name) => [name, require(name).constants]));`;
const GENERATE_SECONDS = 120;
/** The two sides mostly have the same schema. */
const made = new Map<string, { readonly folder: string; readonly client: Promise<PrismaClient> }>();

const packagesAround = (path: string): string => /^.*?[\\/]node_modules(?=[\\/])/.exec(path)?.[0] ?? path;

/** Never one in `root`: a change can commit any script under that name, and it would run with no interception. */
function findPackage(name: string, folders: readonly string[], root?: string): string | undefined {
  return folders
    .flatMap((folder) => createRequire(folder + sep).resolve.paths(name) ?? [])
    .map((path) => join(path, name))
    .filter((path) => existsSync(join(path, 'package.json')))
    .map((path) => realpathSync(path))
    .find((path) => root === undefined || !(path + sep).startsWith(root + sep));
}

function isRecent(prisma: string): boolean {
  const { version } = JSON.parse(readFileSync(join(prisma, 'package.json'), 'utf8')) as { version: string };
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return major > OLDEST[0] || (major === OLDEST[0] && minor >= OLDEST[1]);
}

/** Every SQL database becomes PostgreSQL, whose column types are not the others'. */
function forPostgres(schema: PrismaSchema, isSeven: boolean): string {
  const kept = (key: string): string => new RegExp(`^\\s*${key}\\s*=.*$`, 'm').exec(schema.text)?.[0] ?? '';
  const isOwn = providerOf(schema).startsWith('postgres');
  const models = schema.text.replace(/^\s*(?:generator|datasource)\s+\w+\s*\{[^]*?^\s*\}/gm, '');
  const url = isSeven ? '' : 'url = "postgresql://localhost/postgres"';
  return [
    `generator client {\nprovider = "prisma-client-js"\noutput = "client"\nengineType = "client"\n${isOwn ? kept('previewFeatures') : ''}\n}`,
    `datasource ${/^\s*datasource\s+(\w+)/m.exec(schema.text)?.[1]} {\nprovider = "postgresql"\n${url}\n${kept('schemas')}\n${kept('relationMode')}\n}`,
    isOwn ? models : models.replace(/@db\.\w+(?:\([^)]*\))?|^\s*@@(?:index|fulltext)\b.*|\(length: \d+\)/gm, ''),
  ].join('\n');
}

/** Whatever the code gives its client to connect with, it gets the driver that leads to the throw-away server. */
const entryOf = (adapter: string): string => `const generated = require('./client/index.js');
class PrismaClient extends generated.PrismaClient {
  constructor({ adapter, datasources, datasourceUrl, accelerateUrl, ...options } = {}) {
    const isOwn = adapter?.adapterName === '@prisma/adapter-pg';
    super({ ...options, adapter: isOwn ? adapter : new (require(${JSON.stringify(adapter)}).PrismaPg)({ user: 'postgres' }) });
  }
}
module.exports = { ...generated, PrismaClient };
`;

async function generate(
  schema: PrismaSchema,
  packages: Packages,
  folder: string,
  settings: RuntimeSettings,
): Promise<PrismaClient> {
  const { prisma, client, adapter } = packages;
  for (const name of ['home', 'tmp', 'node_modules/@prisma']) mkdirSync(join(folder, name), { recursive: true });
  const links = {
    prisma,
    '@prisma/client': client,
    '@prisma/client-runtime-utils': findPackage('@prisma/client-runtime-utils', [client]),
  };
  for (const [name, real] of Object.entries(links))
    if (real) symlinkSync(real, join(folder, 'node_modules', name), 'junction');
  writeFileSync(join(folder, 'package.json'), '{}');
  writeFileSync(join(folder, 'preload.cjs'), PRELOAD);
  writeFileSync(join(folder, 'schema.prisma'), forPostgres(schema, !existsSync(join(client, 'runtime', 'library.js'))));
  const folders = [folder, ...new Set([prisma, client, adapter].map(packagesAround))];
  const view = { cwd: folder, readable: [...nodeFiles(), ...folders.slice(1)], writable: [folder] };
  const run = [
    '--require',
    './preload.cjs',
    join(prisma, 'build', 'index.js'),
    'generate',
    '--schema',
    'schema.prisma',
    '--no-hints',
  ];
  const { program, args } =
    settings.contain?.((writable) => nodeCommand(run, writable), view) ?? nodeCommand(run, [folder]);
  // It fetches the engines that it is not shown, though it uses none.
  const engines = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, PRISMA_QUERY_ENGINE_LIBRARY: process.execPath };
  const env = executorEnvironment(folder, {
    ...engines,
    CHECKPOINT_DISABLE: '1',
    PRISMA_ENGINES_MIRROR: 'file:',
    NO_COLOR: '1',
  });
  const said = await new Promise<string>((resolve) => {
    const options = { cwd: folder, env, timeout: GENERATE_SECONDS * 1000, killSignal: 'SIGKILL' as const };
    execFile(program, args, options, (error, _output, errors) =>
      resolve(error ? errors || error.message : ''),
    ).stdin?.end();
  });
  const entry = join(folder, 'entry.cjs');
  const runtime = join(folder, 'client', 'runtime', 'client.js');
  const isMade = existsSync(join(folder, 'client', 'index.js'));
  const reason = `prisma generate failed: ${said.replace(/\s+/g, ' ').slice(0, 300)}`;
  writeFileSync(entry, isMade ? entryOf(adapter) : `throw new Error(${JSON.stringify(reason)});`, { flag: 'wx' });
  // Code may import the classes of its errors from the package, so there must be no second copy of them.
  if (isMade && realpathSync(runtime).startsWith(folder + sep))
    writeFileSync(runtime, "module.exports = require('@prisma/client/runtime/client');");
  return { entry, folders, types: isMade ? join(folder, 'client', 'index.d.ts') : undefined };
}

interface Packages {
  readonly prisma: string;
  readonly client: string;
  readonly adapter: string;
}

/** Undefined where the project has no Prisma that can make one. `from` are folders whose packages count. */
export function prismaClientFor(
  schema: PrismaSchema,
  root: string,
  from: readonly string[],
  settings: RuntimeSettings,
): Promise<PrismaClient> | undefined {
  const client = findPackage('@prisma/client', from, root);
  const prisma = findPackage('prisma', client ? [...from, client] : from, root);
  if (!prisma || !client || !isRecent(prisma) || providerOf(schema) === 'mongodb') return undefined;
  const adapter =
    findPackage('@prisma/adapter-pg', from, root) ??
    dirname(createRequire(import.meta.url).resolve('@prisma/adapter-pg'));
  const key = createHash('sha256').update(`${prisma}\0${schema.text}`).digest('hex').slice(0, 12);
  const known = made.get(key);
  // One of another run goes when that run ends.
  if (known && dirname(dirname(known.folder)) === dirname(settings.folder)) return known.client;
  const folder = join(settings.folder, `prisma-${key}`);
  const generated = generate(schema, { prisma, client, adapter }, folder, settings);
  made.set(key, { folder, client: generated });
  return generated;
}
