import { groupBy } from './collections.js';
import { meaningOf } from './dependencies.js';
import type { Influence } from './impact.js';
import { isOneSided, type Pair } from './matching.js';
import type { Meaning } from './names.js';
import type { Sources } from './sources.js';
import type { Definition, Use } from './summary.js';

/** Tells whether names mean the same in both revisions. An import that followed its target's move does. */
export class MeaningComparer {
  /** The files that have to be read before the answers are final. */
  readonly unread = new Set<string>();
  private readonly changedFiles: ReadonlySet<string | undefined>;

  constructor(private readonly sources: Sources) {
    this.changedFiles = new Set(sources.changed.map(({ head }) => head?.file));
  }

  differ(base: Meaning, head: Meaning): boolean {
    if (this.identityOf(base) === this.identityOf(head)) return false;
    // What was added or removed is a cause in its own right.
    if ([base, head].some((meaning) => this.isAddedOrRemoved(meaning))) return false;
    const unread = [base, head].flatMap((meaning) => (meaning.kind === 'unread' ? meaning.files : []));
    const readable = unread.filter((file) => this.sources.canRead(file));
    for (const file of readable) this.unread.add(file);
    return readable.length === 0;
  }

  /** The names that a definition uses in both revisions, and that now stand for something else. */
  rebindingsOf({ base, head }: Pair): Influence[] {
    if (!base || !head) return [];
    const { names } = this.sources;
    const baseUses = usesByName(base.definition);
    return [...usesByName(head.definition)].flatMap(([key, headUses]) => {
      const [use] = headUses;
      const at = { base: baseUses.get(key) ?? [], head: headUses };
      if (!use || at.base.length === 0) return [];
      if (!this.differ(meaningOf(names.base, base, use), meaningOf(names.head, head, use))) return [];
      const trail = new Set<string>();
      meaningOf(names.head, head, use, trail);
      const steps = [...trail].map((step) => step.trimEnd().split('::'));
      const [file = head.module.file, name = use.path[0] ?? use.from ?? ''] =
        steps.find(([stepFile]) => this.changedFiles.has(stepFile)) ?? [];
      return [{ cause: `${file}::${name.split('.')[0]}`, at }];
    });
  }

  private isAddedOrRemoved(meaning: Meaning): boolean {
    const pair = meaning.kind === 'definition' && this.sources.pairs.get(meaning.definition);
    return pair ? isOneSided(pair) : false;
  }

  private identityOf(meaning: Meaning): string {
    switch (meaning.kind) {
      case 'definition':
        // A constructor function that became a class is paired with that class's constructor.
        return [this.sources.pairs.get(meaning.definition)?.id.replace(/\.constructor$/, ''), ...meaning.rest].join(
          '.',
        );
      case 'module':
        return this.sources.changed.find(({ base }) => base === meaning.module)?.head?.file ?? meaning.module.file;
      case 'installed':
        return `installed ${meaning.name}`;
      case 'unread':
        return `${meaning.files.join()} ${meaning.path.join('.').replace(/^default\.?/, '')}`;
      case 'unknown':
        return '';
    }
  }
}

const grouped = new WeakMap<Definition, Map<string, Use[]>>();

function usesByName(definition: Definition): Map<string, Use[]> {
  const groups = grouped.get(definition) ?? groupBy(definition.uses, ({ from, path }) => `${from} ${path.join('.')}`);
  grouped.set(definition, groups);
  return groups;
}
