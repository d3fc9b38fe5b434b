import { expect, test } from '@jest/globals';
import { start } from '../testing/project.js';

const FILES = {
  'broken.js': 'exports.a = (;',
  'node_modules/native/addon.node': '',
  'node_modules/native/optional.js': `try { exports.addon = require('./addon.node'); } catch {}`,
  'node_modules/native/needed.js': `try { require('./addon.node'); } catch { throw new Error('Could not load'); }`,
};

const load = async (source: string): Promise<unknown> =>
  (await start({ 'main.js': `${source}\nexports.f = () => 1;`, ...FILES }, { bare: true })).loaded;

test.each([`require('./broken.js');`, `throw new Error('no');`, 'missing();', `require('./gone.js');`])(
  'an optional addon that was refused does not excuse %s',
  async (source) => {
    expect(await load(`require('native/optional.js');\n${source}`)).toMatchObject({ type: 'failed', stage: 'load' });
  },
);

test.each([
  `require('native/addon.node');`,
  `require('native/needed.js');`,
  `try { require('native/addon.node'); } catch { throw new Error('Build the addon first'); }`,
  `require('native/optional.js').addon.start();`,
])('a load that fails for want of an addon is not run: %s', async (source) => {
  expect(await load(source)).toEqual({ type: 'uncontained', what: 'the native module addon.node' });
});
