// One PostgreSQL in memory, with one session. It answers frames of the wire protocol on its standard streams.
// A request is: length (4 bytes), the clock (8), a new random seed or 0 (4), messages. An answer is: length, messages.
// Usage: postgres-server.mjs PGLITE_FOLDER DATA_TARBALL EXTENSION...
import { existsSync, readFileSync, readSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const [folder, tarball, ...wanted] = process.argv.slice(2);
const HEADER_BYTES = 16;
const SETTINGS = [
  ...['shared_buffers=16MB', 'wal_level=minimal', 'max_wal_senders=0', 'full_page_writes=off', 'timezone=UTC'],
  'client_min_messages=error',
  // A plan follows the tables' sizes on disk, and the order of rows follows the plan. These leave only one to choose.
  ...['hashjoin', 'mergejoin', 'hashagg', 'indexscan', 'bitmapscan', 'memoize', 'material'].map(
    (it) => `enable_${it}=off`,
  ),
  ...['join_collapse_limit=1', 'from_collapse_limit=1', 'synchronize_seqscans=off'],
];

function blocking(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (error.code !== 'EAGAIN' && error.code !== 'EINTR') process.exit(0);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

function read(length) {
  const bytes = Buffer.allocUnsafe(length);
  for (let filled = 0; filled < length;)
    filled += blocking(() => readSync(0, bytes, filled, length - filled)) || process.exit(0);
  return bytes;
}

function answer(parts) {
  const bytes = Buffer.concat([Buffer.alloc(4), ...parts]);
  bytes.writeUInt32BE(bytes.length - 4);
  for (let sent = 0; sent < bytes.length;) sent += blocking(() => writeSync(1, bytes, sent));
}

const { PGlite } = await import(pathToFileURL(join(folder, 'index.js')));
const bundles = wanted.map((name) => [name, join(folder, `${name}.tar.gz`)]).filter(([, path]) => existsSync(path));
const postgres = await PGlite.create({
  loadDataDir: new Blob([readFileSync(tarball)]),
  extensions: Object.fromEntries(bundles.map(([name, path]) => [name, pathToFileURL(path)])),
  startParams: [...PGlite.defaultStartParams, ...SETTINGS.flatMap((setting) => ['-c', setting])],
});

let [now, random, output] = [0, 1, []];
Date.now = () => now;
const { FS, ___stack_pointer: stack } = postgres.Module;
const emptyStack = stack.value;
FS.unlink('/dev/urandom');
FS.createDevice('/dev', 'urandom', () => {
  random = (Math.imul(random, 1664525) + 1013904223) | 0;
  return random >>> 24;
});
await postgres.execProtocolRawStream(new Uint8Array(), { onRawData: (bytes) => output.push(bytes.slice()) });

for (;;) {
  const header = read(HEADER_BYTES);
  now = header.readDoubleBE(4);
  random = header.readInt32BE(12) || random;
  output = [];
  postgres.execProtocolRawSync(read(header.readUInt32BE()));
  // Each error leaves its frames on the stack, until no statement has room.
  stack.value = emptyStack;
  answer(output);
}
