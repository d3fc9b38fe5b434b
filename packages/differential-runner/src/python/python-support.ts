import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import {
  mergeSignatures,
  PYTHON_DESCRIBER,
  readSignature,
  type Side,
  type Signature,
} from '@confidence-scorer/input-generation';
import { type Comparable, type LanguageSupport, type Loaded, signatureRequest } from '../check/language-support.js';
import { Obstacle } from '../check/obstacle.js';
import type { RunnerOptions } from '../contract.js';
import { OWN_FILES, PYTHON_EXECUTOR } from '../locations.js';
import { ExecutorPair } from '../process/executor-pair.js';
import type { Host, Launch } from '../process/executor.js';
import { forSides, onBothSides, SIDES } from '../sides.js';
import { usesSets } from './hash-order.js';
import { installationFolders } from './installation.js';

export function createPythonSupport(host: Host, options: RunnerOptions, python: string): LanguageSupport {
  const { workingTree } = options;
  const setup = options.setup?.filter((path) => path.endsWith('.py'));
  const readable = [...installationFolders(python), ...OWN_FILES, PYTHON_DESCRIBER];
  const caches = forSides((side) => join(host.folder, `python-cache-${side}`));
  for (const cache of Object.values(caches)) mkdirSync(cache, { recursive: true });

  function launch(target: Comparable, side: Side, watch: readonly string[]): Launch {
    const { file, name, kind, line } = target[side];
    const { root, pythonPaths = ['.'] } = options[side];
    const shared = { workingTree, watch, describer: PYTHON_DESCRIBER, cache: caches[side] };
    return {
      side,
      root,
      command: () => ({ program: python, args: ['-B', PYTHON_EXECUTOR] }),
      readable,
      writable: [caches[side]],
      env: (seed) => ({ PYTHONHASHSEED: String(seed), PYTHONUTF8: '1' }),
      load: (actualRoot) => ({
        target: { file, name, kind, line },
        setup,
        python: { ...shared, paths: pythonPaths.map((path) => join(actualRoot, path)) },
      }),
    };
  }

  return {
    async load(target, watch, seed): Promise<Loaded> {
      const launches = forSides((side) => launch(target, side, watch[side]));
      const pair = new ExecutorPair(host, launches, seed);
      const probes = await pair.start();
      try {
        const signatures = await onBothSides((side) => describe(pair, target, side));
        const hashOrder = SIDES.some((side) => usesSets(options[side].root, target[side]));
        return {
          pair,
          probes,
          hashOrder,
          headSignature: signatures.head,
          ...mergeSignatures(signatures.base, signatures.head),
        };
      } catch (error) {
        await pair.stop();
        throw error;
      }
    },
    dispose: () => Promise.resolve(),
  };
}

async function describe(pair: ExecutorPair, target: Comparable, side: Side): Promise<Signature> {
  const signature = readSignature(await pair.executors[side].describe(signatureRequest(target, side)));
  if (!signature) throw new Obstacle('describe', side, 'its description is not valid');
  return signature;
}
