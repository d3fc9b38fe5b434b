import type { Located, Module } from './module.js';
import { visit, type Meaning, type Names } from './names.js';
import { ownerOf, type Definition } from './summary.js';

/** Collects what can be reached from outside through some exports. */
export class Surface {
  readonly definitions = new Set<Definition>();
  /** The files that have to be read for the whole answer. */
  readonly unread = new Set<string>();
  private readonly modules = new Set<Module>();

  /** The `public` surface is what a module offers; the `usable` one adds private and inherited members. */
  constructor(
    private readonly names: Names,
    private readonly extent: 'public' | 'usable',
  ) {}

  addModule(module: Module): this {
    if (!visit(this.modules, module)) return this;
    this.findUnreadStars(module, new Set());
    for (const name of this.names.exportNames(module, this.extent === 'public')) {
      this.add(this.names.exported(module, [name]));
    }
    return this;
  }

  add(meaning: Meaning): this {
    if (meaning.kind === 'unread') for (const file of meaning.files) this.unread.add(file);
    if (meaning.kind === 'module') this.addModule(meaning.module);
    if (meaning.kind === 'definition') this.addDefinition(meaning);
    return this;
  }

  private addDefinition({ module, definition }: Located): void {
    if (!visit(this.definitions, definition)) return;
    for (const member of module.membersOf(definition.name)) {
      if (this.extent === 'usable' || !member.hidden) this.addDefinition({ module, definition: member });
    }
    for (const [name, link] of module.summary.links) {
      if (ownerOf(name) === definition.name) this.add(this.names.follow(module, link));
    }
    if (this.extent === 'usable') for (const base of definition.bases) this.add(this.names.follow(module, base));
  }

  private findUnreadStars(module: Module, seen: Set<Module>): void {
    if (!visit(seen, module)) return;
    for (const file of this.names.starFiles(module)) {
      const source = this.names.modules.get(file);
      if (source) this.findUnreadStars(source, seen);
      else this.unread.add(file);
    }
  }
}
