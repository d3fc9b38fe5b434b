import type { Revision } from '../git/revisions.js';
import { findConfigs, readText } from '../javascript/resolution/config-files.js';
import { createResolver } from '../python/resolver.js';
import type { LoadFailure, Scene } from './load-failure.js';
import { isNewer } from './versions.js';

const MANIFEST =
  /(^|\/)(pyproject\.toml|setup\.(py|cfg)|Pipfile|environment\.ya?ml|(poetry|uv|pdm)\.lock|\.python-version|[\w-]*requirements[\w.-]*(\/[\w.-]+)?\.(txt|in))$/;
const PYTHON_NEEDED = /^\s*(?:requires-python|python_requires|python)\s*=\s*["']?([^"'\n]+)|^(3\.\d+)\S*$/gm;
const MISSING = /No module named '([\w.]+)'/;
const LACKING = /cannot import name '\w+' from '([\w.]+)'|module '([\w.]+)' has no attribute/;
const REQUIREMENT = /(?:^|["'])\s*(?:- )?([A-Za-z][\w.-]*)(?:\[[^\]\n]*\])?\s*(?=$|["';@<>=~!])([^,\n]*)/gm;

export async function excusePython({ file, reason }: LoadFailure, scene: Scene): Promise<string | undefined> {
  const { revisions, pythonVersion } = scene;
  const manifests = await manifestsOf(revisions.head);
  const missing = MISSING.exec(reason)?.[1];
  const [top] = (missing ?? LACKING.exec(reason)?.slice(1).find(Boolean))?.split('.') ?? [];
  const isOwn = [revisions.base, revisions.head].some((revision) => top && isModuleOf(revision, file, top));
  const isForeign = top !== undefined && !isOwn;

  const needed = [...manifests.matchAll(PYTHON_NEEDED)]
    .map(([, range, pinned]) => range ?? pinned ?? '')
    .find((range) => pythonVersion && isNewer(range.replace(/(\d+\.\d+)[.\d]*/, '$1'), pythonVersion));
  if (needed && (isForeign || /does not parse|SyntaxError/.test(reason)))
    return `the project needs Python ${needed}, and this is ${pythonVersion}. Name a newer one with \`python:\``;
  if (!isForeign) return undefined;

  const before = requirementsIn(await manifestsOf(revisions.base));
  const declared = [...requirementsIn(manifests)];
  const isAbsent = missing === top;
  // A package's name need not be that of its module, so any new requirement may be the missing one.
  const wanted = declared.some(([name, range]) => {
    const fits = name.includes(plain(top));
    return isAbsent ? fits || !before.has(name) : fits && before.get(name) !== range;
  });
  if (wanted) return `the head's requirements may provide ${top}. Install them`;
  // An indented import may be an optional one.
  const importsIt = new RegExp(`^(from|import)\\s+${top}\\b`);
  const isKnown = isAbsent && (await revisions.grepBase([top], ['.py'])).some(({ line }) => importsIt.test(line));
  return isKnown ? `the base imports ${top} too, and it is not installed. Install it` : undefined;
}

function isModuleOf(revision: Revision, importer: string, top: string): boolean {
  const isPackage = [...revision.entries.keys()].some(
    (path) => path.endsWith('.py') && path.replace(/^src\//, '').startsWith(`${top}/`),
  );
  return isPackage || createResolver(revision)(importer, top, []) !== undefined;
}

async function manifestsOf(revision: Revision): Promise<string> {
  return (await Promise.all(findConfigs(revision, MANIFEST).map((path) => readText(revision, path)))).join('\n');
}

const plain = (name: string): string => name.toLowerCase().replace(/[-_.]/g, '');

/** Each name that stands where a requirement may, with all that is asked of it. */
function requirementsIn(manifests: string): Map<string, string> {
  const requirements = new Map<string, string>();
  for (const [, name = '', range] of manifests.matchAll(REQUIREMENT))
    requirements.set(plain(name), `${requirements.get(plain(name)) ?? ''} ${range}`);
  return requirements;
}
