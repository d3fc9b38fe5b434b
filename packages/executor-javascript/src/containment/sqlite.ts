/** `node:sqlite` opens files itself, past both the patched `fs` and the permission model. */
import { serveNodeSqlite } from '../database/sqlite/drivers.js';
import type { Callable, Members } from '../realm/kinds.js';
import { builtin, patchOnce, replace, wrap } from '../realm/patching.js';
import { refuseUncontained } from './uncontained.js';

const ATTACH = 24;
const ALLOW = 0;
const DENY = 1;

type Database = { readonly isOpen?: boolean; setAuthorizer?(callback: Callable | null): void };
type Sqlite = { DatabaseSync: new (...args: unknown[]) => Database };

let sandboxed = true;

export function expectNoSandbox(): void {
  sandboxed = false;
}

/** Opens the file through `fs`, which throws where that is not allowed, and otherwise tells the journal. */
function admit(location: unknown, readOnly = false): void {
  const name = String(location);
  const [path = '', query = ''] = name.startsWith('file:') ? name.replace(/^file:(\/\/[^/]*)?/, '').split('?') : [name];
  const mode = new URLSearchParams(query).get('mode');
  if (path === '' || path === ':memory:' || mode === 'memory') return;
  const file = location instanceof URL ? location : name.startsWith('file:') ? decodeURIComponent(path) : path;
  const fs = builtin('fs');
  fs.closeSync(fs.openSync(file, readOnly || mode === 'ro' ? 'r' : 'a'));
}

function authorizer(own: Callable | null): Callable {
  return (action, name, ...details) => {
    if (action === ATTACH && name === null && !sandboxed) refuseUncontained('an ATTACH whose file the query works out');
    try {
      if (action === ATTACH && name !== null) admit(name);
    } catch {
      return DENY;
    }
    return own ? own(action, name, ...details) : ALLOW;
  };
}

export const containSqlite = patchOnce(() => {
  const sqlite = builtin('node:sqlite') as Sqlite | undefined;
  if (!sqlite) return;
  const { DatabaseSync } = sqlite;
  const members = DatabaseSync.prototype as Members;
  const { open } = members as Record<string, Callable>;
  wrap(members, 'setAuthorizer', (proceed, [own]) => proceed([authorizer(own as Callable | null)]));
  wrap(sqlite, 'backup', (proceed, args) => {
    admit(args[1]);
    return proceed(args);
  });
  if (!sandboxed) replace(members, { loadExtension: () => refuseUncontained('an SQLite extension') });
  replace(members, {
    open(this: Database): void {
      open?.call(this);
      this.setAuthorizer?.(null);
    },
  });
  const construct = (target: Sqlite['DatabaseSync'], args: unknown[], newTarget: object): Database => {
    if (!sandboxed && !members.setAuthorizer) refuseUncontained('node:sqlite before Node 24.10');
    admit(args[0], (args[1] as Members | undefined)?.readOnly === true);
    const database = Reflect.construct(target, args, newTarget as Callable) as Database;
    if (database.isOpen) database.setAuthorizer?.(null);
    return database;
  };
  replace(sqlite, { DatabaseSync: new Proxy(DatabaseSync, { construct }) });
  serveNodeSqlite(sqlite);
});
