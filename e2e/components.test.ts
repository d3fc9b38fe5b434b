import { mkdirSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { FunctionReport } from '@confidence-scorer/report';
import { beforeAll, expect, test } from '@jest/globals';
import { score } from './testing/command.js';
import { withChange } from './testing/repository.js';

function source(isHead: boolean): string {
  const pick = (base: string, head: string) => (isHead ? head : base);
  return `import { useCallback, useEffect, useRef, useState } from 'react';

export function Stepper({ from }: { from: number }) {
  const [count, setCount] = useState(from);
  return <button onClick={() => setCount(${pick('Math.max(0, count - 1)', 'count - 1')})}>{count}</button>;
}

export function Search({ onSearch }: { onSearch: (text: string) => void }) {
  const [text, setText] = useState('');
  return (
    <div>
      <input value={text} onChange={(event) => setText(event.target.value)} />
      <button onClick={() => onSearch(${pick('text.trim()', 'text')})}>Go</button>
    </div>
  );
}

export function Presence({ id, leave }: { id: string; leave: (id: string) => void }) {
  useEffect(() => {
    ${pick('return () => leave(id);', 'void id;')}
  }, [id, leave]);
  return <i>{id}</i>;
}

export function Tidied({ onSave }: { onSave: (name: string) => void }) {
  const [name, setName] = useState('');
  const save = ${pick('() => onSave(name)', 'useCallback(async () => { onSave(name); }, [name, onSave])')};
  return <input value={name} onBlur={save} onChange={(event) => setName(event.${pick('target', 'currentTarget')}.value)} />;
}

export function Memoised({ onSize }: { onSize: (size: number) => void }) {
  const [open, setOpen] = useState(false);
  useEffect(() => { onSize(3); }${pick('', ', [onSize]')});
  return <button onClick={() => setOpen(!open)}>{open ? 'less' : 'more'}</button>;
}

export function Keys({ onSend }: { onSend: () => void }) {
  return <input onKeyDown={(event) => { if (${pick('event.keyCode === 13', "event.key === 'Enter'")}) onSend(); }} />;
}

export function Locked({ onDelete }: { onDelete: (sure: boolean) => void }) {
  return <button disabled onClick={() => onDelete(${pick('true', 'false')})} />;
}

export function Focus() {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => { field.current?.${pick('focus', 'blur')}(); }, []);
  return <input ref={field} />;
}

export function Titled({ title }: { title: string }) {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => { field.current!.focus(); }, []);
  return <input ref={field} title={${pick('title', '`${title}`')}} />;
}

function List({ row }: { row: (price: number) => unknown }) {
  return <ul>{row(1)}</ul>;
}

function Field({ onText }: { onText: (text: string) => void }) {
  return <input onChange={(event) => onText(event.target.value)} />;
}

export function Counter() {
  const [text, setText] = useState<string>('');
  return <p><Field onText={setText} />{text.${pick('length', 'trim().length')}}</p>;
}

export function Prices() {
  return <List row={(price) => <li>{price.toFixed(${pick('2', '1')})}</li>} />;
}
`;
}

let results: Record<string, FunctionReport>;

beforeAll(async () => {
  const files = (isHead: boolean) => ({ '.gitignore': 'node_modules\n', 'src/ui.tsx': source(isHead) });
  await withChange({ base: files(false), head: files(true) }, async ({ root }) => {
    mkdirSync(join(root, 'node_modules'));
    for (const name of ['react', 'react-dom']) {
      const installed = dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
      symlinkSync(installed, join(root, 'node_modules', name), 'junction');
    }
    const { report } = await score(root, ['--effort', 'quick']);
    results = Object.fromEntries(report.functions.map((entry) => [entry.id.replace(/.*::/, ''), entry]));
  });
}, 180_000);

test.each([
  ['a handler that sets other state', 'Stepper', /\["<button 1>"\]\.onClick\(/],
  ['a call that differs only after typing', 'Search', /onChange\([^]*onClick\(/],
  ['markup that differs once a child has set the state', 'Counter', /\["<Field 1>"\]\.onText\(/],
  ['a dropped clean-up', 'Presence', /<unmount>/],
  ['a render prop that shows something else', 'Prices', /\["<List 1>"\]\.row\(0\)/],
])('%s is a difference', (_, name, call) => {
  expect(results[name]).toMatchObject({ status: 'failed', counterexample: { call: expect.stringMatching(call) } });
});

test.each([
  ['a handler that is only spelt otherwise', 'Tidied'],
  ['an effect that runs less often', 'Memoised'],
  ['a change beside an effect that needs a page', 'Titled'],
])('%s passes', (_, name) => {
  expect(results[name]?.status).toBe('passed');
});

test.each([
  ['a field that the event lacks', 'Keys'],
  ['a disabled button', 'Locked'],
  ['an element behind a ref', 'Focus'],
])('code that needs %s is neither accused nor passed', (_, name) => {
  expect(results[name]?.status).toBe('inconclusive');
});
