import { posix } from 'node:path';
import type { Revision } from '../git/revisions.js';
import { readText } from '../javascript/resolution/config-files.js';

/** The settings of hatch-vcs and setuptools-scm. */
const SETTING = /^[ \t]*(?:[\w.-]+\.)?(?:version[-_]file|write_to)[ \t]*=[ \t]*["'](\w[\w-]*(?:\/\w[\w-]*)*\.py)["']/gm;

/** The names that both tools write, with a version that is the same for every revision. */
export const VERSION_MODULE = `__version__ = version = "0.0.0"
__version_tuple__ = version_tuple = (0, 0, 0)
__commit_id__ = commit_id = None
`;

/** The modules that a build would write the project's version to. A fresh clone lacks them, and so does not load. */
export async function findVersionFiles(revision: Revision): Promise<string[]> {
  const projects = [...revision.entries.keys()].filter((path) => posix.basename(path) === 'pyproject.toml');
  const found = projects.map(async (project) => {
    const text = await readText(revision, project);
    return [...text.matchAll(SETTING)].map(([, path = '']) => posix.join(posix.dirname(project), path));
  });
  return (await Promise.all(found)).flat().filter((path) => !revision.has(path));
}
