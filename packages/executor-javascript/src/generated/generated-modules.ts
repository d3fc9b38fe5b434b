/** Modules that a build would generate are made for each revision, outside its root. */
import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Revision, RuntimeSettings } from '@confidence-scorer/executor-api';
import { FileFinder, type Import } from '../bundle/file-finder.js';
import { createConfigReader } from '../bundle/project-config.js';
import type { Source } from '../bundle/resolver.js';
import { nearness, type PrismaSchema, prismaSchemas } from '../project-files.js';
import { type PrismaClient, prismaClientFor } from './prisma-client.js';

const PACKAGE = /^@prisma\/client(?:\/(?:edge|wasm|default|index)(?:\.js)?)?$/;
const MODULES = ['index', 'client', 'browser', 'enums', 'models', 'edge', 'default', 'wasm'];

function outputOf({ folder, text }: PrismaSchema): string | undefined {
  const generator = text
    .match(/^\s*generator\s[^}]*/gm)
    ?.find((block) => /provider\s*=\s*"prisma-client(?:-js)?"/.test(block));
  const output = /^\s*output\s*=\s*"([^"]+)"/m.exec(generator ?? '')?.[1];
  const path = output && posix.join(folder, output).replace(/\/$/, '');
  return path && !path.startsWith('..') && !path.includes('node_modules') ? path : undefined;
}

export class GeneratedModules {
  /** What an executor has to read for those that were made so far, by the path of the module that leads to each. */
  readonly folders = new Map<string, readonly string[]>();
  private readonly root: string;
  private readonly types = new Map<PrismaSchema, string | undefined>();
  /** With a module that imports each. */
  private readonly wanted = new Map<PrismaSchema, string>();
  private configOf: ReturnType<typeof createConfigReader> | undefined;
  private found: { readonly schemas: readonly PrismaSchema[]; readonly finder: FileFinder } | undefined;

  constructor(
    private readonly revision: Revision,
    private readonly settings: RuntimeSettings,
  ) {
    this.root = realpathSync(revision.root);
  }

  /** `isMissing` says that neither the revision nor an installed package has the module. */
  async resolve(request: Import, isMissing: boolean): Promise<Source | undefined> {
    const schema = this.schemaBehind(request, isMissing);
    const client = schema && (await this.make(schema, request.importer));
    // Where it could not be made, the one that is installed or committed is better than the reason.
    if (!schema || !client || (!client.types && !isMissing)) return undefined;
    const path = `${schema.folder}generated-client.cjs`;
    const location = join(this.settings.folder, `client-${this.found?.schemas.indexOf(schema)}.cjs`);
    if (!this.folders.has(path)) writeFileSync(location, `module.exports = require(${JSON.stringify(client.entry)});`);
    this.folders.set(path, client.folders);
    return { path, location };
  }

  /** The declaration file behind an import that the compiler cannot find. One that is still to be made is noted as wanted. */
  readonly typesOf = (specifier: string, importer: string): string | undefined => {
    const config = (this.configOf ??= createConfigReader(this.root))(join(this.root, importer, '..'));
    const schema = this.schemaBehind({ specifier, importer, config, isForeign: false }, true);
    if (schema && !this.types.has(schema)) this.wanted.set(schema, importer);
    return schema && this.types.get(schema);
  };

  /** False if no types were wanted. */
  async makeWanted(): Promise<boolean> {
    const wanted = [...this.wanted];
    for (const [schema, importer] of wanted) await this.make(schema, importer);
    for (const [schema] of wanted) this.wanted.delete(schema);
    return wanted.length > 0;
  }

  private async make(schema: PrismaSchema, importer: string): Promise<PrismaClient | undefined> {
    const client = await prismaClientFor(
      schema,
      this.root,
      [join(this.root, schema.folder), join(this.root, importer, '..')],
      this.settings,
    );
    this.types.set(schema, client?.types);
    return client;
  }

  private schemaBehind(request: Import, isMissing: boolean): PrismaSchema | undefined {
    const { specifier, importer } = request;
    if (!isMissing && !/prisma|generated/.test(specifier)) return undefined;
    const { schemas, finder } = (this.found ??= this.find());
    if (PACKAGE.test(specifier))
      return schemas.toSorted((a, b) => nearness(b.folder, importer) - nearness(a.folder, importer))[0];
    const path = schemas.length > 0 ? finder.find(request) : undefined;
    return schemas.find((one) => path !== undefined && posix.dirname(path) === outputOf(one));
  }

  /** Empty files mark where the modules would be, so that an import is followed there by the project's own settings. */
  private find(): NonNullable<GeneratedModules['found']> {
    const { root } = this;
    const schemas = prismaSchemas(root, (path) => readFileSync(join(root, path), 'utf8'));
    const tree = join(realpathSync(this.settings.folder), 'generated');
    for (const output of schemas.flatMap((schema) => outputOf(schema) ?? [])) {
      mkdirSync(join(tree, output), { recursive: true });
      for (const name of MODULES) writeFileSync(join(tree, output, `${name}.ts`), '');
    }
    return { schemas, finder: new FileFinder(root, tree, this.revision.aliases) };
  }
}
