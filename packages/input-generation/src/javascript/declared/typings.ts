import { posix } from 'node:path';
import { ts, type TS } from '../compiler.js';
import type { Sources } from '../project/sources.js';
import type { Reading } from '../reading.js';
import { isScript } from '../syntax/nodes.js';
import { exportNamesOf, type Target } from '../syntax/target.js';
import { valueOf } from '../syntax/values.js';

function exportNames(sources: Sources, { file, owner, declarations }: Target): string[] {
  return exportNamesOf(sources, file, owner ?? valueOf(sources, declarations[0]));
}

/** Every string in a part of package.json, such as the paths under `exports`. */
function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** The declaration file that describes an exported function of a script: the one beside it, or its package's. */
export function findTypings(sources: Sources, target: Target): TS.SourceFile | undefined {
  const { file } = target;
  const names = isScript(file) ? exportNames(sources, target) : [];
  if (names.length === 0) return undefined;
  const stem = file.fileName.replace(/\.[^.]+$/, '');
  const candidates = ['.d.ts', '.d.mts', '.d.cts'].map((extension) => stem + extension);

  // Reading a large package's types takes seconds, and they say nothing of a function that they never name.
  const mayDescribe = (path: string) => {
    const text = ts.sys.readFile(path) ?? '';
    return /\bexport\s*\*/.test(text) || names.some((name) => text.includes(name));
  };

  const manifest = sources.manifest(file.fileName);
  if (manifest) {
    const { folder, fields } = manifest;
    const listed = stringsIn([
      fields['types'],
      fields['typings'],
      fields['main'],
      fields['module'],
      fields['exports'],
    ]).map((path) => posix.join(folder, path));
    const isEntry =
      listed.includes(file.fileName) ||
      listed.includes(stem) ||
      /^\/((src|lib|source)\/)?index$/.test(stem.slice(folder.length));
    // Every file may have a default export, and only the entry's is the package's.
    const shared = [...listed.filter((path) => /\.d\.[cm]?ts$/.test(path)), `${folder}/index.d.ts`];
    if (isEntry) candidates.push(...shared);
    else if (!names.includes('default')) candidates.push(...shared.filter(mayDescribe));
  }
  return candidates.map((path) => sources.file(path)).find(Boolean);
}

/** The type that the declaration file gives the target's export: the function itself, or its class or object. */
export function typeInTypings(reading: Reading): TS.Type | undefined {
  const { sources, target, typings } = reading;
  const module = typings && reading.checker.getSymbolAtLocation(typings);
  if (!module) return undefined;
  const { checker } = reading;
  const whole = module.exports?.get(ts.InternalSymbolName.ExportEquals);
  const typeOf = (symbol: TS.Symbol | undefined) => symbol && checker.getTypeOfSymbol(symbol);
  const exported = (name: string) =>
    typeOf(checker.tryGetMemberInModuleExports(name, module) ?? typeOf(whole)?.getProperty(name));
  const found = exportNames(sources, target).map((name) =>
    name === 'default' ? (typeOf(whole) ?? exported(name) ?? typeOf(module)) : exported(name),
  );
  return found.find((type) => type && !(type.flags & ts.TypeFlags.Any));
}
