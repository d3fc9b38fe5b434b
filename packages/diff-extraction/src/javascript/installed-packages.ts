import { readdirSync, rmSync, statSync, type Dirent } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { IgnoredFiles } from '../checkout/ignored-files.js';
import { isInside, linkFolder, prepareFile, realPathOf } from '../checkout/paths.js';

/**
 * Links the working tree's installed packages into a checkout one by one. A single link for all of `node_modules`
 * would make both revisions run the working tree's workspace packages.
 */
export async function linkInstalledPackages(
  packageFolders: readonly string[],
  root: string,
  { workingTree, ignored }: { readonly workingTree: string; readonly ignored: IgnoredFiles },
): Promise<void> {
  const folders = new Set(['.', ...packageFolders]);
  async function targetFor(real: string): Promise<string | undefined> {
    const path = relative(workingTree, real).replaceAll(sep, '/');
    if (!isInside(workingTree, real) || path.split('/').includes('node_modules')) return real;
    const own = realPathOf(join(root, path));
    if (own !== undefined) return own;
    const lent = await ignored.lendPackage(root, path);
    // A copy has to be given the package's own dependencies.
    if (lent !== undefined && lent !== real) folders.add(path);
    return lent;
  }

  for (const folder of folders) {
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
      const target = real && (await targetFor(real));
      if (target) linkFolder(target, join(destination, name));
    }
  }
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
