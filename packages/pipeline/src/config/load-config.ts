import { lstatSync } from 'node:fs';
import { join, posix } from 'node:path';
import { changedPaths, readFileAt, type Range } from '@confidence-scorer/diff-extraction';
import { isUserError, UsageError } from '../errors.js';
import { git, type Host } from '../host.js';
import { decodeText, readTextFile, tooLarge } from '../text.js';
import { DEFAULT_CONFIG, MAX_CONFIG_BYTES, type Config, type Settings } from './config.js';

export interface ConfigOptions {
  /** A file on disk to use in place of the base's confidence.yml. */
  readonly configFile?: string;
  /** Where the base keeps its configuration, from the root. By default confidence.yml or confidence.yaml. */
  readonly configPath?: string;
  /** Settings on top of the file's. */
  readonly settings?: Settings;
}

export interface LoadedConfig {
  readonly config: Config;
  /** Absent where there is no file. */
  readonly source?: string;
  readonly notes: readonly string[];
}

interface ConfigFile {
  readonly name: string;
  readonly text: string;
}

export const CONFIG_NAMES = ['confidence.yml', 'confidence.yaml'] as const;

/** A change cannot loosen its own check: the file comes from the base, unless the person at the keyboard says otherwise. */
export async function loadConfig(range: Range, options: ConfigOptions, host: Host): Promise<LoadedConfig> {
  const { configFile, settings } = options;
  const loaded = await (configFile === undefined ? fromRepository(range, options, host) : fromDisk(configFile));
  if (settings === undefined) return loaded;
  const { overrideConfig } = await import('./parse-config.js');
  return { ...loaded, config: overrideConfig(loaded.config, settings) };
}

async function fromDisk(path: string): Promise<LoadedConfig> {
  return { config: await parse(await readTextFile(path, MAX_CONFIG_BYTES), path), source: path, notes: [] };
}

async function fromRepository(range: Range, { configPath }: ConfigOptions, host: Host): Promise<LoadedConfig> {
  const names = configPath ? [posix.normalize(configPath.replaceAll('\\', '/'))] : CONFIG_NAMES;
  const [local, base, changed] = await Promise.all([
    range.head.kind === 'working-tree' && !configPath
      ? findOne(names, (name) => uncommitted(name, range, host))
      : undefined,
    findOne(names, (name) => inBase(name, range)),
    changedPaths(range),
  ]);
  if (local) {
    const notes = [`The uncommitted ${local.name} of the working tree is in force, not the base's.`];
    return { config: await parse(local.text, local.name), source: local.name, notes };
  }
  const inForce = base ? "the base's is in force" : 'the base has none, so the defaults are in force';
  const notes = names
    .filter((name) => changed.includes(name))
    .map((name) => `The head's ${name} differs, and counts once it is merged: ${inForce}. Try it with --config.`);
  if (!base) {
    const links = names.filter((name) =>
      lstatSync(join(range.root, name), { throwIfNoEntry: false })?.isSymbolicLink(),
    );
    notes.push(...links.map((name) => `${name} is a link, so the defaults are in force. Put the file itself there.`));
    if (configPath && notes.length === 0) notes.push(`The base has no ${configPath}, so the defaults are in force.`);
    return { config: DEFAULT_CONFIG, notes };
  }
  const source = `${base.name} in ${range.base.ref}`;
  try {
    return { config: await parse(base.text, source), source, notes };
  } catch (error) {
    if (notes.length === 0 || !isUserError(error)) throw error;
    throw new UsageError(`${error.message} To check a change that mends it, give --config.`, { cause: error });
  }
}

async function findOne(
  names: readonly string[],
  read: (name: string) => Promise<string | undefined>,
): Promise<ConfigFile | undefined> {
  const files = await Promise.all(names.map(async (name) => ({ name, text: await read(name) })));
  const [file, other] = files.filter((candidate): candidate is ConfigFile => candidate.text !== undefined);
  if (file && other) throw new UsageError(`There is both a ${file.name} and a ${other.name}. Keep one of them.`);
  return file;
}

async function inBase(name: string, range: Range): Promise<string | undefined> {
  const bytes = await readFileAt(range, 'base-tip', name);
  if (bytes && bytes.length > MAX_CONFIG_BYTES) throw tooLarge(name, MAX_CONFIG_BYTES);
  return bytes && decodeText(bytes);
}

/** The working tree's file, where it is not what HEAD holds. A link never counts: a commit may have brought it. */
async function uncommitted(name: string, range: Range, host: Host): Promise<string | undefined> {
  const path = join(range.root, name);
  if (!lstatSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  const text = await readTextFile(path, MAX_CONFIG_BYTES);
  // In any letter case, as some file systems would answer for Confidence.yml.
  const entries = (await git(['ls-tree', '-z', '--name-only', range.head.commit], range.root, host)).toString();
  const committed = entries.split('\0').find((entry) => entry.toLowerCase() === name);
  if (committed === undefined) return text;
  const stored = await git(['cat-file', 'blob', `${range.head.commit}:${committed}`], range.root, host);
  return decodeText(stored) === text || (await isRewrittenOnCheckout(committed, range, host)) ? undefined : text;
}

/** The head's .gitattributes can make a file differ from its commit. Only running the filter could tell that from an edit. */
async function isRewrittenOnCheckout(name: string, range: Range, host: Host): Promise<boolean> {
  const answer = await git(['check-attr', 'filter', 'ident', 'working-tree-encoding', '--', name], range.root, host);
  const lines = answer.toString().trim().split('\n');
  return lines.some((line) => !/: (unspecified|unset)$/.test(line));
}

async function parse(text: string, source: string): Promise<Config> {
  return (await import('./parse-config.js')).parseConfig(text, source);
}
