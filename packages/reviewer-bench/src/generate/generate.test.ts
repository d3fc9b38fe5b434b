import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { javascriptDecoys } from '../mutants/javascript-decoys.js';
import { applyMutant } from '../mutants/mutant.js';
import { mutantsOf, readCases, writeCases } from '../store/cases.js';
import { scratch } from '../testing/bench.js';
import { generateCases } from './generate.js';

function repository(files: Record<string, string>) {
  const repo = scratch();
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', '-c', 'core.autocrlf=false', ...args], {
      cwd: repo,
      encoding: 'utf8',
    });
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(repo, file)), { recursive: true });
    writeFileSync(join(repo, file), text);
  }
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'First', '--no-gpg-sign');
  return { git, options: { repo, dir: scratch(), env: process.env } };
}

/** A report of one-line files, with a mutant given by its text. */
function strykerReport(
  files: Record<string, string>,
  mutants: Record<string, [string, string, string?]>,
  shift = 0,
): string {
  const entries = Object.entries(mutants).map(([file, [original, replacement, status = 'Survived']]) => {
    const source = files[`pkg/${file}`]!;
    const column = source.indexOf(original) + 1 + shift;
    const location = { start: { line: 1, column }, end: { line: 1, column: column + original.length } };
    return [file, { source, mutants: [{ id: '7', mutatorName: 'Given', location, replacement, status }] }];
  });
  const path = join(scratch(), 'mutation.json');
  writeFileSync(path, JSON.stringify({ schemaVersion: '2', files: Object.fromEntries(entries) }));
  return path;
}

test('generates a pinned, repeatable set in both languages, and leaves the repository alone', async () => {
  const { git, options: place } = repository({
    'add.ts': 'export function add(a: number, b: number) {\n  const total = a + b;\n  return total;\n}\n',
    'area.py': '\ufeffdef area(w: int, h: int) -> int:\r\n    return w * h\r\n',
    'add.test.ts': 'f(1 + 2);\n',
  });
  // One worker, as Jest cannot link two dynamic imports that share a module at once, and each language has one.
  const options = { ...place, mutants: 2, decoys: 2, clean: 3, workers: 1 };
  writeFileSync(join(options.repo, 'add.ts'), 'uncommitted(');
  const state = () => git('count-objects') + git('status', '--porcelain');
  const before = state();
  const { set, notes } = await generateCases(options);
  expect(state()).toBe(before);
  expect(notes).toEqual(['Found only 2 of 3 clean files.']);
  expect(set.commit).toBe(git('rev-parse', 'HEAD').trim());
  const kinds = ['clean blind', 'decoy diff', 'mutant blind', 'mutant diff'];
  expect(set.cases.map(({ kind, mode }) => `${kind} ${mode}`).sort()).toEqual([...kinds, ...kinds].sort());
  const proofs = mutantsOf(set).map(
    ({ label, evidence }) => `${label} ${evidence.counterexample?.call.split('(')[0] ?? evidence.reason}`,
  );
  expect(proofs.sort()).toEqual(['hole add', 'hole area']);

  const cases = set.cases.map((one) => (one.kind === 'mutant' ? { ...one, label: 'disputed' as const } : one));
  await writeCases(options.dir, { ...set, cases });
  await expect(generateCases({ ...options, mutants: 1 })).rejects.toThrow('Give another --out');
  await generateCases(options);
  expect(await readCases(options.dir)).toEqual({ ...set, cases });
});

describe("a Stryker report's mutants", () => {
  const files = {
    'pkg/double.ts': 'export const double = (a: number) => a * 2;',
    'pkg/caller.ts': "import { double } from './double'; export const same = (a: number) => double(a) * 1;",
    'pkg/log.ts': "export function greet(a: number) { console.log('hello'); return a; }",
    'pkg/killed.ts': 'export const keep = (a: number) => a + 0;',
    'pkg/inner.ts': 'export class Box { #one(a: number) { return a ** 1; } open(a: number) { return this.#one(a); } }',
    'pkg/all.ts': 'export const all = (a: boolean, b: boolean, c: boolean) => a && b && c;',
  };
  const mutants = {
    'double.ts': ['a * 2', 'a / 2'],
    'caller.ts': ['double(a) * 1', 'double(a) / 1'],
    'log.ts': ["'hello'", '""'],
    'killed.ts': ['a + 0', 'a - 0', 'Killed'],
    'inner.ts': ['a ** 1', 'a / 1'],
    'all.ts': ['a && b', 'a || b'],
  } satisfies Parameters<typeof strykerReport>[1];

  test("are labelled each by itself, so a caller's harmless mutant is not blamed for its helper's", async () => {
    const options = { ...repository(files).options, decoys: 0, clean: 0, strykerReport: strykerReport(files, mutants) };
    const { set } = await generateCases({ ...options, strykerStatuses: ['Survived', 'Killed'] });
    const labels = mutantsOf(set).map(({ file, label, evidence }) => [file, [label, !!evidence.counterexample]]);
    expect(Object.fromEntries(labels)).toEqual({
      'pkg/double.ts': ['hole', true],
      'pkg/caller.ts': ['unproved', false],
      'pkg/log.ts': ['side-effect', false],
      'pkg/killed.ts': ['hole', false],
      // The runner's notice that it ran through its caller is no side effect.
      'pkg/inner.ts': ['unproved', false],
      'pkg/all.ts': ['hole', true],
    });
    expect(mutantsOf(set).map(({ edit }) => edit.replacement)).toContain('(a || b)');
  });

  test('are refused by name where they do not fit the commit', async () => {
    const { options } = repository(files);
    const using = (report: string) => generateCases({ ...options, strykerReport: report });
    const stale = { ...files, 'pkg/log.ts': `;${files['pkg/log.ts']}` };
    await expect(using(strykerReport(stale, mutants))).rejects.toThrow(/^log.ts .* differs from the file in commit/);
    await expect(using(strykerReport(files, mutants, -1))).rejects.toThrow(/mutant 7 at pkg\/double.ts:1 .*position/);
    await expect(using(strykerReport(files, { 'double.ts': ['a * 2', 'a /'] }))).rejects.toThrow('does not parse');
    await expect(using(strykerReport(files, { 'killed.ts': mutants['killed.ts'] }))).rejects.toThrow('Check --status');
  });
});

test.each([
  ["f('a', 'it\\'s', \"b'\");", ['f("a", \'it\\\'s\', "b\'");']],
  ['const a = b + c;', ['let a = b + c;', 'const a = (b + c);']],
  ["'use strict'; const a = 1; [a] = b;", []],
])('decoys of %s', (source, expected) => {
  expect(javascriptDecoys('a.js', source).map((decoy) => applyMutant(source, decoy))).toEqual(expected);
});
