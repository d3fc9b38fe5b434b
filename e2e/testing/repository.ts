import { execFileSync } from 'node:child_process';
import {
  type Dirent,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export type Files = Readonly<Record<string, string | Uint8Array>>;

const SETTINGS = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false', 'core.autocrlf=false'];

/** A real git repository in a temporary folder. */
export class Repository {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'confidence-test-')));

  constructor() {
    this.git('init', '--quiet', '--initial-branch=main');
  }

  git(...args: string[]): string {
    const settings = SETTINGS.flatMap((setting) => ['-c', setting]);
    return execFileSync('git', [...settings, ...args], { cwd: this.root, encoding: 'utf8' });
  }

  write(files: Files): void {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.root, path)), { recursive: true });
      writeFileSync(join(this.root, path), content);
    }
  }

  /** Commits a tree of exactly these files. */
  commit(files: Files, message = 'change'): void {
    for (const name of readdirSync(this.root)) if (name !== '.git') rmSync(join(this.root, name), { recursive: true });
    this.write(files);
    this.git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message', message);
  }

  /** Every file outside .git and the shared packages, ignored ones too. */
  tree(): Record<string, string> {
    const isShared = (entry: Dirent): boolean => entry.name === 'node_modules' && entry.isSymbolicLink();
    const paths = readdirSync(this.root, { withFileTypes: true })
      .filter((entry) => entry.name !== '.git' && !isShared(entry))
      .flatMap(({ name }) => [name, ...this.pathsUnder(name)]);
    const files = paths.filter((path) => statSync(join(this.root, path)).isFile());
    return Object.fromEntries(files.map((path) => [path, readFileSync(join(this.root, path), 'latin1')]));
  }

  private pathsUnder(name: string): string[] {
    const folder = join(this.root, name);
    if (!statSync(folder).isDirectory()) return [];
    return readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => join(name, path));
  }
}

/** Does some work on a repository of two commits, and removes it. */
export async function withChange<T>(
  change: { readonly base: Files; readonly head: Files; readonly message?: string },
  work: (repository: Repository) => Promise<T>,
): Promise<T> {
  const repository = new Repository();
  try {
    repository.commit(change.base, 'base');
    repository.commit(change.head, change.message);
    return await work(repository);
  } finally {
    rmSync(repository.root, { recursive: true, force: true, maxRetries: 3 });
  }
}
