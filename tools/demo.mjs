// `npm run demo`: scores a small change for real, in a temporary repository.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { prepareProject, ROOT, run } from './lib/commands.mjs';
import { createDemoRepository } from './lib/demo-repository.mjs';

prepareProject();
const repo = createDemoRepository();
try {
  console.log('A commit "simplifies" three functions:\n');
  run('git', ['--no-pager', 'diff', '--unified=1', 'HEAD~1', 'HEAD'], { cwd: repo });
  console.log('\n$ confidence-score run --base HEAD~1\n');
  // A key that happens to be set must not make the demo cost money.
  const args = ['run', '--base', 'HEAD~1', '--no-models'];
  const { status } = spawnSync(process.execPath, [join(ROOT, 'dist', 'cli.js'), ...args], {
    cwd: repo,
    stdio: 'inherit',
  });
  console.log(`\nExit code ${status}${status === 1 ? ': in CI this would block the merge.' : ''}`);
  // The demo has worked when the gate has failed.
  process.exitCode = status === 1 ? 0 : 1;
} finally {
  rmSync(repo, { recursive: true, force: true });
}
