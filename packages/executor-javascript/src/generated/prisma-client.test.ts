import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { prismaClientFor } from './prisma-client.js';

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'prisma-client-')));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

test('a Prisma that the revision itself holds is not run', () => {
  const root = join(folder, 'root');
  for (const name of ['prisma', '@prisma/client']) {
    mkdirSync(join(root, 'prisma', 'node_modules', name), { recursive: true });
    writeFileSync(join(root, 'prisma', 'node_modules', name, 'package.json'), '{ "version": "7.0.0" }');
  }
  const schema = { folder: 'prisma/', text: 'datasource db {\n  provider = "postgresql"\n}' };
  expect(prismaClientFor(schema, root, [join(root, 'prisma')], { side: 'head', folder, files: [] })).toBeUndefined();
});
