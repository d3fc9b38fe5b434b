import { isUtf8 } from 'node:buffer';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, parse, resolve } from 'node:path';
import type { Environment } from '@confidence-scorer/ai-checks';
import { resolveRange } from '@confidence-scorer/diff-extraction';
import { UsageError } from '@confidence-scorer/pipeline';
import { execa } from 'execa';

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
const SETTINGS = ['user.name=bench', 'user.email=bench@invalid', 'core.fsmonitor=false', 'core.splitIndex=false'];

export async function openSnapshot({ repo, ref = 'HEAD', env: all, signal }: SnapshotOptions): Promise<Snapshot> {
  const plain = Object.fromEntries(Object.entries(all).filter(([name]) => NEEDED_VARIABLE.test(name)));
  const { root, head } = await resolveRange({ repo, base: ref, head: ref, env: plain, signal });

  async function git(args: readonly string[], env: Environment, input = ''): Promise<Buffer> {
    const flags = ['-C', root, ...SETTINGS.flatMap((setting) => ['-c', setting])];
    const options = { cwd: parse(root).root, env, extendEnv: false, input, cancelSignal: signal, reject: false };
    const result = await execa('git', [...flags, ...args], {
      ...options,
      encoding: 'buffer',
      stripFinalNewline: false,
    });
    signal?.throwIfAborted();
    if (!result.failed) return Buffer.from(result.stdout);
    const complaint = Buffer.from(result.stderr).toString().trim();
    throw new UsageError(`"git ${args[0]}" failed: ${complaint}. Check the repository with "git fsck".`);
  }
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
