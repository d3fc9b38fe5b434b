import { mkdtemp, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installNpm, installPython } from '../shared/install.js';
import { writeResults } from '../shared/results.js';
import { Meter, race, type Usage } from './measure.js';
import { JEST_PROJECT, PYTEST_PROJECT } from './peers.js';
import { bystanders, type DISCOUNT, repository, writeFiles } from './subjects.js';

const NPM = {
  jest: '29.7.0',
  'ts-jest': '29.4.5',
  '@types/jest': '29.5.14',
  typescript: '5.9.3',
  'fast-check': '4.3.0',
};
const PYPI = { pytest: '8.4.2', hypothesis: '6.140.2' };
const ROUNDS = 5;

const [modules, python] = await Promise.all([installNpm(NPM), installPython(PYPI)]);
const meter = new Meter(python);
const folder = await mkdtemp(join(tmpdir(), 'confidence-speed-'));
const at = (name: string): string => join(folder, name);
const round = (value: number): number => Number(value.toPrecision(3));
const figuresOf = ({ seconds, megabytes }: Usage): object => ({ seconds: round(seconds), megabytes: round(megabytes) });

function against(ours: Usage, peer: Usage): object {
  const ratios = { time: round(ours.seconds / peer.seconds), memory: round(ours.megabytes / peer.megabytes) };
  return { ours: figuresOf(ours), against: figuresOf(peer), ratios };
}

async function typescriptRun(): Promise<object> {
  const repo = await repository(at('one-ts'), 'typescript', 1);
  const jest = [process.execPath, 'node_modules/jest/bin/jest.js', `--cacheDirectory=${at('jest-cache')}`];
  const { ours, cold, warm } = await race(
    {
      ours: () => meter.score(repo, 1),
      cold: () => meter.run(at('jest'), [...jest, '--no-cache']),
      warm: () => meter.run(at('jest'), jest),
    },
    ROUNDS,
  );
  return { withoutCache: against(ours, cold), withCache: against(ours, warm) };
}

async function pythonRun(): Promise<object> {
  const repo = await repository(at('one-py'), 'python', 1);
  const contenders = {
    ours: () => meter.score(repo, 1),
    peer: () => meter.run(at('pytest'), [python, '-m', 'pytest']),
  };
  const { ours, peer } = await race(contenders, ROUNDS);
  return against(ours, peer);
}

/** The extra inputs of a deep search over its extra CPU time, so that start-up counts on neither side. */
async function throughput(language: keyof typeof DISCOUNT, peer: Usage): Promise<object> {
  // The time of a process that a sandbox ends is not passed up to its parent.
  const configs = { 'deep.yml': "sandbox: 'off'\neffort: deep\n", 'short.yml': "sandbox: 'off'\nmax_examples: 500\n" };
  const repo = await repository(at(`throughput-${language}`), language, 10, configs);
  const [deep, short] = [
    await meter.score(repo, 10, '--config', 'deep.yml'),
    await meter.score(repo, 10, '--config', 'short.yml'),
  ];
  const ours = (deep.inputs - short.inputs) / (deep.cpu - short.cpu);
  return { ours: round(ours), against: round(Number(peer.stdout)), ratio: round(ours / Number(peer.stdout)) };
}

async function manyFunctions(): Promise<object> {
  const score = async (count: number): Promise<Usage> =>
    meter.score(await repository(at(`functions-${count}`), 'typescript', count), count);
  return against(await score(200), await score(20));
}

async function manyFiles(): Promise<object> {
  const make = (count: number): Promise<string> =>
    repository(at(`files-${count}`), 'typescript', 1, bystanders(count - 1));
  const [large, small] = [await make(20_000), await make(20)];
  const { ours, peer } = await race({ ours: () => meter.score(large, 1), peer: () => meter.score(small, 1) }, 3);
  return against(ours, peer);
}

const MEASURES: Readonly<Record<string, () => Promise<object>>> = {
  typescriptRun,
  pythonRun,
  typescriptThroughput: async () =>
    throughput('typescript', await meter.run(at('jest'), [process.execPath, 'loop.cjs'])),
  pythonThroughput: async () => throughput('python', await meter.run(at('pytest'), [python, 'loop.py'])),
  manyFunctions,
  manyFiles,
};

try {
  await writeFiles(at('pytest'), PYTEST_PROJECT);
  await symlink(join(modules, 'node_modules'), join(await writeFiles(at('jest'), JEST_PROJECT), 'node_modules'));
  const wanted = process.argv.slice(2);
  const unknown = wanted.find((name) => !(name in MEASURES));
  if (unknown) throw new Error(`There is no measure "${unknown}". Choose among ${Object.keys(MEASURES).join(', ')}.`);
  const figures: Record<string, object> = {};
  for (const [name, measure] of Object.entries(MEASURES)) {
    if (wanted.length > 0 && !wanted.includes(name)) continue;
    figures[name] = await measure();
    console.log(name, JSON.stringify(figures[name]));
  }
  console.log(
    await writeResults({
      name: 'speed',
      complete: wanted.length === 0,
      python,
      versions: { ...NPM, ...PYPI },
      figures,
    }),
  );
} finally {
  await rm(folder, { recursive: true, force: true });
}
