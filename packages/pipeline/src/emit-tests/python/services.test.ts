import { resolveRange } from '@confidence-scorer/diff-extraction';
import { expect, test } from '@jest/globals';
import { hostOf } from '../../host.js';
import { Repository } from '../../testing/repository.js';
import { Sources } from '../sources.js';
import { hazardOfImporting } from './services.js';

const { root } = new Repository({
  'shop/__init__.py': '',
  'shop/db.py': 'from sqlalchemy import MetaData\n\ndef reset(\n    hard=True,\n):\n\n    MetaData().drop_all()\n',
  'shop/prices.py': 'from . import db\n\nif __name__ == "__main__":\n    db.reset()\n',
  'shop/app.py': 'from shop.db import reset\n\ndef create_app():\n    reset()\n\napp = create_app()\n',
  'shop/totals.py': 'from .app import app\n',
  'shop/cache.py': 'import redis\n',
  'shop/memory.py': 'from flask import Flask\napp = Flask(__name__)\n',
});

test.each([
  ['a module that only imports a client', 'prices', false, undefined],
  ['an application that imports one', 'prices', true, /may use sqlalchemy/],
  ['a module whose import drops tables', 'totals', false, /may use sqlalchemy/],
  ['a module that may read Redis unseen', 'cache', false, /imports redis/],
  ['an application with no client', 'memory', true, undefined],
])('%s', async (_, name, isApplication, reason) => {
  const sources = new Sources(await resolveRange({ repo: root, base: 'HEAD' }));
  const hazard = await hazardOfImporting([`shop/${name}.py`], isApplication, { sources, host: hostOf({}) });
  expect(hazard).toEqual(reason && expect.stringMatching(reason));
});
