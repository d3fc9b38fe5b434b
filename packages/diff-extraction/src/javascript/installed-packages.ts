import { readdirSync, rmSync, statSync, type Dirent } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { isInside, linkFolder, prepareFile, realPathOf } from '../checkout/paths.js';

/**
 * Links the working tree's installed packages into a checkout one by one. A single link for all of `node_modules`
 * would make both revisions run the working tree's workspace packages.
 */
export function linkInstalledPackages(packageFolders: readonly string[], root: string, workingTree: string): void {
  for (const folder of new Set(['.', ...packageFolders])) {
    const installed = join(workingTree, folder, 'node_modules');
    // The change may have brought a link of that name, to the home folder for one.
    if (!realPathOf(installed)?.split(sep).includes('node_modules')) continue;
    const packages = listPackages(installed);
    if (packages.length === 0) continue;
    const destination = prepareFile(root, `${folder}/node_modules`);
    // A committed link is still a plain file here.
    if (statSync(destination, { throwIfNoEntry: false })?.isFile()) rmSync(destination);
    for (const name of packages) {
      const real = realPathOf(join(installed, name));
      if (real !== undefined) linkFolder(ownCopyOf(real, root, workingTree) ?? real, join(destination, name));
    }
  }
}

/** The checkout's copy of a package that is part of the repository. */
function ownCopyOf(installed: string, root: string, workingTree: string): string | undefined {
  const path = relative(workingTree, installed);
  if (!isInside(workingTree, installed) || path.split(sep).includes('node_modules')) return undefined;
  return realPathOf(join(root, path));
}

function listPackages(folder: string): string[] {
  return listFolders(folder).flatMap((name) =>
    name.startsWith('@') ? listFolders(join(folder, name)).map((inner) => join(name, inner)) : [name],
  );
}

function listFolders(folder: string): string[] {
  let entries: Dirent[];
  try {
    entries = readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
  return entries.filter((entry) => !entry.isFile() && entry.name !== '.cache').map(({ name }) => name);
}
