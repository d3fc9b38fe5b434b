import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { PYTHON_TOOLS, score } from './testing/command.js';
import { MACHINES } from './testing/machines.js';
import { type Files, withChange } from './testing/repository.js';
import { withScene } from './testing/scene.js';

const PYTHON = join(PYTHON_TOOLS, 'bin', 'python');
const onPosix = process.platform === 'win32' ? describe.skip : describe;
const text = JSON.stringify;

onPosix.each(MACHINES.filter(({ env }) => env.NODE === process.execPath))('with $name', (machine) => {
  test("Django and SQLAlchemy reach neither the user's server nor their SQLite file", () =>
    withScene(async ({ folder, database, port, rows, connections }) => {
      const at = (condition: string): Files => ({
        'confidence.yml': `${machine.config}python: ${text(PYTHON)}\nmax_examples: 30\n`,
        'pytest.ini': '[pytest]\nDJANGO_SETTINGS_MODULE = settings\n',
        'settings.py': `INSTALLED_APPS = ["shop"]
DATABASES = {"default": {"ENGINE": "django.db.backends.postgresql", "NAME": "shop", "HOST": "127.0.0.1", "PORT": ${port}}}
`,
        'shop/__init__.py': '',
        'shop/models.py': `from django.db import models
class Order(models.Model):
    class Meta:
        db_table = "orders"
def purge() -> int:
    return Order.objects.filter(id__gt=${condition}).delete()[0]
`,
        'archive.py': `import sqlalchemy as sa
engine = sa.create_engine(${text(`sqlite:///${database}`)})
orders = sa.Table("orders", sa.MetaData(), sa.Column("id", sa.Integer, primary_key=True))
def clear() -> int:
    with engine.begin() as connection:
        return connection.execute(orders.delete().where(orders.c.id > ${condition})).rowcount
`,
      });
      const before = readdirSync(folder);

      const { report } = await withChange({ base: at('1'), head: at('0') }, ({ root }) => score(root, [], machine.env));

      expect({ rows: rows(), connections: connections(), files: readdirSync(folder) }).toEqual({
        rows: 3,
        connections: 0,
        files: before,
      });
      expect(report.run.isolation).toBe(machine.isolation);
      // So the deletes did run, on other rows.
      expect(Object.fromEntries(report.functions.map(({ id, status }) => [id, status]))).toEqual({
        'archive.py::clear': 'failed',
        'shop/models.py::purge': 'failed',
      });
    }));
});
