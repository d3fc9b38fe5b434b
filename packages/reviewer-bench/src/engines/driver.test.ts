import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { z } from 'zod';
import { scratch } from '../testing/bench.js';
import { createDriver } from './driver.js';
import { parseEngine, readEngines, type Engine } from './engine.js';

const question = {
  name: 'review',
  instructions: 'Review it.',
  prompt: 'The file, with @/a/path.',
  schema: { type: 'object', maxItems: 3 },
  read: (json: unknown) => z.object({ findings: z.array(z.unknown()) }).parse(json),
};

/** Asks a fake command, which records how it was started and then runs `body`. */
async function askFake(provider: 'claude' | 'codex' | 'command', body: string, timeoutSeconds = 100) {
  const folder = scratch();
  const [script, record] = [join(folder, 'fake.cjs'), join(folder, 'record.json')];
  const preamble = `const fs = require('fs'), args = process.argv.slice(2), print = (json) => console.log(JSON.stringify(json));
    const seen = { args, stdin: fs.readFileSync(0, 'utf8'), files: fs.readdirSync('.'), env: process.env };
    fs.writeFileSync(${JSON.stringify(record)}, JSON.stringify(seen));`;
  writeFileSync(script, `${preamble}\n${body}`);
  const engine = {
    provider,
    label: 'fake',
    command: [process.execPath, script],
    ...(provider !== 'command' && { model: 'm' }),
  };
  const said = await createDriver(engine as Engine, { env: { KEY: 'passed' }, timeoutSeconds })(question);
  return { said, seen: () => JSON.parse(readFileSync(record, 'utf8')) };
}

test('claude runs in an empty folder with tools, settings and attachments off', async () => {
  const usage = '{ input_tokens: 5, cache_read_input_tokens: 90, output_tokens: 7 }';
  const { said, seen } = await askFake(
    'claude',
    `print({ type: 'result', result: '', structured_output: { findings: [] }, usage: ${usage} })`,
  );
  expect(said).toMatchObject({ text: '{"findings":[]}', fault: undefined, tokens: { input: 95, output: 7 } });
  expect(seen()).toMatchObject({
    files: [],
    stdin: question.prompt,
    env: { KEY: 'passed', CLAUDE_CODE_DISABLE_ATTACHMENTS: '1' },
  });
  expect(seen().args.join('|')).toMatch(
    /--tools\|\|--safe-mode\|--setting-sources\|\|.*\|\{"type":"object"\}\|--model\|m$/,
  );
});

test('codex answers in a file, and counts tokens in its events', async () => {
  const { said, seen } = await askFake(
    'codex',
    `fs.writeFileSync(args[args.indexOf('-o') + 1], '{"findings":[]}'); console.error('chatter');
    print({ type: 'turn.started' }); print({ type: 'turn.completed', usage: { input_tokens: 9, output_tokens: 2 } });`,
  );
  expect(said).toMatchObject({ text: '{"findings":[]}', fault: undefined, tokens: { input: 9, output: 2 } });
  expect(seen()).toMatchObject({ files: [], stdin: expect.stringMatching(/^Review it.[^]*The file/) });
  expect(seen().args.join(' ')).toMatch(/--sandbox read-only .*--disable shell_tool .*web_search="disabled".* -m m -$/);
});

test.each([
  [
    'claude',
    `print({ type: 'result', subtype: 'success', is_error: true, result: 'No credit' }); process.exitCode = 1`,
    'service',
    'No credit',
  ],
  ['claude', `console.error('unknown option'); process.exitCode = 1`, 'service', 'code 1. unknown option'],
  ['codex', `print({ type: 'turn.failed', error: { message: 'Quota' } }); process.exitCode = 1`, 'service', 'Quota'],
  ['command', `console.log('All good')`, 'unreadable', 'no JSON object'],
] as const)('a failure of %s is a fault', async (provider, body, kind, reason) => {
  expect((await askFake(provider, body)).said.fault).toEqual({ kind, reason: expect.stringContaining(reason) });
});

test('a timeout also ends a child that holds the output open', async () => {
  const body = `require('child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {}, 2e5)'], { stdio: 'inherit' })`;
  expect((await askFake('command', body, 1.5)).said.fault?.kind).toBe('timeout');
});

// Windows reports a missing program through its shell, as an exit code.
(process.platform === 'win32' ? test.skip : test)('a missing program ends the run', async () => {
  const engine = parseEngine('command:./no-such-reviewer', scratch());
  await expect(createDriver(engine, { env: {}, timeoutSeconds: 100 })(question)).rejects.toThrow('Cannot start');
});

test('engines are read from flags and from a file', async () => {
  const folder = scratch();
  writeFileSync(join(folder, 'my review.js'), '');
  const command = { provider: 'command', label: 'own', command: ['node', join(folder, 'my review.js'), '--level=2'] };
  expect(parseEngine('own=command:node "my review.js" --level=2', folder)).toEqual(command);
  expect(parseEngine('ollama:coder:7b', folder)).toEqual({
    provider: 'ollama',
    model: 'coder:7b',
    label: 'ollama/coder:7b',
  });
  expect(() => parseEngine('gpt-5', folder)).toThrow('Give provider:model');
  writeFileSync(
    join(folder, 'engines.yml'),
    '\ufeff- { provider: command, label: own, command: [node, my review.js, --level=2] }\r\n',
  );
  expect(await readEngines(join(folder, 'engines.yml'))).toEqual([command]);
});
