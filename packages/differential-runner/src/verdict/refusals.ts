import { Obstacle } from '@confidence-scorer/executor-api';
import type { Refusal } from '../check/examination.js';
import { sentence } from '../compare/render.js';
import type { Target } from '../contract.js';

export const OUT_OF_TIME: Refusal = {
  status: 'skipped',
  reason: 'out of time: the run ended before it was checked. Raise --timeout, or split the run with --shard.',
  backstop: true,
};

const GET_A_SANDBOX =
  'Leave `sandbox: auto`, and run on macOS or on Linux (WSL 2 too) with bubblewrap, or with Landlock and Perl.';

export function incomparable(target: Target): Refusal {
  const { fault, base } = target;
  if (fault) return { status: 'error', reason: fault.reason, brokenOnHead: fault.side === 'head' };
  if (!base) return { status: 'skipped', reason: 'added: there is no old version to compare it with. Give it a test.' };
  return {
    status: 'skipped',
    reason: 'removed: there is no new version to compare it with. Check that nothing still calls it.',
    notices: target.public ? ['A public function was removed.'] : [],
  };
}

export function refusalOf(error: unknown): Refusal {
  const message = sentence(error instanceof Error ? error.message : String(error));
  if (!(error instanceof Obstacle)) {
    return { status: 'error', reason: `the check itself failed: ${message} Run with --debug, and report it as a bug.` };
  }
  switch (error.stage) {
    case 'start':
      return { status: 'error', reason: message };
    case 'load':
      return error.side === 'head'
        ? {
            status: 'error',
            reason: `import failed on the head only: ${message} Fix the module.`,
            brokenOnHead: true,
          }
        : { status: 'error', reason: `import failed: ${message} ${remedyFor(message)}` };
    case 'reach':
      return {
        status: 'skipped',
        reason: `no way to call it from outside: ${message} Export it, or give a caller of it inputs under \`inputs:\`.`,
        viaCallers: true,
      };
    case 'serve':
      return {
        status: 'skipped',
        reason: `no request reaches it: ${message} Start the application with this route in a module under \`setup:\`.`,
        viaCallers: true,
      };
    case 'contain':
      return {
        status: 'skipped',
        reason: `not run: it needs ${error.message}, which could reach your files and servers, since no sandbox is in force. ${GET_A_SANDBOX}`,
      };
    case 'describe':
      return {
        status: 'error',
        reason: `its signature could not be read: ${message} A module under \`setup:\` can prepare what its annotations need.`,
        viaCallers: true,
      };
  }
}

function remedyFor(message: string): string {
  const missing = /cannot find (?:module|package)|no module named|could not resolve|not installed/i.test(message);
  return missing
    ? "Install the project's dependencies, or provide the module with `setup:`."
    : 'Give it what it needs at import with `env:` or `setup:`.';
}
