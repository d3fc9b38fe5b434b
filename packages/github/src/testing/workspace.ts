import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach } from '@jest/globals';
import { toolEnvironment } from '../environment.js';
import { UPSTREAM, type MockGitHub } from './mock-github.js';

const folders: string[] = [];
afterEach(() => folders.splice(0).forEach((folder) => rmSync(folder, { recursive: true, maxRetries: 3 })));

export function temporaryFolder(): string {
  folders.push(realpathSync.native(mkdtempSync(join(tmpdir(), 'confidence-github-'))));
  return folders.at(-1)!;
}

/** The variables of a job. None is taken from the real one that may be running these tests. */
export function jobEnvironment(github: MockGitHub, name: string, payload: object): Record<string, string> {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'event.json'), JSON.stringify({ repository: UPSTREAM, ...payload }));
  return {
    ...toolEnvironment(process.env),
    GITHUB_API_URL: github.url,
    GITHUB_SERVER_URL: 'https://github.example',
    GITHUB_REPOSITORY: 'acme/shop',
    GITHUB_EVENT_NAME: name,
    GITHUB_EVENT_PATH: join(folder, 'event.json'),
    RUNNER_TEMP: folder,
    RUNNER_ENVIRONMENT: 'self-hosted',
  };
}

const SETTINGS = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false', 'core.autocrlf=false'];

/** A real repository, moved about as GitHub and actions/checkout would. */
export class Workspace {
  readonly root = temporaryFolder();

  constructor() {
    this.git('init', '--quiet', '--initial-branch=main');
  }

  git(...args: string[]): string {
    const flags = SETTINGS.flatMap((setting) => ['-c', setting]);
    return execFileSync('git', [...flags, ...args], { cwd: this.root, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  write(files: Record<string, string | Buffer>): void {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.root, path)), { recursive: true });
      writeFileSync(join(this.root, path), content);
    }
  }

  /** Commits on a branch, which starts from main if it is new. */
  push(branch: string, files: Record<string, string>, message = 'change'): string {
    if (this.git('branch', '--list', branch)) this.git('checkout', '--quiet', branch);
    else if (branch !== 'main') this.git('checkout', '--quiet', '-b', branch, 'main');
    this.write(files);
    this.git('add', '--all');
    this.git('commit', '--quiet', '--message', message);
    this.git('update-ref', `refs/remotes/origin/${branch}`, 'HEAD');
    return this.git('rev-parse', 'HEAD');
  }

  /** Leaves the test merge of a pull request checked out. */
  checkOutMerge(branch: string): string {
    this.git('checkout', '--quiet', '--detach', 'main');
    this.git('merge', '--quiet', '--no-ff', '--no-edit', branch);
    return this.git('rev-parse', 'HEAD');
  }
}
