import { expect, test } from '@jest/globals';
import type { Change, ExtractOptions, Refactoring } from './index.js';
import { changeOf, outline } from './testing/repository.js';

/** The change in which each `«old¦new»` of some files goes from the one to the other. */
function changeIn(files: Readonly<Record<string, string>>, options?: ExtractOptions): Promise<Change> {
  const fill = (group: string): Record<string, string> =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace(/«(.*?)¦(.*?)»/gs, group)]));
  return changeOf(fill('$1'), fill('$2'), options);
}

const refactoringOf = ({ functions }: Change): Refactoring | undefined => functions[0]?.refactoring;
const renamesOf = (change: Change): string[] =>
  refactoringOf(change)
    ?.definitions.map(({ base, head }) => `${base.name} ${head.name}`)
    .sort() ?? [];

const RANGE = {
  'range.ts': 'export class «Range¦Span» { constructor(readonly end: number) {} «len¦size»() { return this.end; } }',
  'use.ts': `import { «Range¦Span» } from './range';
export const width = (end: number) => new «Range¦Span»(end).«len¦size»();`,
};

test('a class is followed through a rename, and its methods through theirs', async () => {
  const change = await changeIn(RANGE);
  expect(outline(change)).toEqual(['range.ts::Span.size method', 'use.ts::width']);
  expect(renamesOf(change)).toEqual(['Range Span', 'Range.len Span.size']);
  expect(change.functions.find(({ id }) => id === 'use.ts::width')?.renamed).toEqual([
    { base: 'len', head: 'size' },
    { base: 'Range', head: 'Span' },
  ]);
});

test('what an entry point exports is not renamed, but removed', async () => {
  const change = await changeIn(RANGE, { entryPoints: ['range.ts'] });
  expect(refactoringOf(change)).toBeUndefined();
  expect(outline(change)).toContain('range.ts::Range.len method removed');
});

test('a class that is still used by its old name was not renamed with all its uses', async () => {
  const errors = 'class «Late¦LateError»(Exception):\n    pass\ndef check():\n    raise «Late¦LateError»()\n';
  expect(renamesOf(await changeIn({ 'a.py': errors }))).toEqual(['Late LateError']);
  const forgetful = await changeIn({ 'a.py': `${errors}def other():\n    raise Late()\n` });
  expect(renamesOf(forgetful)).toEqual([]);
  expect(outline(forgetful)).toContain('a.py::other');
});

test('a function that is removed and another that is added stay two', async () => {
  const change = await changeIn({ 'a.js': 'export function «name¦email»(user) { return user.«name¦email»; }' });
  expect(outline(change)).toEqual(['a.js::email added', 'a.js::name removed']);
});

test("a function that still calls an interface's old method is affected, and one that calls a map's is not", async () => {
  const change = await changeIn({
    'store.ts': `export interface Store { «get¦find»(id: string): number }
export const read = (store: Store) => store.«get¦find»('a');`,
    'stale.ts': `import type { Store } from './store';
export const stale = (rows: Store) => rows.get('a');
export const fine = (seen: Map<string, number>) => seen.get('a');`,
  });
  expect(refactoringOf(change)?.members).toEqual([{ base: 'get', head: 'find', holders: ['store'] }]);
  expect(outline(change)).toEqual(['stale.ts::stale', 'store.ts::read']);
});

test.each([
  ['the repository does not declare it', 'export const f = (mailer) => mailer.«send¦queue»(1);'],
  [
    'the old one is still there',
    'interface M { send(a: 1): void; queue(a: 1): void }\nexport const f = (m: M) => m.«send¦queue»(1);',
  ],
  [
    'the new one takes something else',
    'interface M { «one(id: string)¦many(ids: string[])»: void }\nexport const f = (m: M, a) => m.«one¦many»(a);',
  ],
])('a call of another method is no rename where %s', async (_title, code) => {
  expect(refactoringOf(await changeIn({ 'a.ts': code }))).toBeUndefined();
});

test('a keyword is renamed only together with some call', async () => {
  const page = 'def page(*, «n¦size»=3):\n    return «n¦size»\n';
  expect(refactoringOf(await changeIn({ 'a.py': page }))).toBeUndefined();
  const change = await changeIn({ 'a.py': `${page}def first():\n    return page(«n¦size»=1)\n` });
  expect(refactoringOf(change)?.parameters).toEqual([{ of: 'page', base: 'n', head: 'size' }]);
});

test.each([
  ['nothing', 'def other(prices):\n    return prices.items()\n', ['items', 'tags']],
  ['an importer', 'from cart import Cart\ndef count(one: Cart):\n    return len(one.items)\n', ['tags']],
  ['untyped code', 'def count(user_cart):\n    return len(user_cart.tags)\n', ['items']],
])('the fields are internal but for those that %s reads', async (_title, reader, fields) => {
  const cart = `class Cart:
    def __init__(self):
        self.items, self.tags, self._seen = «[]¦{}», [], 0
    def size(self):
        return len(self.items)
`;
  const change = await changeIn({ 'cart.py': cart, 'reader.py': reader });
  expect(refactoringOf(change)?.internalFields).toEqual([{ class: 'Cart', fields }]);
});

test('a class that only annotations name is followed, and so is what its own code shows to be renamed', async () => {
  const change = await changeIn({
    'a.ts': `function «tidy¦clean»(text: string) { return «text¦String(text)».trim(); }
export class «Job¦Task» { «name¦title» = ''; «run¦start»() { return «tidy¦clean»(this.«name¦title»); } }
export const go = (job: «Job¦Task») => job.«run¦start»();`,
  });
  expect(renamesOf(change)).toEqual(['Job Task', 'Job.name Task.title', 'Job.run Task.start', 'tidy clean']);
  expect(refactoringOf(change)?.fields).toEqual([{ base: 'name', head: 'title', holder: 'job' }]);
});

test('top-level code that was left as it was is an unedited caller', async () => {
  const { functions } = await changeIn({ 'a.py': 'def low():\n    return «[1]¦(1,)»\nprint(low())\n' });
  expect(functions[0]?.callers).toEqual([{ id: 'a.py::<module>', edited: false }]);
});

test.each([
  ['what is done to the argument first', 'clean(text, «1¦2»); const [host] = parse(text); return host;', undefined],
  ['a message after the call', 'const [host] = parse(text); log("«a¦b»", text); return host;', true],
  ['the taking of the result', 'const «[host]¦{ host }» = parse(text); return host;', undefined],
  ['a use of the result', 'const all = parse(text); const copy = all; return copy«[0]¦.host»;', undefined],
  ['the making of the argument', 'const given = «text¦{ text }»; return parse(given);', undefined],
  ['one call of two', 'if (text) return parse("a")«[0]¦.host»; return parse("b")[0];', true],
])('whether a caller went along, where %s was edited', async (_title, body, elsewhere) => {
  const { functions } = await changeIn({
    'a.js': `export function parse(text) { return «[text]¦{ host: text }»; }\nexport function use(text) { ${body} }`,
  });
  expect(functions.find(({ id }) => id === 'a.js::parse')?.callers[0]?.elsewhere).toBe(elsewhere);
});
