import { outputOf } from '../programs.js';
import type { Runner } from './runner.js';

const PROBE = ['--unshare-all', '--ro-bind', '/', '/', '--proc', '/proc', 'true'];
const INSTALL = ['apt-get', 'install', '-y', '-qq', '--no-install-recommends', 'bubblewrap'];
// Ubuntu 24.04 and later keep user namespaces from programs that have no AppArmor profile.
const ALLOW = ['sysctl', '-w', 'kernel.apparmor_restrict_unprivileged_userns=0'];

/** Makes bubblewrap work on a GitHub-hosted runner, which is thrown away after the job. Any other is left as it is. */
export async function allowSandbox(runner: Runner): Promise<void> {
  if (runner.env['RUNNER_ENVIRONMENT'] !== 'github-hosted' || runner.env['RUNNER_OS'] !== 'Linux') return;
  const succeeds = async (program: string, args: readonly string[]): Promise<boolean> =>
    (await outputOf(program, args, runner)) !== undefined;
  const sudo = (args: readonly string[]): Promise<boolean> => {
    runner.say(`sudo ${args.join(' ')}`);
    return succeeds('sudo', ['-n', ...args]);
  };

  if (!(await succeeds('bwrap', ['--version'])) && !(await sudo(INSTALL))) {
    await sudo(['apt-get', 'update', '-qq']);
    if (!(await sudo(INSTALL))) return runner.annotate('warning', 'Could not install bubblewrap for the sandbox.');
  }
  if (await succeeds('bwrap', PROBE)) return;
  await sudo(ALLOW);
  if (!(await succeeds('bwrap', PROBE))) runner.annotate('warning', 'bubblewrap cannot make a sandbox in this job.');
}
