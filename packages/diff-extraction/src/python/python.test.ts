import { describe, expect, test } from '@jest/globals';
import { changedText, changeOf, changeOfMarks, outline } from '../testing/repository.js';

const CLASS = `
class C:
    def __init__(self): self.a = OLD
    def __len__(self): return OLD
    def _p(self): return OLD
    @property
    def x(self): return 0
    @x.setter
    def x(self, v): self.b = OLD
    @classmethod
    def make(cls): return OLD
    def same(self): pass
`;
const CONDITIONAL = `
try:
    from fast import f
except ImportError:
    async def f(): return OLD
if True:
    @overload
    def g(a: int): ...
    @cache
    def g(a): return OLD
h = lambda: OLD
`;
const SHADOWS = `
N = OLD
def uses(a=N): return a
def parameter(N): return N
def local():
    N = 0
    return N
def comprehension(xs): return [N for N in xs]
def shared():
    global N
    N += 1
`;

test.each<[title: string, files: Record<string, string>, expected: string[]]>([
  ['what a local factory makes', { 'a.py': 'def make(n): return lambda x: x * n\nf = make(OLD)' }, ['a.py::f']],
  [
    'readers of a class attribute through the instance',
    { 'a.py': 'class C:\n    N = OLD\n    def f(self): return self.__class__.N' },
    ['a.py::C.f method'],
  ],
  [
    'members of a class',
    { 'a.py': CLASS },
    [
      'a.py::C.__init__ constructor',
      'a.py::C.__len__ method',
      'a.py::C._p method private',
      'a.py::C.make static',
      'a.py::C.x accessor',
    ],
  ],
  ['definitions under conditions', { 'a.py': CONDITIONAL }, ['a.py::f', 'a.py::g', 'a.py::h']],
  ['__all__', { 'a.py': "__all__ = ['f']\ndef f(): return OLD\ndef g(): return OLD" }, ['a.py::f', 'a.py::g private']],
  [
    'a private module is public only where it is passed on',
    {
      'p/__init__.py': 'from ._impl import f',
      'p/_impl.py': 'def f(): return OLD\ndef g(): return OLD',
      'p/use.py': 'from ._impl import g',
    },
    ['p/_impl.py::f', 'p/_impl.py::g private'],
  ],
  ['users of a constant, but not of a name that shadows it', { 'a.py': SHADOWS }, ['a.py::shared', 'a.py::uses']],
  ['users of a table that is filled later', { 'a.py': 'T = {}\nT["a"] = OLD\ndef f(k): return T[k]' }, ['a.py::f']],
  [
    'users of a table that a function fills',
    { 'a.py': 'T = []\ndef _fill(): T.append(OLD)\n_fill()\ndef f(): return T[0]' },
    ['a.py::_fill private', 'a.py::f'],
  ],
  [
    'users of a field and of a decorator',
    {
      'a.py':
        'def d(f): return OLD\nclass C:\n    n = OLD\n    def f(self): return self.n\n    @d\n    def g(self): pass\n    def h(self): pass',
    },
    ['a.py::C.f method', 'a.py::C.g method', 'a.py::d'],
  ],
  [
    'a generic function whose implementation changed',
    { 'a.py': '@singledispatch\ndef f(a): pass\n@f.register\ndef _(a: int): return OLD' },
    ['a.py::f'],
  ],
  [
    'callers by every form of import, in a src layout with a namespace package',
    {
      'pyproject.toml': '',
      'src/ns/p/__init__.py': '',
      'src/ns/p/core.py': 'def f(): return OLD\ndef other(): pass',
      'src/ns/p/a.py': 'from . import (\n    core,\n)\ndef g(): return core.f()\ndef no(): return core.other()',
      'src/ns/p/b.py': 'from .core import *\ndef g(): return f()',
      'c.py': 'import ns.p.core\ndef g(): return ns.p.core.f()',
      'd.py': 'def g():\n    from ns.p.core import f as renamed\n    return renamed()',
    },
    ['c.py::g', 'd.py::g', 'src/ns/p/a.py::g', 'src/ns/p/b.py::g', 'src/ns/p/core.py::f'],
  ],
  [
    'callers of an inherited method',
    {
      'a.py': 'class A:\n    def f(self): return OLD',
      'b.py': 'from a import A\nclass B(A):\n    def g(self): return super().f()',
    },
    ['a.py::A.f method', 'b.py::B.g method'],
  ],
])('%s', async (_title, files, expected) => {
  expect(outline(await changeOfMarks(files))).toEqual(expected);
});

test('changes lie in the changed code of each side', async () => {
  const base = 'def f(a):\n    log(a)\n    return 1 if a else 2';
  const head = 'def f(a):\n    log(a)\n    if a > 9:\n        a = 9\n    return 1 if a else 3';
  const [found] = (await changeOf({ 'a.py': base }, { 'a.py': head })).functions;
  expect(changedText(base, found!.base)).toEqual(['2']);
  expect(changedText(head, found!.head)).toEqual(['if a > 9:', 'a = 9', '3']);
});

test('a coding line, a byte order mark and CRLF change nothing', async () => {
  const text = 'def same():\n    return "é"\ndef f():\n    return 1\n';
  const base = Buffer.from(`# coding: latin-1\n${text}`, 'latin1');
  const head = `\uFEFF${text.replace('1', '2').replaceAll('\n', '\r\n')}`;
  expect(outline(await changeOf({ 'a.py': base }, { 'a.py': head }))).toEqual(['a.py::f']);
});

describe('what cannot be parsed', () => {
  const files = {
    'a.py': 'def same():\n    pass\nclass C:\n    def f(self):\n        return OLD',
    'b.ts': 'export const g = () => OLD',
  };

  test.each([
    ['no interpreter', { python: undefined, pythonFault: 'Install one.' }, /^Install one/],
    ['an interpreter that does not start', { python: 'no-such-python' }, /no-such-python stopped.*"python" setting/],
  ])('with %s, edited functions are listed and other languages go on', async (_title, options, reason) => {
    const change = await changeOfMarks(files, options);
    expect(outline(change)).toEqual(['a.py::C.f method fault:both', 'b.ts::g']);
    expect(change.functions[0]!.fault!.reason).toMatch(reason);
  });

  test('syntax that the interpreter does not know names the line and the version', async () => {
    const change = await changeOf({ 'a.py': 'def f():\n    return 1' }, { 'a.py': 'def f():\n    return a ?? 1' });
    expect(outline(change)).toEqual(['a.py::f fault:head']);
    expect(change.functions[0]!.fault!.reason).toMatch(/in Python 3\.\d+: .*\(line 2\).*newer interpreter/);
  });

  test('nesting past the limit names it', async () => {
    const change = await changeOfMarks({ 'a.py': `def f(a):\n    return OLD${' + a'.repeat(900)}` });
    expect(change.functions[0]!.fault!.reason).toMatch(/limit of 800 levels/);
  });
});
