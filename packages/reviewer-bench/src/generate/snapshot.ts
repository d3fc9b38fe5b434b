import { isUtf8 } from 'node:buffer';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Environment } from '@confidence-scorer/ai-checks';
import { resolveRange, runGit } from '@confidence-scorer/diff-extraction';

/** One commit of the user's repository, and scratch commits on top of it that never enter the repository. */
export interface Snapshot {
  readonly root: string;
  readonly commit: string;
  /** Regular files, from the root. */
  readonly files: readonly string[];
  /** In this environment git sees the scratch commits. It holds no key. */
  readonly env: Environment;
  /** Undefined for what is not UTF-8. */
  read(file: string): Promise<string | undefined>;
  commitWith(texts: ReadonlyMap<string, string>): Promise<string>;
  dispose(): Promise<void>;
}

export interface SnapshotOptions {
  readonly repo: string;
  readonly ref?: string;
  readonly env: Environment;
  readonly signal?: AbortSignal;
}

const NEEDED_VARIABLE =
  /^(PATH(EXT)?|HOME|USERPROFILE|(LOCAL)?APPDATA|SYSTEMROOT|VIRTUAL_ENV|(XDG|PYENV|ASDF|MISE)_\w+)$/i;
const AUTHOR = ['user.name=bench', 'user.email=bench@invalid'];

export async function openSnapshot({ repo, ref = 'HEAD', env: all, signal }: SnapshotOptions): Promise<Snapshot> {
  const plain = Object.fromEntries(Object.entries(all).filter(([name]) => NEEDED_VARIABLE.test(name)));
  const { root, head } = await resolveRange({ repo, base: ref, head: ref, env: plain, signal });

  const git = (args: readonly string[], env: Environment, input?: string) =>
    runGit(args, { cwd: root, env, settings: AUTHOR, signal }, input);
  const line = async (...args: Parameters<typeof git>) => (await git(...args)).toString().trim();

  const listing = (await git(['ls-tree', '-r', '-z', head.commit], plain)).toString();
  const blobs = new Map(
    Array.from(listing.matchAll(/(?<=^|\0)(100\d+) blob (\w+)\t([^\0]+)/g), ([, mode, id = '', file = '']) => [
      file,
      { mode, id },
    ]),
  );
  const objects = resolve(root, await line(['rev-parse', '--git-path', 'objects'], plain));
  const scratch = await mkdtemp(join(tmpdir(), 'confidence-bench-'));
  const env = {
    ...plain,
    GIT_OBJECT_DIRECTORY: join(scratch, 'objects'),
    // Quoted, as a path may hold the list's separator.
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects),
  };
  await mkdir(env.GIT_OBJECT_DIRECTORY);

  return {
    root,
    commit: head.commit,
    files: [...blobs.keys()],
    env,
    async read(file) {
      const bytes = await git(['cat-file', 'blob', blobs.get(file)?.id ?? ''], plain);
      return isUtf8(bytes) ? bytes.toString() : undefined;
    },
    async commitWith(texts) {
      const staging = { ...env, GIT_INDEX_FILE: join(scratch, 'index') };
      await git(['read-tree', head.commit], staging);
      let entries = '';
      for (const [file, text] of texts) {
        entries += `${blobs.get(file)?.mode} ${await line(['hash-object', '-w', '--stdin'], env, text)}\t${file}\0`;
      }
      await git(['update-index', '-z', '--index-info'], staging, entries);
      const tree = await line(['write-tree'], staging);
      return line(['commit-tree', '--no-gpg-sign', '-p', head.commit, '-m', 'Mutants', tree], env);
    },
    dispose: () => rm(scratch, { recursive: true, force: true, maxRetries: 3 }),
  };
}
