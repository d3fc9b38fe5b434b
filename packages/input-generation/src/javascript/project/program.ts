import { LIBRARY_FOLDER, readLibrary, ts, type TS } from '../compiler.js';
import { memo, onceEach } from '../memo.js';
import { isScript } from '../syntax/nodes.js';
import { NeededImports } from './needed-imports.js';
import { COMPILER_OPTIONS, parse, type Sources } from './sources.js';

/** Platform classes that are built by name, so that their large declaration files need not be loaded. */
const PLATFORM_NAMES = ['URL', 'URLSearchParams', 'Headers', 'AbortController', 'Buffer', 'TextEncoder', 'TextDecoder'];
const PLATFORM_FILE = parse(
  `${LIBRARY_FOLDER}/platform.d.ts`,
  [
    ...PLATFORM_NAMES.map((name) => `interface ${name} { readonly is${name}?: never; toString(): string }`),
    ...['events', 'node:events'].map(
      (name) => `declare module '${name}' { export class EventEmitter {} export default EventEmitter }`,
    ),
  ].join('\n'),
);

const declaredNames = (text: string) =>
  new Set([...text.matchAll(/\b(?:interface|type|namespace|class|enum) (\w+)/g)].map(([, name]) => name));

let browserNames: ReadonlySet<string | undefined> | undefined;

function isBrowserName(name: string): boolean {
  browserNames ??= declaredNames(readLibrary(`${LIBRARY_FOLDER}/lib.dom.d.ts`) ?? '');
  return (
    browserNames.has(name) &&
    !PLATFORM_NAMES.includes(name) &&
    !/^(Array|Object|Function|Error|String|Number|Date|Map|Set)$/.test(name)
  );
}

/** The repository's declaration files that declare globals, with the names that each declares. */
const ambientFiles = onceEach((sources: Sources) =>
  ts.sys.readDirectory(sources.root, ['.d.ts'], ['**/node_modules', '**/dist'], undefined, 6).flatMap((path) => {
    const text = ts.sys.readFile(path) ?? '';
    return /declare global/.test(text) || !/^(import|export)\b/m.test(text)
      ? [{ path, names: declaredNames(text) }]
      : [];
  }),
);

/** Functions of one file mostly need the same imports, and come one after another. */
const latestPrograms = new WeakMap<Sources, Map<string, TS.Program>>();
const KEPT_PROGRAMS = 4;

/** A program with just enough files for the types of these declarations. */
export function programFor(sources: Sources, declarations: readonly TS.Node[]): TS.Program {
  const seeds = declarations.map((node) => (isScript(node) ? node.getSourceFile() : node));
  let needed = new NeededImports(sources, seeds);
  const extra = globalFiles(sources, needed, seeds[0]?.getSourceFile().fileName ?? sources.root);
  if (extra.length > 0) needed = new NeededImports(sources, [...seeds, ...extra]);

  const roots = [
    ...new Set([...seeds, ...extra].map((node) => node.getSourceFile().fileName)),
    ...needed.imports.keys(),
  ];
  const lib = ['lib.es2023.d.ts', ...([...needed.globals].some(isBrowserName) ? ['lib.dom.d.ts'] : [])];
  const types = needed.usesNode || needed.globals.has('NodeJS') ? ['node'] : [];
  const key = JSON.stringify([roots, lib, types, [...needed.imports.values()].map((specifiers) => [...specifiers])]);
  const programs = memo(latestPrograms, sources, () => new Map<string, TS.Program>());
  if (!programs.has(key) && programs.size >= KEPT_PROGRAMS) programs.clear();
  return memo(programs, key, () => {
    const folder = sources.manifest(roots[0] ?? '')?.folder ?? sources.root;
    return ts.createProgram(
      [...roots, PLATFORM_FILE.fileName],
      { ...COMPILER_OPTIONS, lib, types },
      hostFor(sources, needed, folder),
    );
  });
}

/** The files that declare the global names in use: the repository's own, and React's namespace. */
function globalFiles(sources: Sources, { globals }: NeededImports, from: string): TS.SourceFile[] {
  const unknown = [...globals].filter((name) => name.length > 1 && !(name in globalThis));
  if (unknown.length === 0) return [];
  const own = ambientFiles(sources).filter(({ names }) => unknown.some((name) => names.has(name)));
  const react =
    globals.has('React') || globals.has('JSX') ? sources.resolve('react', from)?.resolvedFileName : undefined;
  return [...own.map(({ path }) => path), ...(react?.endsWith('.d.ts') ? [react] : [])].flatMap(
    (path) => sources.file(path) ?? [],
  );
}

function hostFor(sources: Sources, { imports }: NeededImports, folder: string): TS.CompilerHost {
  return {
    getSourceFile: (path) => (path === PLATFORM_FILE.fileName ? PLATFORM_FILE : sources.file(path)),
    resolveModuleNameLiterals: (literals, from) =>
      literals.map(({ text }) => ({
        resolvedModule: imports.get(from)?.has(text) ? sources.resolve(text, from) : undefined,
      })),
    getDefaultLibFileName: () => `${LIBRARY_FOLDER}/lib.d.ts`,
    getDefaultLibLocation: () => LIBRARY_FOLDER,
    getCurrentDirectory: () => folder,
    getCanonicalFileName: (path) => path,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => '\n',
    fileExists: ts.sys.fileExists,
    directoryExists: ts.sys.directoryExists,
    readFile: ts.sys.readFile,
    realpath: ts.sys.realpath,
    writeFile: () => undefined,
  };
}
