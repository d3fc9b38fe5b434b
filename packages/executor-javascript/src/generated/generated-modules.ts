/** Modules that a build would generate are made for each revision, outside its root. */
import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Revision, RuntimeSettings } from '@confidence-scorer/executor-api';
import { FileFinder, type Import } from '../bundle/file-finder.js';
import type { Source } from '../bundle/resolver.js';
import { nearness, type PrismaSchema, prismaSchemas } from '../project-files.js';
import { prismaClientFor } from './prisma-client.js';

const PACKAGE = /^@prisma\/client(?:\/(?:edge|wasm|default|index)(?:\.js)?)?$/;
const MODULES = ['index', 'client', 'browser', 'enums', 'models', 'edge', 'default', 'wasm'];

function outputOf({ folder, text }: PrismaSchema): string | undefined {
  const generator = text.match(/^\s*generator\s[^}]*/gm)?.find((block) => /provider\s*=\s*"prisma-client(?:-js)?"/.test(block));
  const output = /^\s*output\s*=\s*"([^"]+)"/m.exec(generator ?? '')?.[1];
  const path = output && posix.join(folder, output).replace(/\/$/, '');
  return path && !path.startsWith('..') && !path.includes('node_modules') ? path : undefined;
}

export class GeneratedModules {
  /** What an executor has to read for those that were made so far, by the path of the module that leads to each. */
  readonly folders = new Map<string, readonly string[]>();
  private found: { readonly schemas: readonly PrismaSchema[]; readonly finder: FileFinder } | undefined;

  constructor(
    private readonly revision: Revision,
    private readonly settings: RuntimeSettings,
  ) {}

  /** `isMissing` says that neither the revision nor an installed package has the module. */
  async resolve(request: Import, isMissing: boolean): Promise<Source | undefined> {
    const { specifier, importer } = request;
    if (!isMissing && !/prisma|generated/.test(specifier)) return undefined;
    const { schemas, finder } = (this.found ??= this.find());
    const path = schemas.length > 0 ? finder.find(request) : undefined;
    const [schema] = PACKAGE.test(specifier)
      ? schemas.toSorted((a, b) => nearness(b.folder, importer) - nearness(a.folder, importer))
      : schemas.filter((one) => path !== undefined && posix.dirname(path) === outputOf(one));
    const { root } = this.revision;
    const from = schema && [join(root, schema.folder), join(root, importer, '..')];
    const client = schema && from && (await prismaClientFor(schema, from, this.settings));
    if (!client) return undefined;
    const source = { path: `${schema.folder}generated-client.cjs`, location: join(this.settings.folder, `client-${schemas.indexOf(schema)}.cjs`) };
    if (!this.folders.has(source.path)) writeFileSync(source.location, `module.exports = require(${JSON.stringify(client.entry)});`);
    this.folders.set(source.path, client.folders);
    return source;
  }

  /** Empty files mark where the modules would be, so that an import is followed there by the project's own settings. */
  private find(): NonNullable<GeneratedModules['found']> {
    const { root, aliases } = this.revision;
    const schemas = prismaSchemas(root, (path) => readFileSync(join(root, path), 'utf8'));
    const tree = join(realpathSync(this.settings.folder), 'generated');
    for (const output of schemas.flatMap((schema) => outputOf(schema) ?? [])) {
      mkdirSync(join(tree, output), { recursive: true });
      for (const name of MODULES) writeFileSync(join(tree, output, `${name}.ts`), '');
    }
    return { schemas, finder: new FileFinder(realpathSync(root), tree, aliases) };
  }
}
