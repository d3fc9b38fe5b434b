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
import { useNavigate } from 'react-router';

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

export function Toggle() {
  const [on, setOn] = useState(false);
  return <input type="checkbox" checked={on} onChange={${pick('() => setOn(!on)', '(event) => setOn(event.target.checked)')}} />;
}

export function Confirm({ id, onDelete }: { id?: string; onDelete: (id?: string) => void }) {
  return <dialog open={id !== undefined}><button onClick={() => { ${pick('', 'if (id !== undefined) ')}onDelete(id); }} /></dialog>;
}

export function Room({ id, join, leave }: { id: string; join: (id: string) => void; leave: (id: string) => void }) {
  const [count, setCount] = useState(0);
  useEffect(() => { join(id); return () => leave(id); }${pick('', ', [id]')});
  return <button onClick={() => setCount(count + 1)}>{count}</button>;
}

export function useCount() {
  const [count, setCount] = useState(0);
  useEffect(() => undefined, []);
  return { count, add: () => setCount(${pick('count + 1', '(old: number) => old + 1')}) };
}

export function Opened({ onOpen }: { onOpen: () => void }) {
  ${pick('', 'useEffect(() => { onOpen(); }, []);')}
  return <hr />;
}

export function Pay({ charge }: { charge: () => void }) {
  return <button onClick={() => { charge(); ${pick('', 'charge();')} }} />;
}

export function Cancel({ onCancel, onSave }: { onCancel: () => void; onSave: () => void }) {
  return <p><button onClick={${pick('onCancel', '() => onCancel()')}} /><button onClick={() => onSave()} /></p>;
}

export function Pick({ user, onPick }: { user?: { name: string }; onPick: (name?: string) => void }) {
  return <button onClick={() => onPick(user${pick('?', '!')}.name)} />;
}

export function Back() {
  const navigate = useNavigate();
  return <button onClick={() => navigate(${pick("'/orders'", "'/'")})} />;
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
    for (const name of ['react', 'react-dom', 'react-router']) {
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
  ['a first effect', 'Opened', /<effects>/],
  ['a call made twice', 'Pay', /onClick/],
  ['going to another page', 'Back', /onClick/],
  ['a dropped clean-up', 'Presence', /<effects>/],
  ['a render prop that shows something else', 'Prices', /\["<List 1>"\]\.row\(0\)/],
])('%s is a difference', (_, name, call) => {
  expect(results[name]).toMatchObject({ status: 'failed', counterexample: { call: expect.stringMatching(call) } });
});

test.each([
  ['a handler that is only spelt otherwise', 'Tidied'],
  ['an effect that runs less often', 'Memoised'],
  ['an effect with a clean-up that runs less often', 'Room'],
  ['a box that reads its event', 'Toggle'],
  ['a guard for a dialog that is closed then', 'Confirm'],
  ['a hook that updates its state by a function', 'useCount'],
  ['a change beside an effect that needs a page', 'Titled'],
])('%s passes', (_, name) => {
  expect(results[name]?.status).toBe('passed');
});

test.each([
  ['a field that the event lacks', 'Keys'],
  ['a callback that is now wrapped', 'Cancel'],
  ['a handler that only now has a type error', 'Pick'],
  ['a disabled button', 'Locked'],
  ['an element behind a ref', 'Focus'],
])('%s is neither accused nor passed', (_, name) => {
  expect(results[name]?.status).toBe('inconclusive');
});
