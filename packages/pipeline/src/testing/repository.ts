import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from '@jest/globals';

type Files = Readonly<Record<string, string | Buffer>>;

const folders: string[] = [];
afterAll(() => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
});

export function scratchFolder(): string {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'pipeline-test-')));
  folders.push(folder);
  return folder;
}

export class Repository {
  readonly root = scratchFolder();
  /** The options that score its newest commit. */
  readonly last = { repo: this.root, base: 'HEAD~1', head: 'HEAD', effort: 'quick' } as const;

  constructor(...commits: Files[]) {
    this.git('init', '-q', '-b', 'main');
    for (const files of commits) this.commit(files);
  }

  git(...args: string[]): string {
    const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false', 'core.autocrlf=false'];
    const options = { cwd: this.root, encoding: 'utf8' } as const;
    return execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], options);
  }

  write(files: Files): this {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.root, path)), { recursive: true });
      writeFileSync(join(this.root, path), content);
    }
    return this;
  }

  commit(files: Files, message = 'Change'): this {
    this.write(files).git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '-m', message);
    return this;
  }
}
