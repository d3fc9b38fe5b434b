import { existsSync, realpathSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, isAbsolute, join, sep } from 'node:path';
import type { Revision } from '@confidence-scorer/executor-api';
import { FileFinder, type Import, ownPath } from './file-finder.js';
import type { FolderConfig } from './project-config.js';

export interface ResolverOptions extends Pick<Revision, 'root' | 'aliases' | 'locateIgnored'> {
  readonly workingTree?: string;
  readonly generated?: {
    resolve(request: Import, isMissing: boolean): Promise<Source | undefined>;
    readonly folders: ReadonlyMap<string, readonly string[]>;
  };
}

export interface Source {
  /** From the root, with forward slashes. */
  readonly path: string;
  /** Where its text is: in the root, or for a git-ignored file wherever the revision says. */
  readonly location: string;
}

const packageName = (specifier: string): string => /^(@[^/]+\/)?[^/]*/.exec(specifier)?.[0] ?? specifier;

/** Finds a revision's own files. What it does not find is left for Node to resolve when it is loaded. */
export class Resolver {
  private readonly inRevision: FileFinder;
  private readonly inWorkingTree: FileFinder | undefined;

  constructor(
    private readonly options: ResolverOptions,
    private readonly configOf: (folder: string) => FolderConfig,
  ) {
    const { root, aliases, workingTree, locateIgnored } = options;
    this.inRevision = new FileFinder(root, root, aliases);
    this.inWorkingTree =
      workingTree && locateIgnored ? new FileFinder(root, realpathSync(workingTree), aliases) : undefined;
  }

  async resolve(specifier: string, importer: string): Promise<Source | undefined> {
    if (isBuiltin(specifier) || isAbsolute(specifier)) return undefined;
    const { root, locateIgnored } = this.options;
    const folder = dirname(join(root, importer));
    const installed = this.installedFolder(specifier, folder);
    const isForeign = installed !== undefined && ownPath(root, installed) === undefined;
    const request = { specifier, importer, config: this.configOf(folder), isForeign };
    const path = this.inRevision.find(request);
    const generated = await this.options.generated?.resolve(request, path === undefined && installed === undefined);
    if (generated) return generated;
    if (path) return { path, location: join(root, path) };
    const ignored = this.inWorkingTree?.find(request);
    const location = ignored && (await locateIgnored?.(ignored));
    return ignored && location ? { path: ignored, location } : undefined;
  }

  /** The real folder outside the root that holds an installed package, and its own dependencies with it. */
  externalFolder(specifier: string, importer: string): string | undefined {
    const { root } = this.options;
    const folder = this.installedFolder(specifier, dirname(join(root, importer)));
    if (!folder || folder.startsWith(root + sep)) return undefined;
    return /^.*?[\\/]node_modules(?=[\\/])/.exec(folder)?.[0] ?? folder;
  }

  private installedFolder(specifier: string, from: string): string | undefined {
    if (specifier.startsWith('.') || isBuiltin(specifier)) return undefined;
    for (let folder = from; folder.length >= this.options.root.length; folder = dirname(folder)) {
      const path = join(folder, 'node_modules', packageName(specifier));
      if (existsSync(path)) return realpathSync(path);
      if (folder === dirname(folder)) break;
    }
    return undefined;
  }
}
