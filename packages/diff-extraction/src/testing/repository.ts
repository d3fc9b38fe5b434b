import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from '@jest/globals';
import {
  extractChange,
  resolveRange,
  type AffectedFunction,
  type Change,
  type ExtractOptions,
  type Range,
} from '../index.js';

/** `null` deletes a file. */
export type Files = Readonly<Record<string, string | Buffer | null>>;

const PYTHON = execFileSync(process.platform === 'win32' ? 'python' : 'python3', [
  '-c',
  'import sys; print(sys.executable)',
])
  .toString()
  .trim();
const SETTINGS = [
  'user.name=Test',
  'user.email=test@example.com',
  'core.autocrlf=false',
  'commit.gpgSign=false',
  'maintenance.auto=false',
];
const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'extraction-test-')));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

export const newFolder = (): string => mkdtempSync(join(scratch, 'folder '));

export class TestRepository {
  constructor(readonly root = newFolder()) {}

  static of(...commits: Files[]): TestRepository {
    const repository = new TestRepository();
    repository.git('init', '-q', '-b', 'main', '--template=');
    for (const files of commits) repository.commit(files);
    return repository;
  }

  git(...args: string[]): string {
    const settings = SETTINGS.flatMap((setting) => ['-c', setting]);
    return execFileSync('git', [...settings, ...args], { cwd: this.root, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  write(files: Files): this {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.root, path)), { recursive: true });
      if (content === null) rmSync(join(this.root, path));
      else writeFileSync(join(this.root, path), content);
    }
    return this;
  }

  commit(files: Files, message = 'Change'): this {
    this.write(files).git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '-m', message);
    return this;
  }

  lastCommit(): Promise<Range> {
    return resolveRange({ repo: this.root, base: 'HEAD~1', head: 'HEAD' });
  }
}

/** The change from `base` to `base` with `edits` on top. */
export async function changeOf(base: Files, edits: Files, options: ExtractOptions = {}): Promise<Change> {
  return extractChange(await TestRepository.of(base, edits).lastCommit(), { python: PYTHON, ...options });
}

/** The change in which each `OLD` of some files becomes `2` from `1`. */
export function changeOfMarks(files: Readonly<Record<string, string>>, options?: ExtractOptions): Promise<Change> {
  const fill = (value: string): Files =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll('OLD', value)]));
  return changeOf(fill('1'), fill('2'), options);
}

/** Each function as its id, followed by whatever is not usual about it. */
export function outline({ functions }: Change): string[] {
  const describe = ({ id, base, head, fault, public: isPublic }: AffectedFunction): string => {
    const { kind } = (head ?? base)!;
    const presence = fault ? `fault:${fault.side}` : !base ? 'added' : !head && 'removed';
    return [id, kind !== 'function' && kind, !isPublic && 'private', presence].filter(Boolean).join(' ');
  };
  return functions.map(describe).sort();
}

/** The text from each changed position to the end of its line. */
export function changedText(source: string, version: AffectedFunction['head']): string[] {
  return version!.changes.map(({ line, column }) => source.split('\n')[line - 1]!.slice(column));
}
