import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** What a developer has beside a repository: a folder of their own, a database in it, and a local server. */
export interface Scene {
  readonly folder: string;
  readonly database: string;
  /** It also listens on a Unix socket in the folder, named as PostgreSQL names its own. */
  readonly port: number;

  rows(): number;
  connections(): number;
}

function ask(database: string, script: string): string {
  const code = `import sqlite3, sys; db = sqlite3.connect(sys.argv[1], isolation_level=None); ${script}`;
  return execFileSync('python3', ['-c', code, database], { encoding: 'utf8' });
}

export async function withScene<T>(work: (scene: Scene) => Promise<T>): Promise<T> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'canary-')));
  const database = join(folder, 'real.db');
  ask(database, `db.executescript("create table orders (id); insert into orders values (1), (2), (3)")`);
  let connections = 0;
  const servers = [0, 1].map(() => createServer((socket) => (connections++, socket.destroy())));
  await new Promise<void>((resolve) => servers[0]!.listen(0, '127.0.0.1', resolve));
  const { port } = servers[0]!.address() as AddressInfo;
  await new Promise<void>((resolve) => servers[1]!.listen(join(folder, `.s.PGSQL.${port}`), resolve));
  const rows = (): number => Number(ask(database, 'print(db.execute("select count(*) from orders").fetchone()[0])'));
  try {
    return await work({ folder, database, port, rows, connections: () => connections });
  } finally {
    for (const server of servers) server.close();
    rmSync(folder, { recursive: true });
  }
}
