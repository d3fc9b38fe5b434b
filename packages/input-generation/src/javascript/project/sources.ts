import { realpathSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { LIBRARY_FOLDER, readLibrary, ts, type TS } from '../compiler.js';
import { memo } from '../memo.js';

export interface Manifest {
  readonly folder: string;
  readonly fields: Readonly<Record<string, unknown>>;
}

/** The same for every project, so that a file is parsed and bound once for all programs. */
export const COMPILER_OPTIONS: TS.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  jsx: ts.JsxEmit.Preserve,
  allowJs: true,
  resolveJsonModule: true,
  strict: true,
  noEmit: true,
  types: [],
  // Otherwise the order of a union's members depends on what the checker was asked before.
  stableTypeOrdering: true,
};

const SCRIPT_EXTENSIONS = ['', '.js', '.mjs', '.cjs', '.jsx', '/index.js'];

/** Standard libraries and installed packages are the same files for every revision. */
const sharedFiles = new Map<string, TS.SourceFile>();

export function parse(path: string, text: string): TS.SourceFile {
  // A package's declarations are mostly documentation, of which one tag matters to a spec.
  const isProse = isInstalled(path) && path.endsWith('.d.ts') && !text.includes('@internal');
  const jsDocParsingMode = isProse ? ts.JSDocParsingMode.ParseNone : undefined;
  return ts.createSourceFile(path, text, { languageVersion: ts.ScriptTarget.ESNext, jsDocParsingMode }, true);
}

export function isInstalled(path: string): boolean {
  return path.includes('/node_modules/');
}

/** The files of one revision, parsed on demand. Paths are absolute, with forward slashes. */
export class Sources {
  readonly root: string;
  readonly #aliases: Record<string, string[]>;
  readonly #files = new Map<string, TS.SourceFile | undefined>();
  readonly #options = new Map<string, TS.CompilerOptions>();
  readonly #manifests = new Map<string, Manifest | undefined>();
  readonly #resolved = new Map<string, TS.ResolvedModuleFull | undefined>();

  constructor(
    root: string,
    aliases: Readonly<Record<string, string>>,
    private readonly locateTypes?: (specifier: string, importer: string) => string | undefined,
  ) {
    this.root = realpathSync(root).replaceAll('\\', '/');
    this.#aliases = Object.fromEntries(Object.entries(aliases).map(([name, file]) => [name, [this.absolute(file)]]));
  }

  absolute(path: string): string {
    return posix.join(this.root, path);
  }

  relative(file: TS.SourceFile): string {
    return file.fileName.slice(this.root.length + 1);
  }

  isOwn(file: TS.SourceFile): boolean {
    return file.fileName.startsWith(`${this.root}/`) && !isInstalled(`/${this.relative(file)}`);
  }

  file(path: string): TS.SourceFile | undefined {
    return memo(this.#files, path, () => {
      const text = path.startsWith(LIBRARY_FOLDER) ? readLibrary(path) : ts.sys.readFile(path);
      if (text === undefined) return undefined;
      if (!isInstalled(path)) return parse(path, text);
      if (sharedFiles.get(path)?.text !== text) sharedFiles.delete(path);
      return memo(sharedFiles, path, () => parse(path, text));
    });
  }

  /** Where the compiler finds an import's types. */
  resolve(specifier: string, from: string): TS.ResolvedModuleFull | undefined {
    if (isBuiltin(specifier)) return undefined;
    const folder = posix.dirname(from);
    return memo(this.#resolved, `${folder}\0${specifier}`, () => {
      const options = this.#optionsIn(isInstalled(from) ? this.root : folder);
      const found = ts.resolveModuleName(specifier, from, options, ts.sys).resolvedModule;
      const mayBeGenerated =
        (!found || specifier === '@prisma/client') && from.startsWith(this.root) && !isInstalled(from);
      const types = mayBeGenerated ? this.locateTypes?.(specifier, from.slice(this.root.length + 1)) : undefined;
      return types ? { resolvedFileName: types.replaceAll('\\', '/'), extension: ts.Extension.Dts } : found;
    });
  }

  /** The repository's own code behind an import: the script rather than the declarations beside it. */
  implementation(specifier: string, from: TS.SourceFile): TS.SourceFile | undefined {
    const manifest = this.manifest(from.fileName);
    const main = manifest?.fields['main'];
    const path =
      manifest?.fields['name'] === specifier
        ? posix.join(manifest.folder, typeof main === 'string' ? main : 'index')
        : this.resolve(specifier, from.fileName)?.resolvedFileName;
    if (path === undefined || isInstalled(path.slice(this.root.length))) return undefined;
    const file =
      this.script(path) ??
      (specifier.startsWith('.') ? this.script(posix.join(from.fileName, '..', specifier)) : undefined);
    return file && this.isOwn(file) ? file : undefined;
  }

  /** The script at a path that may lack its extension, or that names its declaration file. */
  script(path: string): TS.SourceFile | undefined {
    const stem = path.replace(/\.d\.[cm]?ts$/, '');
    const found = SCRIPT_EXTENSIONS.map((extension) => posix.normalize(stem + extension)).find(ts.sys.fileExists);
    return found === undefined ? undefined : this.file(found);
  }

  /** The nearest package.json above a path. */
  manifest(path: string): Manifest | undefined {
    const folder = posix.dirname(path);
    if (!folder.startsWith(this.root) || folder === path) return undefined;
    return memo(this.#manifests, folder, () => {
      const file = `${folder}/package.json`;
      if (!ts.sys.fileExists(file)) return this.manifest(folder);
      return { folder, fields: (ts.readConfigFile(file, ts.sys.readFile).config ?? {}) as Manifest['fields'] };
    });
  }

  #optionsIn(folder: string): TS.CompilerOptions {
    return memo(this.#options, folder, () => {
      const config = ['tsconfig.json', 'jsconfig.json'].map((name) => `${folder}/${name}`).find(ts.sys.fileExists);
      if (config === undefined && folder.startsWith(`${this.root}/`)) return this.#optionsIn(posix.dirname(folder));
      const { paths, baseUrl, pathsBasePath = this.root, customConditions } = config ? readOptions(config) : {};
      return { ...COMPILER_OPTIONS, baseUrl, pathsBasePath, customConditions, paths: { ...this.#aliases, ...paths } };
    });
  }
}

/** A config that only lists references, as Vite's does, takes its paths from the first of them that has some. */
function readOptions(path: string, followReferences = true): TS.CompilerOptions {
  const host = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic: () => undefined };
  const { options = {}, projectReferences = [] } = ts.getParsedCommandLineOfConfigFile(path, undefined, host) ?? {};
  if (options.paths || !followReferences) return options;
  const referenced = projectReferences.map((reference) =>
    readOptions(ts.resolveProjectReferencePath(reference), false),
  );
  return referenced.find((each) => each.paths) ?? options;
}
