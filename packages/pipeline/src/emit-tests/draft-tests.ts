import type { ExpectedResponse } from '@confidence-scorer/differential-runner';
import { readInput, referencesOf } from '@confidence-scorer/input-generation';
import type { SavedCounterexample } from '../replay/saved-counterexamples.js';
import type { Destination } from './destination.js';
import { hazardOfImporting } from './python/services.js';
import { readExpectation } from './read-expectation.js';
import { requestBody } from './request-body.js';
import { testBody, type TestCase } from './test-body.js';
import { Unwritable, type TestFile } from './test-file.js';

type Entry = Omit<TestCase, 'expected'> & { readonly expected: TestCase['expected'] | ExpectedResponse } & {
  readonly id: string;
  readonly reason: string;
};

interface Drafts {
  readonly drafts: { file: TestFile; tests: number }[];
  readonly leftOut: { id: string; reason: string }[];
}

const LANGUAGES = {
  javascript: () => import('./javascript/javascript-file.js'),
  python: () => import('./python/python-file.js'),
};

/** One file of tests for each source file. */
export async function draftTests(saved: readonly SavedCounterexample[], destination: Destination): Promise<Drafts> {
  const { drafts, leftOut }: Drafts = { drafts: [], leftOut: [] };
  const attempt = (id: string, work: () => void): void => {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Unwritable)) throw error;
      if (!leftOut.some((one) => one.id === id && one.reason === error.message))
        leftOut.push({ id, reason: error.message });
    }
  };
  const bySource = new Map<string, Entry[]>();
  for (const one of saved) {
    attempt(one.owner.id, () => {
      const entry = toEntry(one);
      bySource.set(entry.called.file, [...(bySource.get(entry.called.file) ?? []), entry]);
    });
  }
  for (const [source, entries] of bySource) {
    const modules = entries.flatMap(({ input }) => referencesOf(input)).map((to) => to.headModule ?? to.module);
    modules.push(
      ...entries.flatMap(({ expected }) => (expected.area === 'response' && expected.application?.module) || []),
    );
    const hazard = await hazardOf(entries, [source, ...modules], destination);
    if (hazard !== undefined) {
      leftOut.push(...[...new Set(entries.map(({ id }) => id))].map((id) => ({ id, reason: hazard })));
      continue;
    }
    const { prepareFile } = await LANGUAGES[entries[0]?.language ?? 'javascript']();
    const createFile = await prepareFile(source, modules, destination);
    const file = createFile();
    const written = new Set<string>();
    for (const entry of entries) {
      attempt(entry.id, () => {
        // A trial on a spare file, so that a test that is left out leaves no import behind.
        const text = bodyOf(entry, createFile()).join('\n');
        if (!written.has(text)) file.add(entry.called.name, entry.reason, bodyOf(entry, file));
        written.add(text);
      });
    }
    if (written.size > 0) drafts.push({ file, tests: written.size });
  }
  return { drafts, leftOut };
}

/** JavaScript's executor sees what loading does, and its counterexamples say so themselves. */
async function hazardOf(entries: Entry[], modules: string[], destination: Destination): Promise<string | undefined> {
  if (entries[0]?.language !== 'python') return undefined;
  const files = modules.filter((module) => module.endsWith('.py'));
  const isApplication = entries.some(({ expected }) => expected.area === 'response');
  return hazardOfImporting(files, isApplication, destination);
}

function bodyOf({ expected, ...entry }: Entry, file: TestFile): string[] {
  return expected.area === 'response'
    ? requestBody({ ...entry, expected }, file)
    : testBody({ ...entry, expected }, file);
}

function toEntry({ owner, called, counterexample }: SavedCounterexample): Entry {
  const expected = readExpectation(counterexample.expected);
  if ('untestable' in expected) throw new Unwritable(expected.untestable);
  const input = readInput(counterexample.input);
  if (!input || !called?.head) throw new Unwritable('its stored input is not valid');
  const { language, head } = called;
  if (language === 'javascript' && /(^|\.)use[A-Z]\w*$/.test(head.name) && head.kind === 'function') {
    throw new Unwritable('it is named as a React hook, which runs only inside a component');
  }
  return { id: owner.id, reason: counterexample.reason, language, called: head, input, expected };
}
