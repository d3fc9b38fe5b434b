import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Revision } from '../git/revisions.js';
import { PROPOSAL } from '../javascript/javascript.js';
import { asObject, readConfig, readText } from '../javascript/resolution/config-files.js';
import { createResolver, isRelative } from '../javascript/resolution/resolver.js';
import { EXTENSIONS, SCRIPT_EXTENSION } from '../javascript/resolution/source-files.js';
import type { LoadFailure, Scene } from './load-failure.js';
import { isNewer } from './versions.js';

const MISSING = /Cannot find (?:module|package) '([^']+)'|No such built-in module: (\S+?)\.?(?:\s|$)/;
const SECTIONS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];

const packageOf = (specifier: string): string => /^(@[^/]*\/)?[^/]*/.exec(specifier)?.[0] ?? specifier;

export async function excuseScript({ file, reason }: LoadFailure, scene: Scene): Promise<string | undefined> {
  const { revisions } = scene;
  const folders = foldersAround(file);
  const source = await readText(revisions.head, file);
  if (/ does not (parse|compile)\b/.test(reason)) {
    const usesFlow =
      source.includes('@flow') || folders.some((folder) => revisions.head.has(posix.join(folder, '.flowconfig')));
    const isUnknown = PROPOSAL.test(reason) || (usesFlow && reason.includes(' does not compile'));
    return isUnknown ? "the project's own compiler may know that syntax" : undefined;
  }
  const { node } = asObject((await readConfig(revisions.head, 'package.json'))['engines']);
  if (
    typeof node === 'string' &&
    isNewer(node, process.versions.node) &&
    /is not a (function|constructor)/.test(reason)
  )
    return `the project needs Node ${node}, and this is ${process.versions.node}`;
  const declared = await dependenciesIn(revisions.head, folders);
  const installed = (name: string): string | undefined =>
    folders.map((folder) => join(scene.root, folder, 'node_modules', name, 'package.json')).find(existsSync);

  // The module may fail only because it imports a changed one, which uses the package.
  const changed = revisions.differences.flatMap(({ head }) =>
    head && SCRIPT_EXTENSION.test(head.path) ? [head.path] : [],
  );
  const sources = [source, ...(await Promise.all(changed.map((path) => readText(revisions.head, path))))];
  const imported = new Set(sources.flatMap((text) => text.split(/['"]/).map(packageOf)));
  const before = await dependenciesIn(revisions.base, folders);
  const outdated = Object.entries(declared).find(([name, range]) => {
    const manifest = before[name] !== range && imported.has(name) && installed(name);
    const version = manifest && /"version":\s*"([^"]+)"/.exec(readFileSync(manifest, 'utf8'))?.[1];
    return version && isNewer(String(range), version);
  });
  if (outdated) return `the head asks for a newer ${outdated[0]} than is installed. Install the head's dependencies`;

  const [, specifier = '', builtIn] = MISSING.exec(reason) ?? [];
  if (builtIn) return `this version of Node lacks ${builtIn}`;
  const name = packageOf(specifier);
  if (specifier === '' || isRelative(specifier) || installed(name)) return undefined;
  const manifests = [...revisions.head.entries.keys()].filter((path) => posix.basename(path) === 'package.json');
  const anywhere = await dependenciesIn(revisions.head, manifests.map(posix.dirname));
  const resolve = await createResolver(revisions.base);
  const isOwn = (await createResolver(revisions.head))(file, name, []) ?? resolve(file, specifier, []);
  if (isOwn) return undefined;
  if (name in anywhere) return `the head declares ${name}, which is not installed. Install the head's dependencies`;

  // An alias or a virtual module that only the project's bundler knows.
  const prefix = /^([@~]\/|\w+:)/.exec(specifier)?.[0] ?? name;
  const uses = (await revisions.grepBase([`'${prefix}`, `"${prefix}`], EXTENSIONS)).flatMap((hit) =>
    [...hit.line.matchAll(/\b(?:from|import|require)\s*\(?['"]([^'"]+)/g)]
      .flatMap(([, each = '']) =>
        (prefix === name ? packageOf(each) === name : each.startsWith(prefix)) ? [each] : [],
      )
      .map((each) => resolve(hit.file, each, [])),
  );
  const isForeign = prefix.endsWith(':') || (uses.length > 0 && uses.every((target) => !target));
  return isForeign ? `nothing here provides ${specifier}. Install it, or provide it with \`setup:\`` : undefined;
}

function foldersAround(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' ? ['.'] : [folder, ...foldersAround(folder)];
}

/** The first folder has the last word. */
async function dependenciesIn(revision: Revision, folders: readonly string[]): Promise<Record<string, unknown>> {
  const manifests = await Promise.all(
    folders.map((folder) => readConfig(revision, posix.join(folder, 'package.json'))),
  );
  return Object.fromEntries(
    manifests.reverse().flatMap((manifest) => SECTIONS.flatMap((name) => Object.entries(asObject(manifest[name])))),
  );
}
