import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { must, ROOT, run } from './commands.mjs';

const REQUIREMENTS = join(ROOT, 'tools', 'requirements.txt');
const FOLDER = join(ROOT, '.tools', 'python');

/** A Python of 3.10 or later, which the pinned tools need. */
export function findPython() {
  const check = ['-c', 'import sys; sys.exit(sys.version_info < (3, 10))'];
  return ['python3', 'python', 'py'].find((program) => spawnSync(program, check).status === 0);
}

/** Installs ruff, mypy and pytest into an environment of the project's own, and gives its interpreter. */
export function installPythonTools() {
  const interpreter = join(FOLDER, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');
  const [stamp, wanted] = [join(FOLDER, 'requirements.txt'), readFileSync(REQUIREMENTS, 'utf8')];
  const installed = existsSync(stamp) ? readFileSync(stamp, 'utf8').split('\n') : [];
  if (wanted.split('\n').every((line) => installed.includes(line))) return interpreter;

  const python = findPython();
  must(python, 'The tests need Python 3.10 or later. Install it, and put it on the PATH.');
  console.error('Installing the Python tools...');
  rmSync(FOLDER, { recursive: true, force: true });
  must(run(python, ['-m', 'venv', FOLDER]), 'Could not make a virtual environment. On Debian, install python3-venv.');
  const install = ['-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', '-r', REQUIREMENTS];
  must(run(interpreter, install), 'Could not install the tools of tools/requirements.txt.');
  writeFileSync(stamp, wanted);
  return interpreter;
}
