import { join } from 'node:path';
import { Obstacle, type Revision, type Runtime, type RuntimeSettings } from '@confidence-scorer/executor-api';
import { PYTHON_DESCRIBER } from '@confidence-scorer/input-generation';
import { compileOwnSource } from './bytecode.js';
import { usesSets } from './hash-order.js';
import { installationFolders } from './installation.js';
import { EXECUTOR_FOLDER } from './locations.js';

const NO_INTERPRETER = 'no Python interpreter was found. Install Python 3.9 or later, or name one with `python:`.';

export async function openRuntime(
  { root, pythonPaths = ['.'] }: Revision,
  settings: RuntimeSettings,
): Promise<Runtime> {
  const { side, folder: cache, workingTree, interpreter } = settings;
  if (interpreter === undefined) throw new Obstacle('start', side, NO_INTERPRETER);
  await compileOwnSource(interpreter);
  const setup = settings.setup.filter((path) => path.endsWith('.py'));
  const readable = [...installationFolders(interpreter), EXECUTOR_FOLDER, PYTHON_DESCRIBER];

  return {
    prepare: async ({ file, name, kind, line }, watch, _signature, overlay) => ({
      warmKey: overlay ? JSON.stringify([file, overlay]) : file,
      isRare: overlay !== undefined,
      keepsModules: true,
      command: () => ({ program: interpreter, args: ['-B', join(EXECUTOR_FOLDER, '__main__.py')] }),
      readable,
      writable: [cache],
      env: (seed) => ({ PYTHONHASHSEED: String(seed), PYTHONUTF8: '1' }),
      load: (actualRoot) => {
        const paths = pythonPaths.map((path) => join(actualRoot, path));
        const python = {
          workingTree,
          watch,
          describer: PYTHON_DESCRIBER,
          cache,
          paths,
          overlay,
          slipLines: settings.slipLines,
        };
        return { target: { file, name, kind, line }, setup, python };
      },
      probes: [],
    }),
    followsHashOrder: (place) => usesSets(root, place),
    close: async () => undefined,
  };
}
