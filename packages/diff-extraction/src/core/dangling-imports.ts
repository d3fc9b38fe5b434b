import type { AffectedFunction } from '../affected-function.js';
import type { Sources } from './sources.js';
import { importedNamesOf, TYPESCRIPT } from './top-level.js';

/**
 * An ES module that still imports or passes on a name that another has stopped exporting. Node and every bundler refuse
 * it, but the executor runs it as CommonJS, where the name is merely undefined.
 */
export function findDanglingImport(file: string, { names, changed }: Sources): AffectedFunction['fault'] {
  const importer = names.head.modules.get(file);
  if (!importer?.summary.linked) return undefined;
  const { exports, definitions, restUses = [] } = importer.summary;
  const used = [...definitions.flatMap(({ uses }) => uses), ...restUses, ...exports.values()].map(
    ({ path }) => path[0],
  );
  for (const [local, { from = '', path }] of importedNamesOf(importer)) {
    // TypeScript drops an import that is not used.
    if (TYPESCRIPT.test(file) && !exports.has(local) && !used.includes(local)) continue;
    const [name = ''] = path;
    const target = names.head.resolve(file, from, [])?.file;
    const { base, head } = changed.find((each) => target !== undefined && each.head?.file === target) ?? {};
    const isLost = base?.summary.exports.has(name) && head?.summary.linked?.names.includes(name) === false;
    if (isLost && path.length === 1 && head.summary.stars.length === 0)
      return {
        side: 'head',
        reason: `${file} does not compile: it imports ${name}, which ${target} no longer exports. Fix the module.`,
      };
  }
  return undefined;
}
