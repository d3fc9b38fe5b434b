import { join } from 'node:path';
import { createSignatureReader, type Signature, type SignatureRequest } from '@confidence-scorer/input-generation';
import { build } from 'esbuild';
import { execa } from 'execa';
import { type Library, NPM_TOOLS } from '../../corpus/libraries.js';
import { BENCHMARKS, CACHE } from '../../shared/folders.js';
import { installNpm } from '../../shared/install.js';
import type { Attempt } from '../row.js';
import { bundle } from './fast-check/bundle.js';
import type { Request } from './fast-check/property.js';
import { firstKill, type Peers, requireGreenTests, type Setting } from './peers.js';
import { Server } from './server.js';

const HEAP = '--max-old-space-size=512';
const PATIENCE_SECONDS = 20;
/** The suites take a fraction of a second, so one that runs into this never ends. */
const WITHIN_CPU_LIMIT = ['-c', 'ulimit -t 3 && exec "$@"', 'sh'];

/** Plain fast-check, and the library's own tests where it missed. */
export async function javascriptPeers({ corpus, libraries, seed }: Setting): Promise<Peers> {
  const tools = join(await installNpm(NPM_TOOLS), 'node_modules');
  const outfile = join(CACHE, 'fast-check-server.mjs');
  const entryPoints = [join(BENCHMARKS, 'mutants', 'peers', 'fast-check', 'serve.ts')];
  await build({ entryPoints, outfile, bundle: true, format: 'esm', platform: 'node' });
  const server = new Server(process.execPath, [HEAP, outfile], PATIENCE_SECONDS);
  const reader = createSignatureReader({ root: corpus.base });
  const known = new Map<string, { signature: Signature; base: string }>();

  async function fastCheck(subject: SignatureRequest): Promise<Attempt> {
    const key = `${subject.file}::${subject.name}`;
    const signature = known.get(key)?.signature ?? (await reader.read(subject));
    if (signature.unbuildable !== undefined) return { killed: false, fault: signature.unbuildable };
    const base = known.get(key)?.base ?? (await bundle(corpus.base, subject, signature));
    known.set(key, { signature, base });
    const head = await bundle(corpus.head, subject, signature);
    return server.ask({ subject, signature, seed, code: { base, head } } satisfies Request);
  }

  async function runTests(library: Library): Promise<Attempt> {
    const files = await corpus.find(library, library.tests);
    const command = [...WITHIN_CPU_LIMIT, process.execPath, HEAP, join(tools, 'tape/bin/tape'), ...files];
    const settings = { cwd: corpus.head, env: { NODE_PATH: tools }, extendEnv: false, reject: false };
    const { failed, stdout, shortMessage } = await execa('/bin/sh', command, settings);
    return { killed: failed, witness: /^not ok.*(\n .*){0,4}/m.exec(stdout)?.[0] ?? shortMessage?.slice(0, 60) };
  }

  await requireGreenTests(libraries, runTests);
  return {
    async attempt({ library, subjects }) {
      const random = await firstKill(subjects, fastCheck);
      return { 'fast-check': random, ...(library.tests && !random.killed && { tests: await runTests(library) }) };
    },
    stop: () => server.stop(),
  };
}
