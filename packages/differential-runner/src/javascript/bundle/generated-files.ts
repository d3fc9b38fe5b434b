import { execFile } from 'node:child_process';
import { parse } from 'node:path';

const NOT_IGNORED = 1;
const MODULE = /\.([cm]?[jt]sx?|json|node)$/;
const TOOL_SETTINGS = /(^|\/)\..*\.json$/;
const NAMED_LIKE_A_SECRET = /(^|[/._-])(secrets?|credentials?|service[-_]?account)([._-][^/]*)?$/i;

/**
 * Whether a file of the working tree may fill a gap in a revision. One that git tracks belongs to a revision, and may
 * not. Ignored files are also where people keep secrets, and this reads from outside the sandbox: only modules count.
 */
export async function isGeneratedModule(workingTree: string, path: string): Promise<boolean> {
  if (!MODULE.test(path) || TOOL_SETTINGS.test(path) || NAMED_LIKE_A_SECRET.test(path)) return false;
  const args = ['-C', workingTree, '-c', 'core.fsmonitor=false', 'check-ignore', '--quiet', '--', path];
  // Git refuses a path inside a submodule, whose files both sides do take from the working tree.
  return new Promise((done) =>
    execFile('git', args, { cwd: parse(workingTree).root }, (error) => done(error?.code !== NOT_IGNORED)),
  );
}
