import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { cachedFolder, installPython } from '../shared/install.js';
import { folderOf, type Library, PYTHON_TOOLS } from './libraries.js';

/** The folder of a library's published files. From PyPI it takes the source distribution, which has the tests. */
export function download(library: Library): Promise<string> {
  const { name, version, language } = library;
  return cachedFolder(folderOf(library), version, async (cwd) => {
    if (language === 'javascript') {
      await execa('npm', ['pack', '--ignore-scripts', '--pack-destination', cwd, `${name}@${version}`], { cwd });
    } else {
      const pip = ['-m', 'pip', 'download', '--quiet', '--no-deps', '--no-binary', name, `${name}==${version}`];
      await execa(await installPython(PYTHON_TOOLS), pip, { cwd });
    }
    const [archive = ''] = await readdir(cwd);
    await execa('tar', ['-xzf', archive, '--strip-components=1'], { cwd });
    await rm(join(cwd, archive));
  });
}
