import { posix } from 'node:path';
import type { Revision } from '../../git/revisions.js';
import { asObject, asStrings, type JsonObject } from './config-files.js';
import { findSourceFile, SCRIPT_EXTENSION } from './source-files.js';

export interface Package {
  readonly folder: string;
  readonly manifest: JsonObject;
  /** The `compilerOptions` of the tsconfig.json beside the manifest. */
  readonly compilerOptions: JsonObject;
}

const BUILD_FOLDER = /^(dist|build|out|lib|esm|cjs|es)(\/(esm|cjs|es|mjs|commonjs|node|src))*\//;
const OTHER_PLATFORMS = new Set(['types', 'browser', 'react-native', 'deno', 'bun', 'worker', 'workerd']);

/** The source that each subpath of a package stands for ('.', './util', './*'), from the repository's root. */
export function packageEntries(revision: Revision, pack: Package): Record<string, string> {
  const { exports, main, module, source } = pack.manifest;
  const hasSubpaths = Object.keys(asObject(exports)).some((key) => key.startsWith('.'));
  const entries = sourceEntries(revision, pack, hasSubpaths ? asObject(exports) : { '.': exports });
  const fallback = sourceEntries(revision, pack, { '.': [source, main, module, 'index', 'src/index'] });
  return { ...fallback, ...entries };
}

/** Maps each key of an `exports` or `imports` field to the first of its targets that has a source. */
export function sourceEntries(revision: Revision, pack: Package, field: JsonObject): Record<string, string> {
  const entries: Record<string, string> = {};
  for (const [key, value] of Object.entries(field)) {
    const paths = targetsOf(value).flatMap((target) => sourcesOf(target, pack));
    const find = key.includes('*') ? findPattern : findSourceFile;
    for (const path of paths) {
      const found = find(revision, posix.join(pack.folder, path));
      if (found === undefined) continue;
      entries[key] = found;
      break;
    }
  }
  return entries;
}

function targetsOf(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.flatMap(targetsOf);
  return Object.entries(asObject(value)).flatMap(([key, inner]) => (OTHER_PLATFORMS.has(key) ? [] : targetsOf(inner)));
}

/** Where a target may have been built from, and then the target itself: a committed build can be stale. */
function sourcesOf(target: string, { compilerOptions }: Package): string[] {
  const path = posix.normalize(target);
  const [outDir] = asStrings(compilerOptions['outDir']).map((folder) => posix.join(folder, '/'));
  const prefixes = [outDir, BUILD_FOLDER.exec(path)?.[0]].filter((prefix) => prefix !== undefined);
  const rests = prefixes.filter((prefix) => path.startsWith(prefix)).map((prefix) => path.slice(prefix.length));
  const folders = [...asStrings(compilerOptions['rootDir']), 'src', 'source'];
  const built = rests.flatMap((rest) => folders.map((folder) => posix.join(folder, rest)));
  return [...built, path, ...rests];
}

/** The pattern with the extension that its files really have, or with none where they differ. */
function findPattern(revision: Revision, pattern: string): string | undefined {
  const stem = pattern.replace(SCRIPT_EXTENSION, '');
  const [prefix = '', suffix = ''] = stem.split('*');
  const extensions = new Set<string>();
  for (const path of revision.entries.keys()) {
    if (!path.startsWith(prefix) || !path.replace(SCRIPT_EXTENSION, '').endsWith(suffix)) continue;
    extensions.add(SCRIPT_EXTENSION.exec(path)?.[0] ?? '');
  }
  if (extensions.size === 0) return undefined;
  return stem !== pattern && extensions.size === 1 ? stem + [...extensions].join('') : stem;
}
