import type { Resolver } from '../core/language.js';
import { decodeText } from '../core/text.js';
import { SIDES, type Revision, type Revisions } from '../git/revisions.js';
import { loadedByScript } from '../javascript/resolution/importers.js';
import { createResolver as createScriptResolver } from '../javascript/resolution/resolver.js';
import { SCRIPT_EXTENSION } from '../javascript/resolution/source-files.js';
import { loadedByPython } from '../python/importers.js';
import { createResolver as createPythonResolver } from '../python/resolver.js';

/** Up to here, writing every file takes a fraction of a second. */
export const LARGE_REPOSITORY = 2000;

const isPython = (file: string): boolean => file.endsWith('.py');
export const isCode = (file: string): boolean => isPython(file) || SCRIPT_EXTENSION.test(file);
/** Declarations may be global, and what is in `node_modules` is found by Node and not by us. */
const ALWAYS_NEEDED = /\.d\.[cm]?ts$|(^|\/)node_modules\//;
/** Nothing imports these, and a database gets its tables from them. */
const MIGRATION = /(^|\/)migrations?\/.*\.[cm]?[jt]s$/;
/** A view imports neither its application nor its settings, and these name further modules as text. */
const PYTHON_FRAMEWORK = /^\s*(from|import)\s+(django|rest_framework|flask|fastapi|starlette)/m;

/**
 * The source files of a large repository that no chain of imports leads to from the needed files. There are none if
 * any code on the way picks what it loads while it runs, or belongs to a Python application.
 */
export async function findUnneededFiles(revisions: Revisions, needed: readonly string[]): Promise<Set<string>> {
  const unneeded = new Set(
    [...revisions.base.entries.keys()].filter((file) => isCode(file) && !ALWAYS_NEEDED.test(file)),
  );
  // A link lets a file be imported by a path that is not its own.
  const hasLinkedCode = [...revisions.base.entries.keys()].some(
    (file) => !revisions.base.has(file) && (isCode(file) || !/\.\w+$/.test(file)),
  );
  if (unneeded.size <= LARGE_REPOSITORY || hasLinkedCode) return new Set();
  const hasScripts = needed.some((file) => SCRIPT_EXTENSION.test(file));
  const migrations = hasScripts ? [...unneeded].filter((file) => MIGRATION.test(file)) : [];
  for (const side of SIDES) {
    const reached = await followImports(revisions[side], [...needed, ...migrations]);
    if (!reached) return new Set();
    for (const file of reached) unneeded.delete(file);
  }
  return unneeded;
}

async function followImports(revision: Revision, start: readonly string[]): Promise<Set<string> | undefined> {
  const resolveScript = await createScriptResolver(revision);
  let resolvePython: Resolver | undefined;
  const reached = new Set<string>();
  let ring = start;
  while ((ring = [...new Set(ring)].filter((file) => isCode(file) && !reached.has(file))).length > 0) {
    for (const file of ring) reached.add(file);
    const loaded = await Promise.all(
      ring.map(async (file) => {
        const text = decodeText((await revision.read(file)) ?? Buffer.alloc(0));
        if (!isPython(file)) return loadedByScript(file, text, resolveScript);
        if (PYTHON_FRAMEWORK.test(text)) return undefined;
        return loadedByPython(file, text, (resolvePython ??= createPythonResolver(revision)));
      }),
    );
    if (!loaded.every((files) => files !== undefined)) return undefined;
    ring = loaded.flat();
  }
  return reached;
}
