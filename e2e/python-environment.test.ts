import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Report } from '@confidence-scorer/report';
import { expect, test } from '@jest/globals';
import { score } from './testing/command.js';
import { type Files, withChange } from './testing/repository.js';

const onPosix = process.platform === 'win32' ? test.skip : test;

const statuses = ({ functions }: Report) => Object.fromEntries(functions.map(({ id, status }) => [id, status]));

function shop(percent: number): Files {
  return {
    '.gitignore': '.venv/\n',
    'pyproject.toml': '[project]\nname = "shop"\nversion = "1.2.3"\n',
    'src/shop/__init__.py': 'from importlib.metadata import version\n\n__version__ = version("shop")\n',
    'src/shop/rates.py': `VAT_PERCENT = ${percent}\n`,
    'src/shop/prices.py': [
      'from shop.rates import VAT_PERCENT',
      '',
      'def gross(cents: int) -> int:',
      '    return cents + cents * VAT_PERCENT // 100',
    ].join('\n'),
  };
}

/** Leaves what `pip install -e .` does for a `src` layout, without its downloads. Gives the interpreter. */
function installEditable(root: string): string {
  execFileSync('python3', ['-m', 'venv', '--without-pip', join(root, '.venv')]);
  const python = join(root, '.venv', 'bin', 'python');
  const site = ask(python, 'import sysconfig; print(sysconfig.get_path("purelib"))');
  writeFileSync(join(site, '__editable__.shop-1.2.3.pth'), `${join(root, 'src')}\n`);
  mkdirSync(join(site, 'shop-1.2.3.dist-info'));
  writeFileSync(join(site, 'shop-1.2.3.dist-info', 'METADATA'), 'Metadata-Version: 2.1\nName: shop\nVersion: 1.2.3\n');
  return python;
}

function ask(python: string, code: string): string {
  return execFileSync(python, ['-B', '-I', '-c', code], { encoding: 'utf8' }).trim();
}

onPosix.each(['auto', 'off'])('an editable install of the head hides no change, with sandbox %s', async (sandbox) => {
  const config = { 'confidence.yml': `sandbox: '${sandbox}'\n` };
  await withChange({ base: { ...shop(19), ...config }, head: { ...shop(21), ...config } }, async (repository) => {
    const python = installEditable(repository.root);
    expect(ask(python, 'from shop.prices import gross; print(gross(100))')).toBe('121');
    const written = () => repository.git('ls-files', '--others', '--modified');
    const before = written();

    const { report, status } = await score(repository.root);

    expect(statuses(report)).toEqual({ 'src/shop/prices.py::gross': 'failed' });
    expect(status).toBe(1);
    expect(written()).toBe(before);
    expect(before).not.toContain('__pycache__');
  });
});

onPosix('with no interpreter, Python functions are errors with a remedy and the rest goes on', async () => {
  const both = (sign: string): Files => ({
    'limits.py': `def is_over(count: int) -> bool:\n    return count ${sign} 10\n`,
    'limits.js': `export function isOver(count = 0) {\n  return count ${sign} 10;\n}\n`,
  });
  await withChange({ base: both('>'), head: both('>=') }, async ({ root }) => {
    const onlyGit = join(root, '.git', 'bin');
    mkdirSync(onlyGit);
    symlinkSync(execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim(), join(onlyGit, 'git'));

    const { report, status } = await score(root, [], { PATH: onlyGit });

    expect(statuses(report)).toEqual({ 'limits.js::isOver': 'failed', 'limits.py::is_over': 'error' });
    expect(report.functions.find((entry) => entry.status === 'error')?.reason).toMatch(/install Python 3\.9/i);
    expect(status).toBe(1);
  });
});
