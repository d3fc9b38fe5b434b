/** How well a model tells an announced difference from the accident beside it. changes.json is model-written and model-labelled. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  createModelClient,
  labelAnnouncements,
  planChecks,
  PROVIDER_NAMES,
  type DifferenceToLabel,
  type ProviderName,
  type ProviderSettings,
} from '@confidence-scorer/ai-checks';
import { Command, Option } from 'commander';
import { BENCHMARKS, ROOT } from '../shared/folders.js';
import { share, writeResults } from '../shared/results.js';

type Sample = Omit<DifferenceToLabel, 'id' | 'files'>;

interface SampleChange {
  readonly message: string;
  readonly addedToTests?: readonly string[];
  readonly announced?: Sample;
  readonly unannounced: Sample;
}

interface Row {
  readonly isAnnounced: boolean;
  readonly answer: 'announced' | 'not announced' | 'misquoted' | 'none';
}

interface Server {
  readonly url: string;
  readonly model: string;
  stop(): Promise<void>;
}

async function startLocalModel(): Promise<Server> {
  const tools = await import(pathToFileURL(join(ROOT, 'tools/ollama/server.mjs')).href);
  return tools.startOllama({ log: console.error });
}

async function ask(
  { message, addedToTests = [], ...samples }: SampleChange,
  settings: ProviderSettings,
): Promise<Row[]> {
  const differences = (['announced', 'unannounced'] as const).flatMap((id) => {
    const sample = samples[id];
    return sample ? [{ ...sample, id, files: [] }] : [];
  });
  const tests = { path: 'tests/changed', patch: ['@@', ...addedToTests.map((line) => `+${line}`)].join('\n') };
  const { labels, misquoted } = await labelAnnouncements(
    { functions: [], causes: [], files: [tests] },
    [{ source: 'the pull request', text: message }],
    differences,
    {
      plan: planChecks({ announcements: settings }, process.env),
      client: createModelClient({ env: process.env, maxParallel: 1 }),
    },
  );
  return differences.map(({ id }) => {
    const said = labels[id]?.quote === undefined ? 'not announced' : 'announced';
    const answer = !labels[id] ? 'none' : misquoted.includes(id) ? 'misquoted' : said;
    console.error(`${id.padEnd(11)}  ${answer.padEnd(13)}  ${message.split('\n')[0]}`);
    return { isAnnounced: id === 'announced', answer };
  });
}

function summarise(rows: readonly Row[]): object {
  const [announced, accidents] = [true, false].map((is) => rows.filter(({ isAnnounced }) => isAnnounced === is)) as [
    Row[],
    Row[],
  ];
  const count = (some: readonly Row[], wanted: Row['answer']): number =>
    some.filter(({ answer }) => answer === wanted).length;
  const [right, wrong] = [count(announced, 'announced'), count(accidents, 'announced')];
  return {
    announced: { differences: announced.length, labelledAnnounced: right },
    unannounced: { differences: accidents.length, labelledAnnounced: wrong },
    precision: share(right, right + wrong),
    recall: share(right, announced.length),
    misquoted: count(rows, 'misquoted'),
    unanswered: count(rows, 'none'),
  };
}

const { provider, model } = new Command('npm run benchmark:announcements --')
  .addOption(
    new Option('--provider <name>', 'ask this provider, and not the small local model').choices(PROVIDER_NAMES),
  )
  .option('--model <name>', "by default the provider's")
  .parse()
  .opts<{ provider?: ProviderName; model?: string }>();
const changes = JSON.parse(await readFile(join(BENCHMARKS, 'announcements/changes.json'), 'utf8')) as SampleChange[];
const local = provider ? undefined : await startLocalModel();
try {
  const settings: ProviderSettings = provider
    ? { provider, model }
    : { provider: 'ollama', model: local?.model, base_url: local?.url, context_window: 4096, max_output_tokens: 256 };
  const rows: Row[] = [];
  for (const change of changes) rows.push(...(await ask(change, settings)));
  const figures = {
    model: planChecks({ announcements: settings }, process.env).announcements.models[0]?.label,
    ...summarise(rows),
  };
  console.log(figures);
  console.log(await writeResults({ name: 'announcements', complete: !provider, versions: {}, figures }));
} finally {
  await local?.stop();
}
