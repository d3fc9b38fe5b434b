import { posix } from 'node:path';
import type { Git } from '../git/git.js';
import { repositoryOf, type Range } from '../git/range.js';
import { openRevisions, type Revisions } from '../git/revisions.js';
import { findConfigs, readText } from '../javascript/resolution/config-files.js';
import type { LoadFailure } from './load-failure.js';
import { excuseScript } from './script-packages.js';
import { excusePython } from './python-packages.js';

/** The run's own limits, and services and globals that a real start would have. */
const SURROUNDINGS =
  /did not finish in time|the executor (died|was stopped)|\b(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENOSPC|EMFILE|ERR_DLOPEN_FAILED|ERR_ACCESS_DENIED|MemoryError|Connection\w*Error|OperationalError|gaierror|ImproperlyConfigured|AppRegistryNotReady)\b|shared object file|needs a sandbox|\b(__\w+__|Deno|Bun|chrome) is not defined/;
const EXAMPLE_ENVIRONMENT = /(^|\/)(\.?env[.-](example|sample|template|dist|defaults)|(example|sample)\.env)$/;
const MISSING = /(?:Cannot find module|No module named|no such file or directory[^']*) '([^']+)'/i;

/** For each failure, why this machine and not the change may be at fault. Undefined where nothing speaks for that. */
export async function excuseLoadFailures(
  range: Range,
  failures: readonly LoadFailure[],
  { pythonVersion, signal }: { readonly pythonVersion?: string; readonly signal?: AbortSignal } = {},
): Promise<(string | undefined)[]> {
  const git = (await repositoryOf(range)).git.with({ signal });
  const revisions = await openRevisions(range, signal);
  const scene = { revisions, root: range.root, pythonVersion };
  const excuses: (string | undefined)[] = [];
  try {
    for (const failure of failures) {
      excuses.push(
        (await (failure.language === 'python' ? excusePython : excuseScript)(failure, scene)) ??
          (await excuseSurroundings(failure, revisions, git)),
      );
    }
    return excuses;
  } finally {
    await revisions.close();
  }
}

async function excuseSurroundings(failure: LoadFailure, revisions: Revisions, git: Git): Promise<string | undefined> {
  const { reason } = failure;
  if (/ does not (parse|compile)\b/.test(reason)) return undefined;
  if (SURROUNDINGS.test(reason)) return 'it needs what this run cannot give it';
  for (const example of findConfigs(revisions.head, EXAMPLE_ENVIRONMENT)) {
    const names = (await readText(revisions.head, example)).match(/^(?:export +|# *)?\w+(?==)/gm) ?? [];
    const name = names
      .map((each) => each.split(/[ #]/).at(-1) ?? '')
      .find((each) => reason.split(/\W+/).includes(each));
    if (name) return `${example} names ${name}, which is not set. Set it with \`env:\``;
  }
  const places = placesOf(failure);
  const { code } =
    places.length > 0 ? await git.attempt(['check-ignore', '-z', '--stdin'], places.join('\0')) : { code: 1 };
  return code === 0
    ? 'git ignores the file that it needs. Have the build write it, or provide it with `setup:`'
    : undefined;
}

/** Where the missing file may belong. */
function placesOf({ file, language, reason }: LoadFailure): string[] {
  const [, name] = MISSING.exec(reason) ?? [];
  if (name === undefined) return [];
  const stem =
    language === 'python' && /^No module/.test(MISSING.exec(reason)?.[0] ?? '') ? name.replaceAll('.', '/') : name;
  const endings = language === 'python' ? ['', '.py'] : ['', '.ts', '.js', '.json', '/index.js'];
  return [posix.dirname(file), '.', 'src']
    .flatMap((folder) => endings.map((ending) => posix.join(folder, stem.replace(/^[@~]\//, '') + ending)))
    .filter((path) => !path.startsWith('..'));
}
