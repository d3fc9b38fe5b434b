import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Git } from '../git/git.js';
import type { Range } from '../git/range.js';
import { SIDES, type Revisions } from '../git/revisions.js';
import { maskFile, type PublicKnowledge } from './masking/mask-file.js';
import { readVocabulary } from './masking/vocabulary.js';
import { prepareFile } from './paths.js';

export type Lending = 'masked' | 'real';

const NOT_IGNORED = 1;
const SCRIPT_MODULE = /\.([cm]?[jt]sx?|json)$/;
const EXTENSION_MODULE = /(\.[\w-]+)?\.(so|pyd)$/;
const NATIVE_SOURCE = /\.(c|cc|cpp|cxx|pyx|rs|f90|f|go|zig)$/i;

/**
 * Lends checkouts the working tree's git-ignored modules. Builds write such files, and people keep secrets in them;
 * nothing tells the two apart, so every one is treated as a secret.
 */
export class IgnoredFiles {
  /** What was lent so far, from the root. */
  readonly lent = new Set<string>();
  private readonly copies = new Map<string, Promise<string | undefined>>();
  private readonly ignored = new Map<string, Promise<boolean>>();
  private knowledge: Promise<PublicKnowledge> | undefined;

  constructor(
    private readonly lending: Lending,
    /** `folder` takes the masked copies. */
    private readonly context: { range: Range; revisions: Revisions; git: Git; folder: string },
  ) {}

  /** Git refuses a path inside a submodule. A checkout has all that a submodule tracks, so that counts as ignored. */
  isIgnored(path: string): Promise<boolean> {
    const ask = async (): Promise<boolean> =>
      (await this.context.git.attempt(['check-ignore', '--quiet', '--', `./${path}`])).code !== NOT_IGNORED;
    return remember(this.ignored, path, ask);
  }

  /** Where to read a JavaScript, TypeScript or JSON module that a revision lacks, if git ignores it. */
  async locateScript(path: string): Promise<string | undefined> {
    return SCRIPT_MODULE.test(path) && (await this.isIgnored(path)) ? this.locate(path) : undefined;
  }

  /** Puts an ignored file into a checkout, by default under its own path. */
  async copyTo(root: string, path: string, destination = path): Promise<void> {
    const source = await this.locate(path);
    if (source !== undefined) copyFileSync(source, prepareFile(root, destination));
  }

  /**
   * The folder for a package that is linked from `node_modules`, lies in the working tree and is not in this checkout.
   * Masked, it holds only the way to its entries, and its modules are lent one by one.
   */
  async lendPackage(root: string, path: string): Promise<string | undefined> {
    // It is the other revision's, and this one does without.
    if (this.trackedPaths().some((tracked) => tracked.startsWith(`${path}/`))) return undefined;
    const real = join(this.context.range.root, path);
    this.lent.add(`${path}/`);
    if (this.lending === 'real') return real;
    const manifest = prepareFile(root, `${path}/package.json`);
    writeFileSync(manifest, entriesOf(join(real, 'package.json')));
    return dirname(manifest);
  }

  private locate(path: string): Promise<string | undefined> {
    return remember(this.copies, path, async () => {
      const real = join(this.context.range.root, path);
      if (this.isBuiltFromTrackedSource(path)) return real;
      this.lent.add(path);
      if (this.lending === 'real') return real;
      const masked = maskFile(this.context.range.root, path, await (this.knowledge ??= this.learn()));
      if (masked === undefined) return undefined;
      const copy = join(this.context.folder, path);
      mkdirSync(dirname(copy), { recursive: true });
      writeFileSync(copy, masked);
      return copy;
    });
  }

  /** An extension cannot be masked. It needs no mask where git tracks native code, and no ignored source lies beside it. */
  private isBuiltFromTrackedSource(path: string): boolean {
    if (!EXTENSION_MODULE.test(path)) return false;
    const paths = this.trackedPaths();
    const sources = ['.py', '.pyx'].map((extension) => path.replace(EXTENSION_MODULE, extension));
    const own = sources.filter((source) => existsSync(join(this.context.range.root, source)));
    return own.length > 0 ? own.every((one) => paths.includes(one)) : paths.some((one) => NATIVE_SOURCE.test(one));
  }

  private trackedPaths(): string[] {
    return SIDES.flatMap((side) => [...this.context.revisions[side].entries.keys()]);
  }

  private async learn(): Promise<PublicKnowledge> {
    return { vocabulary: await readVocabulary(this.context.range, this.context.git), paths: this.trackedPaths() };
  }
}

function entriesOf(manifest: string): string {
  try {
    const { type, main, exports, imports } = JSON.parse(readFileSync(manifest, 'utf8')) as Record<string, unknown>;
    return JSON.stringify({ type, main, exports, imports });
  } catch {
    return '{}';
  }
}

function remember<T>(known: Map<string, T>, key: string, find: () => T): T {
  const value = known.get(key) ?? find();
  known.set(key, value);
  return value;
}
