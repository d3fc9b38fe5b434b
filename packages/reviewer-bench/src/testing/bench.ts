import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll } from '@jest/globals';
import type { Engine } from '../engines/engine.js';
import { mutantAt } from '../mutants/mutant.js';
import { MODES, subjectOf, writeCases, type Case, type Label } from '../store/cases.js';

export const EDIT_LINE = 10;
export const LINES = Array.from({ length: 20 }, (_, index) => index + 1);
const SOURCE = LINES.map((line) => `f(${line} + a);\n`).join('');

const cleanUps: (() => unknown)[] = [];
afterAll(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

export function scratch(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'bench-test-')));
  cleanUps.push(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * 34 cases in files of 20 lines, each edited on line 10: ten holes (the last two without an input), one equivalent,
 * one side effect and one unproved mutant, four decoys and four clean files. A file's name says what it is.
 */
export async function sampleBench(): Promise<string> {
  const start = SOURCE.indexOf(`${EDIT_LINE} + a`) + 3;
  const edit = mutantAt(SOURCE, { operator: 'ArithmeticOperator', start, end: start + 1, replacement: '-' });
  const labels: Label[] = [...Array<Label>(10).fill('hole'), 'equivalent', 'side-effect', 'unproved'];
  const counterexample = { function: 'f', call: 'f("</pre><script>")', before: '11', after: '9', input: {} };
  const cases: Case[] = labels.flatMap((label, index) => {
    const file = `${label}_${index}.js`;
    const subject = subjectOf('mutant', file, SOURCE, edit);
    const proved = label === 'equivalent' || label === 'disputed' ? 'unproved' : label;
    const evidence = { label: proved, reason: 'as arranged', ...(index < 8 && { counterexample }) } as const;
    return MODES.map((mode) => ({
      id: `${subject}-${mode}`,
      subject,
      kind: 'mutant',
      mode,
      file,
      label,
      edit,
      evidence,
    }));
  });
  for (const index of [0, 1, 2, 3]) {
    const [decoy, clean] = [`decoy_${index}.js`, `clean_${index}.js`];
    const [decoyId, cleanId] = [subjectOf('decoy', decoy, SOURCE, edit), subjectOf('clean', clean, SOURCE)];
    cases.push({ id: decoyId, subject: decoyId, kind: 'decoy', mode: 'diff', file: decoy, edit });
    cases.push({ id: cleanId, subject: cleanId, kind: 'clean', mode: 'blind', file: clean });
  }
  const dir = scratch();
  const sources = Object.fromEntries(cases.map(({ file }) => [file, SOURCE]));
  await writeCases(dir, { formatVersion: 1, commit: 'a'.repeat(40), seed: 1, cases, sources });
  return dir;
}

export interface Seen {
  readonly model: string;
  readonly system: string;
  readonly prompt: string;
  readonly kind: string;
  readonly index: number;
  readonly hasDiff: boolean;
  /** How often this model has been sent this prompt, this time included. */
  readonly time: number;
}

/** Gives the lines to flag, another answer, or a promise of either. */
export type Script = (seen: Seen) => number[] | object | string;

/** A loopback server in OpenAI's form, on which each model's name stands for a script. */
export async function serveScripts(scripts: Record<string, Script>) {
  const requests: Seen[] = [];
  const server = createServer(async (request, response) => {
    const { model, messages } = (await json(request)) as { model: string; messages: { content: string }[] };
    const [system, prompt] = messages.map(({ content }) => content) as [string, string];
    const [, kind, index] = /Path: (.+)_(\d+)\.js/.exec(prompt)!;
    const time = requests.filter((one) => one.model === model && one.prompt === prompt).length + 1;
    const seen = { model, system, prompt, kind: kind!, index: Number(index), hasDiff: prompt.includes('Diff:'), time };
    requests.push(seen);
    const said = await scripts[model]!(seen);
    const answer = Array.isArray(said) ? { findings: said.map((line) => ({ line, summary: 'It subtracts.' })) } : said;
    const content = typeof answer === 'string' ? answer : JSON.stringify(answer);
    const usage = { prompt_tokens: 100, completion_tokens: 7 };
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ choices: [{ finish_reason: 'stop', message: { content } }], usage }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanUps.push(() => server.close().closeAllConnections());
  const base_url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const engines = Object.keys(scripts).map((model): Engine => ({
    provider: 'openai_compatible',
    model,
    base_url,
    label: model,
  }));
  return { engines, requests };
}

export const perfect: Script = ({ kind }) => (kind === 'hole' ? [EDIT_LINE] : []);
