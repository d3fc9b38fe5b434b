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
  const { status } = spawnSync(process.execPath, [join(ROOT, 'dist', 'cli.js'), 'run', '--base', 'HEAD~1'], {
    cwd: repo,
    stdio: 'inherit',
  });
  console.log(`\nExit code ${status}${status === 1 ? ': in CI this would block the merge.' : ''}`);
  // The demo has worked when the gate has failed.
  process.exitCode = status === 1 ? 0 : 1;
} finally {
  rmSync(repo, { recursive: true, force: true });
}
