import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';

export type Files = Readonly<Record<string, string>>;

/** The two versions agree, which is the slower case: the search has to use up its budget. */
export const DISCOUNT = {
  typescript: (
    name: string,
    isHead: boolean,
  ): string => `export function ${name}(price: number, percent: number): number {
  if (${isHead ? 'percent > 100 || percent < 0' : 'percent < 0 || percent > 100'}) return price;
  return price - (${isHead ? 'percent * price' : 'price * percent'}) / 100;
}
`,
  python: (name: string, isHead: boolean): string => `def ${name}(price: int, percent: int) -> float:
    if ${isHead ? 'percent > 100 or percent < 0' : 'percent < 0 or percent > 100'}:
        return price
    return price - ${isHead ? 'percent * price' : 'price * percent'} / 100
`,
};

/** `count` changed functions, ten to a file. */
export function discounts(language: keyof typeof DISCOUNT, count: number, isHead: boolean): Files {
  const files: Record<string, string> = {};
  for (let index = 0; index < count; index++) {
    const path = `src/pricing${Math.floor(index / 10)}.${language === 'python' ? 'py' : 'ts'}`;
    files[path] = (files[path] ?? '') + DISCOUNT[language](`discount${index}`, isHead);
  }
  return files;
}

/** Modules that import their neighbours, a hundred to a folder. */
export function bystanders(count: number): Files {
  const module = (index: number): [string, string] => {
    const first = index % 100 === 0;
    const header = first ? '' : `import { step${index - 1} } from './step${index - 1}';\n`;
    const body = `export const step${index} = (n: number): number => ${first ? 'n' : `step${index - 1}(n)`} + 1;\n`;
    return [`src/area${Math.floor(index / 100)}/step${index}.ts`, header + body];
  };
  return Object.fromEntries(Array.from({ length: count }, (_, index) => module(index)));
}

export async function writeFiles(folder: string, files: Files): Promise<string> {
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
  return folder;
}

/** A repository whose last commit changes `count` functions, among other files. */
export async function repository(
  cwd: string,
  language: keyof typeof DISCOUNT,
  count: number,
  others: Files = {},
): Promise<string> {
  const settings = ['user.name=Benchmark', 'user.email=benchmark@example.com', 'commit.gpgsign=false', 'gc.auto=0'];
  const git = (...args: string[]): Promise<unknown> =>
    execa('git', [...settings.flatMap((one) => ['-c', one]), ...args], { cwd });
  for (const isHead of [false, true]) {
    await writeFiles(cwd, { ...(isHead ? {} : others), ...discounts(language, count, isHead) });
    if (!isHead) await git('init', '--quiet');
    await git('add', '--all');
    await git('commit', '--quiet', '--message', isHead ? 'head' : 'base');
  }
  return cwd;
}
