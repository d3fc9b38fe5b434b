import type { AffectedFunction, Cause, FunctionVersion, Position } from '../affected-function.js';
import type { Side } from '../git/revisions.js';
import { compareText } from './collections.js';
import type { Effect, Impact } from './impact.js';
import { isFunction, isOneSided, type Pair } from './matching.js';
import type { Sources } from './sources.js';
import { diffSyntax, sameSyntax } from './syntax-diff.js';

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
      name,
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
export function describeCauses(functions: readonly AffectedFunction[], pairs: readonly Pair[]): Cause[] {
  const edited = new Map(pairs.filter((pair) => pair.edited).map((pair) => [pair.id, pair]));
  const ids = [...new Set(functions.flatMap(({ causes }) => causes))].sort(compareText);
  return ids.map((id) => {
    const pair = edited.get(id);
    if (!pair) return { id, kind: 'import' };
    return {
      id,
      kind: isFunction(pair) ? 'function' : 'constant',
      ...(pair.base && { baseSource: pair.base.definition.source }),
      ...(pair.head && { headSource: pair.head.definition.source }),
    };
  });
}

/** Names the changed code that no function stands for, so that it is not taken for checked. */
export function noteUnchecked(sources: Sources, impact: Impact, isSource: (file: string) => boolean): string[] {
  const used = new Set([...impact.effects].flatMap(([pair, { causes }]) => (isFunction(pair) ? [...causes] : [])));
  return sources.changed.flatMap(({ base, head }) => {
    if (!base || !head || !isSource(head.file)) return [];
    const constants = head.summary.definitions.filter((definition) => {
      const pair = sources.pairs.get(definition);
      return pair?.edited && !isOneSided(pair) && !used.has(pair.id);
    });
    const parts = constants.map(({ name }) => name);
    if (!sameSyntax(base.summary.rest, head.summary.rest)) parts.push('top-level statements');
    const unexported = [...base.summary.exports].flatMap(([name, link]) => {
      const stillDefined = link.from === undefined && head.byName.has(link.path.join('.'));
      return stillDefined && sources.names.head.exported(head, [name]).kind === 'unknown' ? [name] : [];
    });
    return [
      ...(parts.length > 0 ? [`${head.file}: changed code outside any function is not checked (${list(parts)}).`] : []),
      ...(unexported.length > 0 ? [`${head.file} no longer exports ${list(unexported)}.`] : []),
    ];
  });
}

export function list(names: readonly string[]): string {
  const more = names.length - MAX_NAMES_IN_NOTE;
  return names.slice(0, MAX_NAMES_IN_NOTE).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
