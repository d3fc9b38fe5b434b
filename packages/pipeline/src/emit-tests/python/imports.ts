import { posix } from 'node:path';
import type { Reference } from '@confidence-scorer/input-generation';
import { foldersUpFrom, type Sources } from '../sources.js';
import { freeName, Unwritable } from '../test-file.js';
import { HELPERS } from './helpers.js';

const DOTTED_NAME = /^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$/;
/** What a test's own source uses. */
const RESERVED = new Set([
  ...Object.keys(HELPERS),
  ...'pytest asyncio contextlib copy inspect re raised turns a k it type len list set dict sorted next zip'.split(' '),
]);
const PROJECT_FILES = ['pyproject.toml', 'setup.py', 'setup.cfg'];

/** The name that a file is imported by: from its topmost package, or else from `src` or the project's folder. */
export async function importNameOf(path: string, sources: Sources): Promise<string> {
  let root = '';
  for (const folder of foldersUpFrom(posix.dirname(path)).slice(0, -1)) {
    const has = async (name: string): Promise<boolean> => (await sources.read(folder + name)) !== undefined;
    const isPackage = await has('__init__.py');
    const isRoot = /(^|\/)src\/$/.test(folder) || (await Promise.all(PROJECT_FILES.map(has))).includes(true);
    if (isPackage) root = folder.replace(/[^/]+\/$/, '');
    else if (isRoot) {
      root = folder;
      break;
    }
  }
  return path
    .slice(root.length)
    .replace(/(\/__init__)?\.pyw?$/, '')
    .replaceAll('/', '.');
}

/** The names that one test file takes from other modules. */
export class Imports {
  readonly #whole = new Set<string>();
  readonly #modules = new Map<string, Map<string, string>>();
  readonly #names = new Set<string>();

  /** `importNames` has the repository's own files. */
  constructor(private readonly importNames: ReadonlyMap<string, string>) {}

  isTaken(name: string): boolean {
    return this.#names.has(name) || RESERVED.has(name);
  }

  nameOf({ name, module: baseModule, headModule: path = baseModule }: Reference): string {
    const module = this.importNames.get(path) ?? path;
    if (/\.pyw?$/.test(module)) throw new Unwritable(`the repository has no file ${path}`);
    if (module !== '' && !DOTTED_NAME.test(module)) throw new Unwritable(`${path} cannot be imported by name`);
    if (name === '' && module !== '') {
      this.#whole.add(module);
      return module;
    }
    if (!DOTTED_NAME.test(name)) throw new Unwritable(`${JSON.stringify(name)} is not a plain name`);
    if (/\.__(?!\w+__$)/.test(name)) throw new Unwritable(`${name} is private`);
    if (module === '') return name;

    const [root = ''] = name.split('.');
    const locals = this.#modules.get(module) ?? new Map<string, string>();
    // Pytest would collect an imported `test_connection` as a test.
    const local = locals.get(root) ?? freeName(root.replace(/^(?=test)/i, '_'), (one) => this.isTaken(one), '_');
    this.#names.add(local);
    this.#modules.set(module, locals.set(root, local));
    return local + name.slice(root.length);
  }

  /** Libraries first, and then the project's own modules. */
  groups(): string[][] {
    const own = new Set(this.importNames.values());
    const lines = (isOwn: boolean): string[] =>
      [...this.#modules]
        .filter(([module]) => own.has(module) === isOwn)
        .map(([module, locals]) => {
          const names = [...locals].map(([name, local]) => (name === local ? name : `${name} as ${local}`));
          return `from ${module} import ${names.sort().join(', ')}`;
        })
        .sort();
    const whole = [...this.#whole].sort().map((module) => `import ${module}`);
    return [[...whole, ...lines(false)], lines(true)].filter((group) => group.length > 0);
  }
}
