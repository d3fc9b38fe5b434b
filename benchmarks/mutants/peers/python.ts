import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf, type Library } from '../../corpus/libraries.js';
import { BENCHMARKS, CACHE, ROOT } from '../../shared/folders.js';
import type { Attempt, Attempts, Peer } from '../row.js';
import { firstKill, type Peers, requireGreenTests, type Setting } from './peers.js';
import { Server } from './server.js';

/** Far beyond the CPU limits that each of these peers has. */
const PATIENCE_SECONDS = 120;

/** Plain Hypothesis, CrossHair on its sample, and the library's own tests where Hypothesis missed. */
export async function pythonPeers({ corpus, libraries, python, seed }: Setting): Promise<Peers> {
  const server = new Server(python, ['-m', 'python_peers'], PATIENCE_SECONDS, {
    PYTHONPATH: [join(BENCHMARKS, 'mutants', 'peers'), join(ROOT, 'assets')].join(':'),
    PYTHONHASHSEED: String(seed),
    PYTHONUTF8: '1',
    PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1',
    HYPOTHESIS_STORAGE_DIRECTORY: join(CACHE, 'hypothesis'),
  });

  function ask(peer: Peer, library: Library, details: object): Promise<Attempt> {
    const folder = folderOf(library);
    const imports = existsSync(join(corpus.base, folder, 'src')) ? `${folder}/src` : folder;
    return server.ask({ peer, base: corpus.base, head: corpus.head, folder, imports, seed, ...details });
  }
  const runTests = async (library: Library): Promise<Attempt> =>
    ask('tests', library, { files: await corpus.find(library, library.tests) });

  try {
    await requireGreenTests(libraries, runTests);
  } catch (error) {
    server.stop();
    throw error;
  }
  return {
    async attempt({ library, subjects, slow }) {
      const attempts: Attempts = {};
      attempts.hypothesis = await firstKill(subjects, (subject) => ask('hypothesis', library, { subject }));
      if (library.tests && !attempts.hypothesis.killed) attempts.tests = await runTests(library);
      // diffbehavior gives both versions the same objects, and two revisions' classes are not the same.
      if (slow && subjects.length > 0 && subjects.every(({ kind }) => kind === 'function')) {
        attempts.crosshair = await firstKill(subjects, (subject) => ask('crosshair', library, { subject }));
      }
      return attempts;
    },
    stop: () => server.stop(),
  };
}
