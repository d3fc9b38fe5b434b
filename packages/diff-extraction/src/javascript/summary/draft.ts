import type { Node } from '@babel/types';
import { extend } from '../../core/names.js';
import {
  ownerOf,
  staticTwinOf,
  type Definition,
  type Link,
  type ModuleSummary,
  type SyntaxNode,
  type Use,
} from '../../core/summary.js';
import { entryOf } from './entry.js';
import { importedLink } from './imports.js';
import { boundNames, dottedPath } from './nodes.js';
import { isTableEntry, NO_ENTRY } from './outline.js';
import { functionsIn } from './scopes.js';
import { syntaxOfPart } from './syntax.js';
import { UseCollector, type Qualifier, type Receiver } from './uses.js';

/** Where a value is put. */
export interface Slot extends Pick<Definition, 'name' | 'hidden' | 'partOfOwner'> {
  /** The kind of a function that is put there. */
  readonly kind: Definition['kind'];
  /** The statement or member that shows it to a reader. */
  readonly shown: Node;
  readonly receiver?: Receiver;
  /** For a member: whether the class has it, or each instance. */
  readonly isStatic?: boolean;
}

/** One of the places that make up a definition: a getter and a setter are two, and so are a table and its filling. */
export interface Part extends Slot, Pick<Definition, 'computed' | 'traits'> {
  readonly code: readonly Node[];
  /** The kind that it has if it is exported: only then is a value made from a function taken for one. */
  readonly kindIfExported?: Definition['kind'];
  /** Uses that its code does not spell. */
  readonly uses?: readonly Use[];
  readonly bases?: readonly Link[];
  /** Code that it takes only types from. */
  readonly typed?: readonly Node[];
}

/** A module's summary while its statements are read. */
export class Draft {
  readonly links = new Map<string, Link>();
  readonly exports = new Map<string, Link>();
  readonly stars: string[] = [];
  readonly typeImports: string[] = [];
  /** Statements that define nothing. */
  readonly loose: Node[] = [];
  /** The module's own bindings, with the function that each one is, if it is one. */
  readonly bindings = new Map<string, Node | undefined>();
  /** Variables that stand for a prototype, with its constructor. */
  readonly prototypes = new Map<string, string>();
  /** What a namespace keeps to itself. */
  readonly hidden = new Set<string>();
  main?: string;
  qualify: Qualifier = (name) => [name];
  private readonly parts = new Map<string, (Part & { readonly qualify: Qualifier })[]>();

  constructor(private readonly text: string) {}

  /** The source of a node, without its layout. */
  spell({ start, end }: Node): string {
    return this.text
      .slice(start ?? 0, end ?? 0)
      .replace(/\s+/g, '')
      .replaceAll('"', "'");
  }

  /** Hoists a scope's declarations. */
  declare(statements: readonly Node[]): void {
    const functions = functionsIn(statements);
    for (const name of statements.flatMap(boundNames))
      this.bindings.set(name, functions.get(name) ?? this.bindings.get(name));
  }

  add(part: Part): void {
    const parts = this.parts.get(part.name) ?? [];
    parts.push({ ...part, qualify: this.qualify });
    this.parts.set(part.name, parts);
  }

  /** Whether a name is defined, and as no function. */
  isConstant(name: string): boolean {
    return this.parts.get(name)?.every(({ kind }) => kind === 'constant') ?? false;
  }

  /** The code that gives the constants their values. */
  constantCode(): Node[] {
    return [...this.parts.values()].flat().flatMap(({ kind, code }) => (kind === 'constant' ? code : []));
  }

  /** The first export of a name stands: later ones repeat it for other loaders. */
  export(name: string, link: Link): void {
    if (!this.exports.has(name)) this.exports.set(name, link);
  }

  /** What an expression stands for, if it only names an import or something in this module. */
  linkOf(expression: Node): Link | undefined {
    const [root, ...rest] = dottedPath(expression) ?? [];
    if (root === undefined) return importedLink(expression);
    const path = rest.filter((name) => name !== 'prototype');
    return this.bindings.has(root) ? extend({ path: this.qualify(root) }, path) : undefined;
  }

  finish(withSyntax: boolean): ModuleSummary {
    const exported = new Set([...this.exports.values()].flatMap(({ from, path }) => (from ? [] : [path.join('.')])));
    const named = [...this.parts].flatMap(([name, parts]) => withoutTwins(name, parts));
    const withMethods = new Set(named.map(([name, [part]]) => part?.kind === 'method' && ownerOf(name)));
    const definitions = named.flatMap(([name, all]): Definition[] => {
      const parts = all.map((part) => ({ ...part, kind: (exported.has(name) && part.kindIfExported) || part.kind }));
      const lead = parts.find(({ kind }) => kind !== 'constant') ?? parts[0];
      if (!lead) return [];
      const shown = [...new Set(parts.map((part) => part.shown))];
      const found = parts.map(({ code, qualify, receiver }) =>
        code.reduce((collector, node) => collector.add(node, receiver), new UseCollector(qualify)),
      );
      const typed = parts.flatMap(({ typed = [], qualify }) =>
        typed.map((node) => new UseCollector(qualify).add(node)),
      );
      return [
        {
          name,
          kind: lead.kind === 'function' && withMethods.has(name) ? 'constructor' : lead.kind,
          hidden: lead.hidden || this.hidden.has(name),
          partOfOwner: lead.partOfOwner,
          computed: lead.computed,
          entry: entryOf(lead.code[0]),
          line: lead.shown.loc?.start.line ?? 1,
          endLine: shown.reduce((last, { loc }) => Math.max(last, loc?.end.line ?? 1), 1),
          source: shown.map(({ start, end }) => this.text.slice(start ?? 0, end ?? 0)).join('\n'),
          syntax: withSyntax ? group(parts.flatMap(({ code }) => code)) : undefined,
          uses: [...found.flatMap(({ uses }) => uses), ...parts.flatMap(({ uses = [] }) => uses)],
          memberUses: found.flatMap(({ memberUses }) => memberUses),
          types: [...found, ...typed].flatMap(({ types }) => types),
          paths: found.flatMap(({ paths }) => paths),
          traits: parts.find(({ traits }) => traits)?.traits,
          bases: parts.flatMap(({ bases = [] }) => bases),
        },
      ];
    });
    const { links, exports, stars, main, typeImports } = this;
    const rest = withSyntax ? group(this.loose) : undefined;
    const restUses = this.loose.reduce((found, node) => found.add(node), new UseCollector(this.qualify)).uses;
    return { definitions, links, exports, stars, main, typeImports, rest, restUses };
  }
}

/** A static and an instance member of one name are two definitions. */
function withoutTwins<Each extends Part>(name: string, parts: Each[]): [string, Each[]][] {
  const statics = parts.filter(({ isStatic }) => isStatic);
  if (statics.length === 0 || !parts.some(({ isStatic }) => isStatic === false)) return [[name, parts]];
  return [
    [name, parts.filter(({ isStatic }) => !isStatic)],
    [staticTwinOf(name), statics],
  ];
}

function group(code: readonly Node[]): SyntaxNode {
  const filler = code.every(isTableEntry) ? NO_ENTRY : undefined;
  return { label: 'parts', role: 'block', line: 1, column: 0, children: code.map(syntaxOfPart), filler };
}
