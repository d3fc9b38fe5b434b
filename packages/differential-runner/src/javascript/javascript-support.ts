import { existsSync, realpathSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import {
  createSignatureReader,
  mergeSignatures,
  referencesOf,
  type Side,
  type Signature,
} from '@confidence-scorer/input-generation';
import { type Comparable, type LanguageSupport, type Loaded, signatureRequest } from '../check/language-support.js';
import { Obstacle } from '../check/obstacle.js';
import type { RunnerOptions } from '../contract.js';
import { JAVASCRIPT_EXECUTOR, OWN_FILES } from '../locations.js';
import { ExecutorPair } from '../process/executor-pair.js';
import { Executor, type Host, type Launch } from '../process/executor.js';
import type { Probe } from '../protocol/messages.js';
import { forSides, onBothSides } from '../sides.js';
import { createBundler } from './bundle/bundler.js';
import { permissionFlags } from './permission-flags.js';

const SOURCE_FILE = /\.[cm]?[jt]sx?$/;
// Node does not start where it sees OpenSSL's settings and may not read them, as under Landlock.
const NODE_FLAGS = ['--no-warnings', ...(process.platform === 'linux' ? ['--openssl-config=/dev/null'] : [])];

export function createJavaScriptSupport(host: Host, options: RunnerOptions): LanguageSupport {
  const { workingTree } = options;
  const setup = options.setup?.filter((path) => SOURCE_FILE.test(path)) ?? [];
  const outDirs = forSides((side) => join(host.folder, `bundles-${side}`));
  const readers = forSides((side) => createSignatureReader(options[side]));
  const bundlers = forSides((side) => createBundler({ ...options[side], workingTree, outDir: outDirs[side] }));
  // One list for the whole run lets the functions of a file share a bundle.
  const ours = options.functions.filter(({ language }) => language === 'javascript');
  const watch = forSides((side) => [...new Set(ours.flatMap((target) => target[side]?.file ?? []))]);

  async function prepare(
    target: Comparable,
    side: Side,
    signature: Signature,
  ): Promise<{ launch: Launch; probes: readonly Probe[] }> {
    const { file, name, kind, line } = target[side];
    const referred = referencesOf(signature)
      .map(({ module, headModule }) => (side === 'head' ? (headModule ?? module) : module))
      // A package's name may look like a file's, as decimal.js does.
      .filter((module) => SOURCE_FILE.test(module) && existsSync(join(options[side].root, module)));
    const modules = [...new Set([file, ...setup, ...referred])].sort();
    await mkdir(outDirs[side], { recursive: true });
    const bundle = await bundlers[side].bundle({ modules, watch: watch[side] });
    if ('failure' in bundle) throw new Obstacle('load', side, bundle.failure);
    const launch: Launch = {
      side,
      root: options[side].root,
      command: (writable) => ({
        program: process.execPath,
        args: [
          ...(writable ? permissionFlags(writable) : []),
          ...NODE_FLAGS,
          `--max-old-space-size=${host.memoryMegabytes}`,
          JAVASCRIPT_EXECUTOR,
        ],
      }),
      readable: [...nodeFiles(), ...OWN_FILES, outDirs[side], ...packageFolders(bundle.externals, workingTree, file)],
      writable: [],
      env: () => ({}),
      load: () => ({ target: { file, name, kind, line }, setup, bundle: bundle.file }),
    };
    return { launch, probes: bundle.probes };
  }

  return {
    async load(target, _watch, seed): Promise<Loaded> {
      const signatures = await onBothSides((side) => readers[side].read(signatureRequest(target, side)));
      const { signature, fits } = mergeSignatures(signatures.base, signatures.head);
      const preparing = forSides((side) => prepare(target, side, signature));
      const prepared = await onBothSides((side) => preparing[side]).catch(async (error: unknown) => {
        // A head that cannot be bundled is at fault only if the base loads.
        await loadAlone(new Executor(host, (await preparing.base).launch, seed));
        throw error;
      });
      const launches = forSides((side) => prepared[side].launch);
      const pair = new ExecutorPair(host, launches, seed);
      await pair.start();
      return {
        pair,
        signature,
        headSignature: signatures.head,
        fits,
        probes: forSides((side) => prepared[side].probes),
      };
    },
    async dispose(): Promise<void> {
      await onBothSides((side) => bundlers[side].dispose());
    },
  };
}

async function loadAlone(executor: Executor): Promise<void> {
  try {
    await executor.start();
  } catch (error) {
    if (!(error instanceof Obstacle) || error.stage === 'load') throw error;
  } finally {
    await executor.stop();
  }
}

/** The program, and the shared libraries that conda's and Homebrew's builds keep beside it. */
function nodeFiles(): string[] {
  return [process.execPath, join(process.execPath, '..', '..', 'lib')];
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
