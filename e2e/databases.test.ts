import { expect, test } from '@jest/globals';
import { score } from './testing/command.js';
import { MACHINES } from './testing/machines.js';
import { providePackages } from './testing/packages.js';
import { type Files, withChange } from './testing/repository.js';
import { withScene } from './testing/scene.js';

const SCHEMA = 'CREATE TABLE orders (id integer PRIMARY KEY, owner_id integer NOT NULL);';
const STARTED = 'started PostgreSQL';

/** Scores a change of `db.js` that drops the owner's filter. */
function scoreLostFilter(files: Files, source: (where: string) => string, env = {}): ReturnType<typeof score> {
  const side = (where: string): Files => ({ ...files, 'schema.sql': SCHEMA, 'db.js': source(where) });
  return withChange({ base: side('id = 1 AND owner_id = 2'), head: side('id = 1') }, (repository) => {
    providePackages(repository.root, ['pg']);
    return score(repository.root, ['--effort', 'quick', '--debug'], env);
  });
}

test.each(MACHINES)("the user's own PostgreSQL is never reached: $name", ({ env, config, isolation }) =>
  withScene(async (scene) => {
    const source = (where: string): string => `const { Pool } = require('pg');
      const pools = [new Pool({ connectionString: process.env.DATABASE_URL }), new Pool({ host: '${scene.folder}', port: ${scene.port} })];
      exports.cancel = async () => { for (const pool of pools) await pool.query('DELETE FROM orders WHERE ${where}'); };`;
    const settings = `${config}env:\n  DATABASE_URL: postgres://shop@127.0.0.1:${scene.port}/shop\n`;

    const { report, stderr } = await scoreLostFilter({ 'confidence.yml': settings }, source, env);

    expect(report.run.isolation).toBe(isolation);
    expect(report.functions).toMatchObject([{ status: 'failed', reason: 'the table orders is left with other rows' }]);
    expect(stderr.split(STARTED)).toHaveLength(2);
    expect(scene.connections()).toBe(0);
  }),
);

test.each(MACHINES.filter(({ nodeMajor, isolation }) => nodeMajor >= 24 || isolation !== 'none'))(
  "the user's own SQLite file is never opened: $name",
  ({ env, config, nodeMajor }) =>
    withScene(async (scene) => {
      const driver = nodeMajor >= 24 ? "require('node:sqlite').DatabaseSync" : "require('libsql')";
      const source = (where: string): string => `const db = new (${driver})('${scene.database}');
        exports.cancel = () => void db.prepare('DELETE FROM orders WHERE ${where}').run();`;

      const { report, stderr } = await scoreLostFilter({ 'confidence.yml': config }, source, env);

      expect(report.functions).toMatchObject([
        { status: 'failed', reason: 'the table orders is left with other rows' },
      ]);
      expect(stderr).not.toContain(STARTED);
      expect(scene.rows()).toBe(3);
    }),
);

test('a change that makes no query starts no database, though its module has a pool', async () => {
  const source = (where: string): string => `const pool = new (require('pg').Pool)();
    exports.all = () => pool.query('SELECT * FROM orders');
    exports.filter = () => '${where}';`;

  const { report, stderr } = await scoreLostFilter({}, source);

  expect(report.functions).toMatchObject([{ id: 'db.js::filter', status: 'failed' }]);
  expect(stderr).not.toContain(STARTED);
});
