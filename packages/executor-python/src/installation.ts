import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

const MAX_LINKS = 16;

/**
 * The folders that an interpreter needs: its virtual environment, and the installation behind that. They are found
 * from the files, because asking the interpreter would run the environment's `.pth` files outside the sandbox.
 */
export function installationFolders(interpreter: string): string[] {
  const programs = [interpreter];
  for (let path = interpreter; programs.length < MAX_LINKS && isLink(path); programs.push(path)) {
    path = resolve(dirname(path), readlinkSync(path));
  }
  if (existsSync(interpreter)) programs.push(realpathSync(interpreter));
  const prefixes = programs.map((program) => dirname(dirname(program)));
  const home = homeOfEnvironment(dirname(dirname(interpreter)));
  if (home !== undefined) prefixes.push(dirname(home));
  // Not the prefixes themselves: that of ~/bin/python is the home folder.
  const parts = prefixes.flatMap((prefix) => ['bin', 'lib', 'lib64', 'pyvenv.cfg'].map((name) => join(prefix, name)));
  return [...new Set([...programs, ...parts])];
}

function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

function homeOfEnvironment(prefix: string): string | undefined {
  const settings = join(prefix, 'pyvenv.cfg');
  return existsSync(settings) ? /^home\s*=\s*(.+?)\s*$/m.exec(readFileSync(settings, 'utf8'))?.[1] : undefined;
}
