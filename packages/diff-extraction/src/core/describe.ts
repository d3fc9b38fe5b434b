import type { AffectedFunction, Cause, FunctionVersion, Position } from '../affected-function.js';
import type { Side } from '../git/revisions.js';
import { compareText } from './collections.js';
import type { DataFiles } from './data-files.js';
import type { Effect } from './impact.js';
import { isFunction, type Pair } from './matching.js';
import type { Paths, Sources } from './sources.js';
import { spelledName } from './summary.js';
import { diffSyntax } from './syntax-diff.js';

const MAX_NAMES_IN_NOTE = 5;

export function describeVersions(pair: Pair, effect?: Effect): Pick<AffectedFunction, Side> {
  const [before, after] = [pair.base?.definition, pair.head?.definition];
  const edits =
    effect && pair.edited && before?.syntax && after?.syntax ? diffSyntax(before.syntax, after.syntax) : undefined;
  // A side that is a computed constant is called as the other side is.
  const [fallbackKind = 'function'] = [before?.kind, after?.kind].filter((kind) => kind && kind !== 'constant');

  function describe(side: Side): FunctionVersion | undefined {
    if (!pair[side]) return undefined;
    const { name, kind: ownKind, line, endLine, source } = pair[side].definition;
    const kind = ownKind === 'constant' ? fallbackKind : ownKind;
    const changes = inOrder([...(edits?.[side] ?? []), ...(effect?.uses[side] ?? [])]);
    return {
      file: pair[side].module.file,
      name: spelledName(name),
      kind: kind as FunctionVersion['kind'],
      line,
      endLine,
      source,
      changes,
    };
  }
  const [base, head] = [describe('base'), describe('head')];
  return { ...(base && { base }), ...(head && { head }) };
}

function inOrder(positions: readonly Position[]): Position[] {
  const distinct = new Map(positions.map(({ line, column }) => [`${line}:${column}`, { line, column }]));
  return [...distinct.values()].sort((one, other) => one.line - other.line || one.column - other.column);
}

/** The causes that some function has. */
export function describeCauses(
  functions: readonly AffectedFunction[],
  pairs: readonly Pair[],
  data: DataFiles,
): Cause[] {
  const edited = new Map(pairs.filter((pair) => pair.edited).map((pair) => [pair.id, pair]));
  const ids = [...new Set(functions.flatMap(({ causes }) => causes))].sort(compareText);
  return ids.map((id) => {
    const pair = edited.get(id);
    if (data.files.includes(id)) return { id, kind: 'file', named: data.named.has(id) };
    if (!pair) return { id, kind: 'import' };
    return {
      id,
      kind: isFunction(pair) ? 'function' : 'constant',
      ...(pair.base && { baseSource: pair.base.definition.source }),
      ...(pair.head && { headSource: pair.head.definition.source }),
    };
  });
}

/** Such a name is still defined, so no function is listed as removed. */
export function noteLostExports({ changed, names }: Sources): string[] {
  return changed.flatMap(({ base, head }) => {
    if (!base || !head) return [];
    const unexported = [...base.summary.exports].flatMap(([name, link]) => {
      const stillDefined = link.from === undefined && head.byName.has(link.path.join('.'));
      return stillDefined && names.head.exported(head, [name]).kind === 'unknown' ? [name] : [];
    });
    return unexported.length > 0 ? [`${head.file} no longer exports ${list(unexported)}.`] : [];
  });
}

/** For what has a name in a module and no definition of its own: an alias, or the module itself. */
export function describeName(name: string, paths: Paths, language: AffectedFunction['language']): AffectedFunction {
  const version = (file = ''): FunctionVersion => ({
    file,
    name,
    kind: 'function',
    line: 1,
    endLine: 1,
    source: '',
    changes: [],
  });
  const id = `${paths.head}::${name}`;
  const alone = { causes: [id], distance: 0, callers: [], mentionedIn: [] };
  return {
    id,
    language,
    public: true,
    entryPoint: false,
    edited: false,
    base: version(paths.base),
    head: version(paths.head),
    ...alone,
  };
}

export function list(names: readonly string[]): string {
  const more = names.length - MAX_NAMES_IN_NOTE;
  return names.slice(0, MAX_NAMES_IN_NOTE).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
