import type { Resolver } from './language.js';
import type { Located, Module } from './module.js';
import { OWN_EXPORTS, staticTwinOf, type Definition, type Link } from './summary.js';

/** What a dotted name stands for. */
export type Meaning =
  | (Located & { readonly kind: 'definition'; readonly rest: readonly string[] })
  | { readonly kind: 'module'; readonly module: Module }
  | { readonly kind: 'installed'; readonly name: string }
  /** It is in one of these files, which have not been read. */
  | { readonly kind: 'unread'; readonly files: readonly string[]; readonly path: readonly string[] }
  | { readonly kind: 'unknown' };

/** The names passed on the way to a meaning, as `file::name`. It also ends a cycle of imports. */
export type Trail = Set<string>;

const UNKNOWN: Meaning = { kind: 'unknown' };
/** Ends aliases that grow as they are followed, as `a = a.b` does. */
const MAX_NAME_LENGTH = 16;

export function extend(link: Link, rest: readonly string[]): Link {
  return { from: link.from, path: [...link.path, ...rest] };
}

/** Follows names through imports, re-exports, aliases and base classes, in the modules of one revision read so far. */
export class Names {
  readonly modules = new Map<string, Module>();

  private readonly answers = new Map<unknown, { readonly value: unknown; readonly missing: readonly string[] }>();
  /** The unread files that the answer now being worked out has met. */
  private missing?: Set<string>;

  constructor(readonly resolve: Resolver) {}

  /** Keeps an answer until a file is read that it had to do without. Modules are read in many rounds. */
  remember<T>(question: unknown, compute: () => T): T {
    const outer = this.missing;
    let answer = this.answers.get(question);
    if (!answer || answer.missing.some((file) => this.modules.has(file))) {
      this.missing = new Set();
      answer = { value: compute(), missing: [...this.missing] };
      this.answers.set(question, answer);
      this.missing = outer;
    }
    for (const file of answer.missing) outer?.add(file);
    return answer.value as T;
  }

  meaningOf(module: Module, link: Link): Meaning {
    return this.remember(`${module.file}\0${link.from}\0${link.path.join('.')}`, () => this.follow(module, link));
  }

  follow(module: Module, { from, path }: Link, trail: Trail = new Set()): Meaning {
    if (path.length > MAX_NAME_LENGTH) return UNKNOWN;
    if (from === undefined) return this.local(module, path, trail);
    if (from === OWN_EXPORTS) return this.exported(module, path, trail);
    const target = this.resolve(module.file, from, path);
    if (!target) {
      // `require('node:fs').x` and `import fs from 'fs'; fs.x` are one thing.
      const name = [from.replace(/^node:/, ''), ...path.slice(path[0] === 'default' ? 1 : 0)].join('.');
      return { kind: 'installed', name };
    }
    const imported = this.modules.get(target.file);
    if (imported) return this.exported(imported, target.path, trail);
    this.missing?.add(target.file);
    return { kind: 'unread', files: [target.file], path: target.path };
  }

  exported(module: Module, path: readonly string[], trail: Trail = new Set()): Meaning {
    const { exports, main, open } = module.summary;
    const [name, ...rest] = path;
    if (name === undefined) return main ? this.exported(module, [main], trail) : { kind: 'module', module };
    if (!visit(trail, `${module.file}::${path.join('.')} `)) return UNKNOWN;
    const link = open ? undefined : exports.get(name);
    if (link) return this.follow(module, extend(link, rest), trail);
    // The default import of a CommonJS or JSON module is the module itself.
    if (name === 'default' && !open) return this.exported(module, rest, trail);
    const meaning = open ? this.local(module, path, trail) : this.starred(module, path, trail);
    return meaning.kind === 'unknown' && main && name !== main
      ? this.exported(module, [main, ...path], trail)
      : meaning;
  }

  /** The names that can be imported from a module; with `publicOnly`, those that it means to be. */
  exportNames(module: Module, publicOnly: boolean, seen = new Set<Module>()): string[] {
    if (!visit(seen, module)) return [];
    const { exports, links, open, closedList } = module.summary;
    const others = open && !publicOnly ? [...module.byName.keys(), ...links.keys()] : [];
    const starred = (publicOnly && closedList ? [] : this.starFiles(module)).flatMap((file) => {
      const source = this.modules.get(file);
      if (!source) this.missing?.add(file);
      return source ? this.exportNames(source, true, seen).filter((name) => name !== 'default') : [];
    });
    return [...new Set([...exports.keys(), ...others.filter((name) => !name.includes('.')), ...starred])];
  }

  starFiles(module: Module): string[] {
    return module.summary.stars.flatMap((star) => this.resolve(module.file, star, [])?.file ?? []);
  }

  /** The definitions that run, or are read, when a meaning is used as a value. */
  usedBy(meaning: Meaning, seen = new Set<Module>()): Definition[] {
    if (meaning.kind === 'module' && visit(seen, meaning.module)) {
      const { module } = meaning;
      return this.exportNames(module, true).flatMap((name) => this.usedBy(this.exported(module, [name]), seen));
    }
    if (meaning.kind !== 'definition') return [];
    const { module, definition, rest } = meaning;
    const parts = rest.length > 0 ? [] : module.membersOf(definition.name).filter(({ partOfOwner }) => partOfOwner);
    // A dotted name does not tell a static member from an instance member of its name.
    const twin = module.byName.get(staticTwinOf(definition.name));
    return [definition, ...parts, ...(twin ? [twin] : [])];
  }

  private local(module: Module, path: readonly string[], trail: Trail): Meaning {
    if (!visit(trail, `${module.file}::${path.join('.')}`)) return UNKNOWN;
    for (let length = path.length; length > 0; length--) {
      const name = path.slice(0, length).join('.');
      const rest = path.slice(length);
      const definition = module.byName.get(name);
      if (definition) {
        return this.inherited({ module, definition }, rest, trail) ?? { kind: 'definition', module, definition, rest };
      }
      const link = module.summary.links.get(name);
      if (link) return this.follow(module, extend(link, rest), trail);
    }
    return module.summary.open ? this.starred(module, path, trail) : UNKNOWN;
  }

  private inherited({ module, definition }: Located, rest: readonly string[], trail: Trail): Meaning | undefined {
    if (rest.length === 0) return undefined;
    for (const base of definition.bases) {
      const meaning = this.follow(module, extend(base, rest), trail);
      if (meaning.kind === 'definition' && meaning.rest.length < rest.length) return meaning;
    }
    return undefined;
  }

  private starred(module: Module, path: readonly string[], trail: Trail): Meaning {
    const files: string[] = [];
    for (const from of module.summary.stars) {
      const meaning = this.follow(module, { from, path }, trail);
      if (meaning.kind === 'definition' || meaning.kind === 'module') return meaning;
      if (meaning.kind === 'unread') files.push(...meaning.files);
    }
    return files.length > 0 ? { kind: 'unread', files, path } : UNKNOWN;
  }
}

/** Whether this is the first visit. */
export function visit<T>(seen: Set<T>, item: T): boolean {
  return seen.size < seen.add(item).size;
}
