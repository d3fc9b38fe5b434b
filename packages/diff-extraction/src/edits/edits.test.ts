import { expect, test } from '@jest/globals';
import type { Edit } from '../edit.js';
import { changeOf } from '../testing/repository.js';

async function editsOf(file: string, base: string, head: string): Promise<Edit[]> {
  const { functions } = await changeOf({ [file]: base }, { [file]: head });
  const kept = functions.filter((one) => one.base && one.head);
  return [...new Set(kept.flatMap(({ edits = [] }) => edits))].sort((one, other) => one.line - other.line);
}

/** The head without that edit, on one line. */
function undone({ undo }: Edit): string {
  const patches = undo!.patches.toReversed().sort((one, other) => other.start - one.start);
  const text = patches.reduce((all, { start, end, text }) => all.slice(0, start) + text + all.slice(end), undo!.source);
  return text.replace(/\s+/g, ' ');
}

const script = (body: string, above = ''): string => `${above}\nexport function f(a, b) {\n${body}\n}\n`;
const python = (body: string, above = ''): string => `${above}\ndef f(a, b):\n${body.replace(/^/gm, '    ')}\n`;
const wrap = { 'a.js': script, 'a.py': python };

test.each<[string, keyof typeof wrap, string, string, string[]]>([
  [
    'neighbouring statements',
    'a.js',
    'a += 1;\nreturn a * 2;',
    'a += 5;\nreturn a * 3;',
    ['a += 1; return a * 3', 'a += 5; return a * 2'],
  ],
  [
    'a condition and its branch',
    'a.py',
    'if a < 1:\n    return 1',
    'if a <= 1:\n    return 2',
    ['if a < 1: return 2', 'if a <= 1: return 1'],
  ],
  ['the arms of a conditional', 'a.js', 'return a ? 1 : 2;', 'return a ? 3 : 4;', ['a ? (1) : 4', 'a ? 3 : (2)']],
  [
    'entries',
    'a.py',
    'return {"é": 1, "b": (2)}',
    'return {"é": 3, "b": (4)}',
    ['{"é": 1, "b": (4)}', '{"é": 3, "b": (2)}'],
  ],
  [
    'a name lost and a name gained',
    'a.js',
    "return ['x', 'y'];",
    "return ['x', 'z'];",
    ["['x', ...[]]", "['x', 'z', 'y']"],
  ],
  [
    'a guard lost and a guard gained',
    'a.py',
    'if a < 0:\n    raise ValueError\nreturn a',
    'if b:\n    return 9\nreturn a',
    [': pass return a', 'return 9 if a < 0: raise ValueError return a'],
  ],
  [
    'a branch put before the others',
    'a.py',
    'if a > 5:\n    return 1\nelif a > 2:\n    return 2',
    'if b:\n    return 0\nelif a > 5:\n    return 1\nelif a >= 2:\n    return 2',
    [': if a > 5: return 1 elif a >= 2', 'if b: return 0 elif a > 5: return 1 elif a > 2'],
  ],
  ['a statement that moved', 'a.js', 'a();\nb(1);\nb(2);', 'b(1);\nb(2);\na();', ['a(); b(1); b(2); ; }']],
  ['a statement that was wrapped', 'a.js', 'a(1);', 'if (b) { a(1); }', ['b) { a(1); }']],
])('%s', async (_title, file, base, head, expected) => {
  const edits = await editsOf(file, wrap[file](base), wrap[file](head));
  expect(edits.map(undone)).toEqual(expected.map((text) => expect.stringContaining(text)));
});

test('an edit requires the one that brings in its variable', async () => {
  const [declares, reads] = await editsOf('a.js', script('return a;'), script('const c = b * 2;\nreturn a + c;'));
  expect([declares!.requires, reads!.requires]).toEqual([[], [declares!.digest]]);
});

test('taking an edit out brings back the helper and the import that it left behind', async () => {
  const base = python('return _up(a)', 'from math import ceil\ndef _up(n):\n    return ceil(n)');
  const [edit] = await editsOf('a.py', base, python('return int(a) + b'));
  expect(undone(edit!)).toContain(
    'from math import ceil as ceil def _up(n): return ceil(n) def f(a, b): return _up(a)',
  );
});

test('a digest survives a rebase and an edit to the next statement', async () => {
  const [alone] = await editsOf('a.js', script('a += 1;\nreturn a;'), script('a += 2;\nreturn a;'));
  const [later] = await editsOf(
    'a.js',
    script('b();\na += 1;\nreturn -a;', '\n\n'),
    script('b();\na += 2;\nreturn b;', '\n\n'),
  );
  expect([later!.digest, later!.line]).toEqual([alone!.digest, 6]);
});

test('a digest follows the new helper that its edit calls', async () => {
  const withHelper = async (factor: number) =>
    (
      await editsOf(
        'a.js',
        script('return a;'),
        script('return g(a);', `const K = ${factor};\nconst g = (n) => n * K;`),
      )
    )[0]!;
  expect((await withHelper(2)).digest).not.toBe((await withHelper(3)).digest);
});

test('one edit made in either of two equal statements has two digests', async () => {
  const body = (first: number, second: number) => script(`if (a) b(${first});\nelse b(${second});`);
  const [[one], [other]] = [
    await editsOf('a.js', body(1, 1), body(2, 1)),
    await editsOf('a.js', body(1, 1), body(1, 2)),
  ];
  expect(one!.digest).not.toBe(other!.digest);
});

test.each([
  ['itself', "return json.load(open('fees.json'))", ''],
  ['through a new helper', 'return _fee()', "def _fee():\n    return json.load(open('fees.json'))"],
])('a digest follows the data file that its edit brings in %s', async (_title, body, above) => {
  const digestWith = async (fee: string) => {
    const { functions } = await changeOf(
      { 'a.py': python('return 5', 'import json') },
      { 'a.py': python(body, `import json\n${above}`), 'fees.json': fee },
    );
    return functions.find(({ id }) => id === 'a.py::f')!.edits![0]!.digest;
  };
  expect(await digestWith('6')).not.toBe(await digestWith('600'));
});

test.each<[string, keyof typeof wrap, string, string, string]>([
  [
    'a way out',
    'a.js',
    'if (a) return 0;\nreturn 1;',
    'if (a) return 0;\nif (b) return 2;\nreturn 1;',
    'if (b) return 2;\nif (a) return 0;\nreturn 1;',
  ],
  ['a store', 'a.js', 'a.n = 2;\nreturn a;', 'a.n = 2;\nb(a.n);\nreturn a;', 'b(a.n);\na.n = 2;\nreturn a;'],
  ['an assignment', 'a.py', 'a *= 2\nreturn a', 'a *= 2\na += b\nreturn a', 'a += b\na *= 2\nreturn a'],
  [
    'a branch',
    'a.py',
    'if a > 5:\n    x()\nelif a > 2:\n    y()',
    'if a > 5:\n    x()\nelif b:\n    z()\nelif a > 2:\n    y()',
    'if b:\n    z()\nelif a > 5:\n    x()\nelif a > 2:\n    y()',
  ],
])('an insertion that moves past %s has another digest', async (_title, file, base, ...heads) => {
  const [one, other] = await Promise.all(heads.map((head) => editsOf(file, wrap[file](base), wrap[file](head))));
  expect([one!.length, other!.length]).toEqual([1, 1]);
  expect(one![0]!.digest).not.toBe(other![0]!.digest);
});

test("an insertion's digest survives a new guard in the base and an edit to the next statement", async () => {
  const [inserted, guard] = ['if (b) return 2;\n', 'if (!a) return 0;\n'];
  const [alone] = await editsOf('a.js', script('return a;'), script(`${inserted}return a;`));
  const [later] = await editsOf('a.js', script(`${guard}return a;`), script(`${guard}${inserted}return a + 0;`));
  expect(later!.digest).toBe(alone!.digest);
});
