import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { Obstacle, type Revision, type Runtime, type RuntimeSettings } from '@confidence-scorer/executor-api';
import {
  createSignatureReader,
  mayMakeClient,
  referencesOf,
  type SignatureReader,
  withCaller,
} from '@confidence-scorer/input-generation';
import { Applications } from './bundle/application.js';
import { createBundler } from './bundle/bundler.js';
import { GeneratedModules } from './generated/generated-modules.js';
import { runsInBrowser } from './load/runs-in-browser.js';
import { EXECUTOR } from './locations.js';
import { nodeCommand, nodeFiles } from './node-command.js';

const SOURCE_FILE = /\.[cm]?[jt]sx?$/;
const MIDDLEWARE = /auth|guard|middleware|session|limit/i;

export function openRuntime(revision: Revision, settings: RuntimeSettings): Runtime {
  const { side, folder, files, workingTree, memoryMegabytes } = settings;
  const setup = settings.setup.filter((path) => SOURCE_FILE.test(path));
  const generated = new GeneratedModules(revision, settings);
  const openReader = (): SignatureReader => createSignatureReader({ ...revision, locateTypes: generated.typesOf });
  let reader = openReader();
  const bundler = createBundler({ ...revision, workingTree, generated, outDir: folder, slipLines: settings.slipLines });
  const applications = new Applications(revision.root, bundler);

  const read: SignatureReader['read'] = async (request) => {
    const first = reader;
    const signature = await first.read(request);
    // That reader has not found the types that were made just now, and will not look again.
    if ((await generated.makeWanted()) && reader === first) reader = openReader();
    return reader === first ? signature : reader.read(request);
  };

  return {
    async describe(request) {
      if (request.exposure) return undefined;
      const signature = await read(request);
      return applications.takesCaller(request) ? withCaller(signature) : signature;
    },
    async describeClients(request) {
      const { modules } = await applications.around({ ...request, endLine: request.line });
      const reached = [...new Set((await Promise.all(modules.map((one) => bundler.reach(one)))).flat())].sort();
      const present = reached.filter((path) => existsSync(join(revision.root, path)));
      if (!present.some((path) => mayMakeClient(readFileSync(join(revision.root, path), 'utf8')))) return undefined;
      return read({ ...request, clientsWith: present.filter((path) => MIDDLEWARE.test(path)) });
    },
    async prepare(place, _watch, signature, overlay) {
      const { file, name, kind, line, exposure } = place;
      const { application, modules: starting = [] } = exposure ? await applications.around(place) : {};
      const referred = (signature ? referencesOf(signature) : [])
        .map(({ module, headModule }) => (side === 'head' ? (headModule ?? module) : module))
        // A package's name may look like a file's, as decimal.js does.
        .filter((module) => SOURCE_FILE.test(module) && existsSync(join(revision.root, module)));
      const modules = [...new Set([file, ...setup, ...starting, ...referred])].sort();
      // Watching the files of the whole run lets the functions of one file share a bundle.
      const bundle = await bundler.bundle({ modules, watch: files, overlay });
      if ('failure' in bundle) throw new Obstacle('load', side, bundle.failure);
      const packages = [...new Set(packageFolders(bundle.externals, workingTree, file))].sort();
      return {
        hostGlobals: runsInBrowser(bundle, file),
        warmKey: packages.join('\0'),
        command: (writable) => nodeCommand([`--max-old-space-size=${memoryMegabytes}`, EXECUTOR], writable),
        readable: [...nodeFiles(), EXECUTOR, folder, ...packages],
        writable: [],
        env: () => ({}),
        load: () => ({ target: { file, name, kind, line, exposure }, application, setup, bundle: bundle.file }),
        probes: bundle.probes,
        ...(overlay && { dispose: () => rm(bundle.file, { force: true }) }),
      };
    },
    close: async () => bundler.dispose(),
  };
}

/** The `node_modules` folders that installed packages, and their own dependencies, are loaded from. */
function packageFolders(externals: readonly string[], workingTree: string | undefined, file: string): string[] {
  const marker = `${sep}node_modules${sep}`;
  const folders = externals.map((path) =>
    path.includes(marker) ? path.slice(0, path.indexOf(marker) + marker.length - 1) : path,
  );
  for (let folder = file; workingTree !== undefined && folder !== dirname(folder);) {
    folder = dirname(folder);
    const installed = join(workingTree, folder, 'node_modules');
    // The change may have brought a link of that name, to the home folder for one.
    if (existsSync(installed) && `${realpathSync(installed)}${sep}`.includes(marker)) folders.push(installed);
  }
  return folders;
}
