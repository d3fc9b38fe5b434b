import { existsSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parse } from 'jsonc-parser';

export interface CompilerOptions {
  readonly target?: string;
  readonly moduleResolution?: string;
  readonly strict?: boolean;
  readonly alwaysStrict?: boolean;
  readonly jsx?: string;
  readonly jsxFactory?: string;
  readonly jsxFragmentFactory?: string;
  readonly jsxImportSource?: string;
  readonly experimentalDecorators?: boolean;
  readonly emitDecoratorMetadata?: boolean;
  readonly useDefineForClassFields?: boolean;
  readonly verbatimModuleSyntax?: boolean;
  readonly esModuleInterop?: boolean;
  /** Absolute. */
  readonly baseUrl?: string;
  readonly paths?: Readonly<Record<string, readonly string[]>>;
  /** The folder of the file that set `paths`. */
  readonly pathsFolder?: string;
}

interface TsConfig {
  readonly extends?: string | readonly string[];
  readonly references?: readonly { readonly path: string }[];
  readonly compilerOptions?: CompilerOptions;
}

export interface Manifest {
  readonly name?: string;
  readonly type?: string;
}

/** JSON with comments. Of a broken file, what can be read counts, as it does for TypeScript. */
export function readSettings<T>(file: string): T | undefined {
  return isFile(file) ? ((parse(legacyHookDecode(readFileSync(file))) as T) ?? undefined) : undefined;
}

function isFile(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    return false;
  }
}

function locateConfig(specifier: string, from: string): string | undefined {
  const folders = specifier.startsWith('.') ? [dirname(from)] : (createRequire(from).resolve.paths(specifier) ?? []);
  return folders
    .map((folder) => resolve(folder, specifier))
    .flatMap((path) => [path, `${path}.json`, join(path, 'tsconfig.json')])
    .find(isFile);
}

function readOptions(file: string | undefined, seen: readonly string[] = []): CompilerOptions {
  const config = file && !seen.includes(file) ? readSettings<TsConfig>(file) : undefined;
  if (!file || !config) return {};
  // It stands for the folder of the file at which the chain of `extends` began.
  const expand = (path: string): string => path.replace(/^\$\{configDir\}/, () => dirname(seen[0] ?? file));
  const own = config.compilerOptions;
  // A file with no options of its own only lists the projects that have them.
  const projects = own || config.extends ? [] : (config.references ?? []).map(({ path }) => `./${path}`).reverse();
  const inherited = [...projects, ...[config.extends ?? []].flat()].map((specifier) =>
    readOptions(locateConfig(specifier, file), [...seen, file]),
  );
  return Object.assign(
    {},
    ...inherited,
    own,
    own?.baseUrl !== undefined && { baseUrl: resolve(dirname(file), expand(own.baseUrl)) },
    own?.paths && {
      pathsFolder: dirname(file),
      paths: Object.fromEntries(Object.entries(own.paths).map(([key, targets]) => [key, [targets].flat().map(expand)])),
    },
  ) as CompilerOptions;
}

export interface FolderConfig {
  readonly options: CompilerOptions;
  readonly manifest: Manifest;
  readonly packageFolder: string;
}

/** Gives the nearest tsconfig and package.json of a folder inside `root`. */
export function createConfigReader(root: string): (folder: string) => FolderConfig {
  const known = new Map<string, FolderConfig>();
  return function configOf(folder): FolderConfig {
    let config = known.get(folder);
    if (config) return config;
    const isTop = folder.length <= root.length;
    const outer = isTop ? { options: {}, manifest: {}, packageFolder: root } : configOf(dirname(folder));
    const tsconfig = ['tsconfig.json', 'jsconfig.json'].map((name) => join(folder, name)).find(existsSync);
    const manifest = readSettings<Manifest>(join(folder, 'package.json'));
    config = {
      ...outer,
      ...(tsconfig && { options: readOptions(tsconfig) }),
      ...(manifest && { manifest, packageFolder: folder }),
    };
    known.set(folder, config);
    return config;
  };
}
