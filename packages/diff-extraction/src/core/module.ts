import { groupBy } from './collections.js';
import { lastSegmentOf, ownerOf, type Definition, type ModuleSummary } from './summary.js';

/** A file's summary, indexed. A file that did not change is one module in both revisions. */
export class Module {
  readonly byName: ReadonlyMap<string, Definition>;
  private readonly byOwner: ReadonlyMap<string | undefined, Definition[]>;
  private readonly byLastSegment: ReadonlyMap<string, Definition[]>;

  constructor(
    readonly file: string,
    readonly summary: ModuleSummary,
  ) {
    const { definitions } = summary;
    this.byName = new Map(definitions.map((definition) => [definition.name, definition]));
    this.byOwner = groupBy(definitions, ({ name }) => ownerOf(name));
    this.byLastSegment = groupBy(definitions, ({ name }) => lastSegmentOf(name));
  }

  membersOf(owner: string): readonly Definition[] {
    return this.byOwner.get(owner) ?? [];
  }

  /** The members with this name, whoever owns them. */
  membersNamed(name: string): readonly Definition[] {
    return (this.byLastSegment.get(name) ?? []).filter((definition) => definition.name !== name);
  }

  /** The name under which importers know a definition: `default.parse` for a member of the default export. */
  exportedNameOf(name: string): string | undefined {
    for (const [exported, link] of this.summary.exports) {
      const local = link.path.join('.');
      if (link.from === undefined && `${name}.`.startsWith(`${local}.`)) return exported + name.slice(local.length);
    }
    return undefined;
  }
}

export interface Located {
  readonly module: Module;
  readonly definition: Definition;
}
