import { spawnSync } from 'node:child_process';
import { runInNewContext } from 'node:vm';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { createInputSource } from '../create-input-source.js';
import { take, times } from '../model/lists.js';
import type { Answer, Input, InstanceRecipe, Language, Recipe } from '../recipe.js';
import { subjectsIn } from '../testing/arbitraries.js';
import { printInput, printRecipe } from './print.js';

const answering = (...answers: Answer[]): Recipe => ({ $: 'callback', name: 'find', role: 'read', answers });
const cart: InstanceRecipe = { $: 'instance', maker: { module: 'cart', name: 'ShopCart' }, args: [2], steps: [] };
const filled: InstanceRecipe = { ...cart, steps: [{ member: 'add', access: 'call', args: ['a'] }] };
const total = { member: 'total', access: 'get', args: [] } as const;

test.each<[Recipe, string, string]>([
  [[null, true, 1.5], '[null, true, 1.5]', '[None, True, 1.5]'],
  [{ $: 'float', value: 2 }, '2', '2.0'],
  [{ $: 'float', value: '-0' }, '-0', '-0.0'],
  ['é\'"\n\u00a0\ud800', '"é\'\\"\\n\\u00a0\\ud800"', "'é\\'\"\\n\\u00a0\\ud800'"],
  [`id-${'a'.repeat(40)}`, '"id-" + "a".repeat(40)', "'id-' + 'a' * 40"],
  [times(121, () => 0), 'Array(121).fill(0)', '[0] * 121'],
  [{ $: 'set', items: [] }, 'new Set()', 'set()'],
  [
    {
      $: 'object',
      entries: [
        ['a-b', 1],
        ['__proto__', 2],
      ],
    },
    '{ "a-b": 1, ["__proto__"]: 2 }',
    "{'a-b': 1, '__proto__': 2}",
  ],
  [
    { $: 'collaborator', name: 'store', members: [['find', answering({ returns: { $: 'object', entries: [] } })]] },
    '{ find: () => ({}) }',
    'SimpleNamespace(find=lambda *a, **k: {})',
  ],
  [
    answering({ throws: { module: 'db', name: 'Gone' } }),
    '() => { throw new Gone("find failed"); }',
    "Mock(side_effect=Gone('find failed'))",
  ],
])('prints value %#', (recipe, javascript, python) => {
  expect([printRecipe(recipe, 'javascript'), printRecipe(recipe, 'python')]).toEqual([javascript, python]);
});

test.each<[string, 'function' | 'method' | 'constructor' | 'accessor' | 'static', Input, string, string]>([
  ['applyDiscount', 'function', { args: [0, -1] }, 'applyDiscount(0, -1)', 'applyDiscount(0, -1)'],
  ['Money.parse', 'static', { args: [''] }, 'Money.parse("")', "Money.parse('')"],
  ['ShopCart.pay', 'method', { args: [], receiver: cart }, 'new ShopCart(2).pay()', 'ShopCart(2).pay()'],
  [
    'ShopCart.limit',
    'accessor',
    { args: [], access: 'get', receiver: cart },
    'new ShopCart(2).limit',
    'ShopCart(2).limit',
  ],
  [
    'ShopCart.pay',
    'method',
    { args: [1], receiver: filled, later: [total] },
    'const shopCart = new ShopCart(2);\nshopCart.add("a");\nshopCart.pay(1);\nshopCart.total;',
    "shop_cart = ShopCart(2)\nshop_cart.add('a')\nshop_cart.pay(1)\nshop_cart.total",
  ],
  [
    'Queue.constructor',
    'constructor',
    { args: [], onResult: [total] },
    'const queue = new Queue();\nqueue.total;',
    'queue = Queue()\nqueue.total',
  ],
  [
    'load',
    'function',
    { args: [2], earlier: [{ args: [1] }], reply: { status: 404, body: '\n' } },
    '// every request is answered with status 404 and "\\n"\nload(1);\nload(2);',
    "# every request is answered with status 404 and '\\n'\nload(1)\nload(2)",
  ],
])('prints a use of %s (%#)', (name, kind, input, javascript, python) => {
  const print = (language: Language) => printInput(input, { language, name, kind });
  expect([print('javascript'), print('python')]).toEqual([javascript, python]);
});

test("a constructor gets only its own side's arguments", () => {
  const receiver = { ...cart, args: [{ $: 'only', side: 'head', value: 1 } as const, 2] };
  const options = { language: 'javascript', name: 'ShopCart.pay', kind: 'method' } as const;
  expect(printInput({ args: [], receiver }, options)).toBe('new ShopCart(1, 2).pay()');
  expect(printInput({ args: [], receiver }, { ...options, side: 'base' })).toBe('new ShopCart(2).pay()');
});

function scriptsIn(language: Language): string[] {
  return fc.sample(subjectsIn(language), { seed: 4, numRuns: 60 }).flatMap(({ signature, seed }) => {
    const source = createInputSource(signature, { language, seed });
    const options = { language, name: signature.receiver ? 'Cart.add' : 'run', kind: 'method' } as const;
    return [...times(4, source.draw), ...take(source.exotics([]), 3)].map((input) => printInput(input, options));
  });
}

test('every printed JavaScript input runs', () => {
  const start = 'const run = () => {}; class Cart { add() {} }';
  const blocks = scriptsIn('javascript').map((script) => `{ ${script}\n}`);
  expect(runInNewContext([start, ...blocks, '"ran"'].join('\n'), { URL, Buffer })).toBe('ran');
});

const PYTHON = ['python3', 'python'].find((name) => spawnSync(name, ['--version']).status === 0);
const PYTHON_START = `
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from itertools import chain, cycle, repeat
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import AsyncMock, MagicMock, Mock
from uuid import UUID
def run(*args, **kwargs): pass
class Cart:
    __init__ = add = total = run
`;

(PYTHON ? test : test.skip)('every printed Python input runs', () => {
  const input = [PYTHON_START, ...scriptsIn('python')].join('\n');
  const { status, stderr } = spawnSync(PYTHON!, ['-X', 'utf8', '-'], { input, encoding: 'utf8' });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});
