import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { downloadModel, installOllama } from './install.mjs';

const DEFAULT_FOLDER = fileURLToPath(new URL('../../.tools/ollama', import.meta.url));
const MODEL = 'smollm2-135m';
const START_SECONDS = 120;

// Ollama only guesses a chat template for imported weights, and sends bare text when it cannot.
// One thread, since several wait on each other when other jobs share the cores.
const modelfile = (weights) => `FROM "${weights}"
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_thread 1
`;

/**
 * Starts a real Ollama server on a free loopback port, with SmolLM2-135M-Instruct imported. What it installs and
 * downloads stays in `folder` for the next run. The caller must call `stop`.
 *
 * @returns {Promise<{ url: string, model: string, stop(): Promise<void> }>}
 */
export async function startOllama({
  folder = process.env.CONFIDENCE_OLLAMA_DIR || DEFAULT_FOLDER,
  log = () => {},
} = {}) {
  const root = resolve(folder);
  const [program, weights] = await Promise.all([installOllama(root, log), downloadModel(root, log)]);
  const home = await mkdtemp(join(tmpdir(), 'confidence-ollama-'));
  const url = `http://127.0.0.1:${await freePort()}`;
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    USERPROFILE: home,
    OLLAMA_HOST: url,
    OLLAMA_MODELS: join(root, 'store'),
    OLLAMA_NO_CLOUD: '1',
    // Pruning at start would delete the files of an import that another run has under way.
    OLLAMA_NOPRUNE: '1',
  };
  const server = serve(program, env);
  const stop = async () => {
    await server.stop();
    await rm(home, { recursive: true, force: true });
  };
  try {
    await waitUntilUp(url, server);
    if (!(await hasModel(url))) {
      log(`Importing ${MODEL}`);
      await writeFile(join(home, 'Modelfile'), modelfile(weights));
      await promisify(execFile)(program, ['create', MODEL, '-f', 'Modelfile'], { cwd: home, env, maxBuffer: Infinity });
    }
  } catch (error) {
    await stop();
    throw error;
  }
  log(`Ollama serves ${MODEL} at ${url}`);
  return { url, model: MODEL, stop };
}

function serve(program, env) {
  const child = spawn(program, ['serve'], { env, stdio: ['ignore', 'ignore', 'pipe'] });
  const kill = () => child.kill();
  // Node emits no 'exit' when a signal ends it, and the server would stay.
  const exit = () => process.exit(143);
  process.once('exit', kill).once('SIGTERM', exit);
  let output = '';
  let running = true;
  child.stderr.on('data', (chunk) => (output = (output + chunk).slice(-4000)));
  const ended = once(child, 'exit')
    .catch((error) => (output += error.message))
    .finally(() => (running = false));
  return {
    isRunning: () => running,
    output: () => output,
    async stop() {
      process.off('exit', kill).off('SIGTERM', exit);
      kill();
      await ended;
    },
  };
}

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

async function waitUntilUp(url, server) {
  const deadline = Date.now() + START_SECONDS * 1000;
  while (server.isRunning() && Date.now() < deadline) {
    const response = await fetch(`${url}/api/version`).catch(() => undefined);
    if (response?.ok) return;
    await sleep(200);
  }
  throw new Error(`Ollama did not start. Its last output:\n${server.output()}`);
}

async function hasModel(url) {
  const response = await fetch(`${url}/api/show`, { method: 'POST', body: JSON.stringify({ model: MODEL }) });
  await response.body?.cancel();
  return response.ok;
}
