/** Browser globals from the project's own happy-dom or jsdom, which is loaded only when one is first read. */
import type { Members } from '../realm/kinds.js';
import { builtin, once, provide, replace } from '../realm/patching.js';
import { spoil } from '../realm/reuse.js';
import { fillGaps } from './page-gaps.js';

interface Page extends Members {
  readonly document: { title: string; readonly head: { innerHTML: string }; readonly body: { innerHTML: string } };
  readonly localStorage: Storage;
  readonly sessionStorage: Storage;
}

interface Storage {
  readonly length: number;
  key(index: number): string | null;
  getItem(key: string): string | null;
  clear(): void;
}

const ADDRESS = 'http://localhost/';
const FIRST_READ = `window self document location history localStorage sessionStorage navigator Node Element HTMLElement
  HTMLInputElement SVGElement DOMParser Image FileReader MutationObserver customElements getComputedStyle matchMedia
  requestAnimationFrame`.split(/\s+/);
/** Node has these too, but a page accepts only its own. */
const PAGE_FIRST = ['Event', 'CustomEvent', 'EventTarget', 'navigator'];
/** The page's own would reach the real clock, random source or network. */
const PINNED = 'setTimeout clearTimeout setInterval clearInterval fetch Date Math performance crypto console'.split(
  ' ',
);
const FRAME_MS = 16;

let page: Page | undefined;

const OPENERS: Record<string, (library: never) => Page> = {
  jsdom: ({ JSDOM }: { JSDOM: new (html: string, options: object) => { window: Page } }) =>
    new JSDOM('<!doctype html>', { url: ADDRESS }).window,
  'happy-dom': ({ Window }: { Window: new (options: object) => Page }) => new Window({ url: ADDRESS }),
};

function share(window: Page): void {
  const globals = globalThis as Members;
  replace(window, Object.fromEntries(PINNED.map((name) => [name, globals[name]])));
  replace(window, {
    requestAnimationFrame: (callback: (time: number) => void) =>
      setTimeout(() => callback(performance.now()), FRAME_MS),
    cancelAnimationFrame: clearTimeout,
  });
  const names = [
    ...Object.getOwnPropertyNames(window),
    ...FIRST_READ,
    'addEventListener',
    'removeEventListener',
    'dispatchEvent',
  ];
  for (const name of names) {
    if (name.startsWith('_') || (name in globals && !PAGE_FIRST.includes(name))) continue;
    provide(globals, name, () => {
      const value = window[name];
      return typeof value === 'function' && /^[a-z]/.test(name) ? value.bind(window) : value;
    });
  }
}

export function offerBrowser(file: string): void {
  const require = builtin('module').createRequire(file);
  const isInstalled = (name: string): boolean =>
    (require.resolve.paths(name) ?? []).some((folder) => builtin('fs').existsSync(`${folder}/${name}/package.json`));
  const [library, open] = Object.entries(OPENERS).find(([name]) => isInstalled(name)) ?? [];
  if (!library || !open) return;
  const names = FIRST_READ.filter((name) => !(name in globalThis));
  const load = once(() => {
    spoil();
    // The library itself must not take this for a browser.
    for (const name of names) Reflect.deleteProperty(globalThis, name);
    page = open(require(library) as never);
    fillGaps(page);
    share(page);
  });
  for (const name of names) {
    provide(globalThis, name, () => {
      load();
      return (globalThis as Members)[name];
    });
  }
}

let markup: readonly [head: string, body: string] = ['', ''];

/** What modules put on the page as they loaded is there for every input. */
export function keepPage(): void {
  if (page) markup = [page.document.head.innerHTML, page.document.body.innerHTML];
}

/** What a user would find again outside any component. */
export function pageState(): Members {
  if (!page) return {};
  const stored = (name: string, storage: Storage): [string, Members][] => {
    const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '').sort();
    return keys.length > 0 ? [[name, Object.fromEntries(keys.map((key) => [key, storage.getItem(key)]))]] : [];
  };
  const { title } = page.document;
  return {
    ...(title && { title }),
    ...Object.fromEntries([
      ...stored('localStorage', page.localStorage),
      ...stored('sessionStorage', page.sessionStorage),
    ]),
  };
}

export function resetPage(): void {
  if (!page) return;
  const { head, body } = page.document;
  if (head && head.innerHTML !== markup[0]) head.innerHTML = markup[0];
  if (body && body.innerHTML !== markup[1]) body.innerHTML = markup[1];
  page.localStorage.clear();
  page.sessionStorage.clear();
}
