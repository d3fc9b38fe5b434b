import { append } from '../collections.js';
import type { Pair } from '../matching.js';
import type { SyntaxNode } from '../summary.js';
import { align } from '../syntax-diff.js';

/** The label of a node that holds a name: what it is, and then the name. */
const NAMED = /^((?:JSX)?Identifier name=|key |Name id=|(?:Attribute attr|keyword arg)=|any |keyword )([^\s=]+)$/;
const KEYWORD = /^(?:keyword arg=|key )(.+)/;
const CALL = /^((Optional)?Call|New|JSXOpeningElement)(Expression)?( |$)/;

/** Some code with its names taken out, and those names in order. */
export interface Outline {
  readonly skeleton: string;
  readonly names: readonly string[];
}

export function outlineOf(root: SyntaxNode | undefined, extent: 'whole' | 'without steps' = 'whole'): Outline {
  const names: string[] = [];
  const spell = (node: SyntaxNode): string => {
    if (extent !== 'whole' && node !== root && node.role === 'step') return '';
    const [, kind, name] = NAMED.exec(node.label) ?? [];
    const children = node.children.map(spell).join('');
    // After its children, so that `a.b` reads in that order in every language.
    if (name !== undefined) names.push(name);
    return `${kind ?? node.label}(${children})`;
  };
  return { skeleton: root ? spell(root) : '', names };
}

/** The places where an edit only put one name for another: a statement or a call that is otherwise the same. */
export class Substitutions {
  /** By `old new`: the name that stands just before it in each place, as `users` does in `users.get(id)`. */
  private readonly places = new Map<string, string[]>();
  /** Those among them that name an argument: a keyword, or a key of an object of options. */
  private readonly keywords = new Set<string>();
  /** Most changes remove no name, and so never ask. */
  private readonly unread: [base: SyntaxNode, head: SyntaxNode][] = [];

  add({ base, head, edited }: Pair): void {
    if (edited) this.addTrees(base?.definition.syntax, head?.definition.syntax);
    if (!base || !head || base.definition === head.definition) return;
    // A class that is only ever handed in shows its new name in annotations alone.
    const [before = [], after = []] = [base, head].map(({ definition }) =>
      definition.types.flatMap(({ path }) => path),
    );
    if (before.length === after.length) this.note(before, after, new Set());
  }

  addTrees(base: SyntaxNode | undefined, head: SyntaxNode | undefined): void {
    if (base && head) this.unread.push([base, head]);
  }

  has(old: string, now: string): boolean {
    return this.receiversOf(old, now).length > 0;
  }

  hasKeyword(old: string, now: string): boolean {
    return this.has(old, now) && this.keywords.has(`${old} ${now}`);
  }

  receiversOf(old: string, now: string): readonly string[] {
    for (const trees of this.unread.splice(0)) this.read(...trees);
    return this.places.get(`${old} ${now}`) ?? [];
  }

  private read(base: SyntaxNode, head: SyntaxNode): void {
    const [old, now] = [piecesOf(base), piecesOf(head)];
    const outlines = new Map([...old, ...now].map((node) => [node, outlineOf(node, 'without steps')]));
    const known = new Set(outlineOf(base).names);
    for (const gap of align(old, now, (node) => JSON.stringify(outlines.get(node))).gaps) {
      for (const pair of align(gap.base, gap.head, (node) => outlines.get(node)?.skeleton).pairs) {
        const [before = [], after = []] = pair.map((node) => outlines.get(node)?.names);
        this.note(before, after, known);
        const [given = [], renamed = []] = pair.map(keywordsOf);
        given.forEach((keyword, index) => this.keywords.add(`${keyword} ${renamed[index]}`));
      }
    }
  }

  private note(before: readonly string[], after: readonly string[], known: ReadonlySet<string>): void {
    const changed = [...after.keys()].filter((index) => before[index] !== after[index]);
    for (const index of changed) {
      // `findById(id)` became `findMany(ids)`: it is given something else that was there already, so it is no rename.
      const isOtherCall = changed.some((other) => after[other] !== after[index] && known.has(after[other] ?? ''));
      if (!isOtherCall) append(this.places, `${before[index]} ${after[index]}`, before[index - 1] ?? '');
    }
  }
}

function piecesOf(node: SyntaxNode, pieces = [node]): SyntaxNode[] {
  for (const child of node.children) {
    if (child.role === 'step' || CALL.test(child.label)) pieces.push(child);
    piecesOf(child, pieces);
  }
  return pieces;
}

function keywordsOf({ children }: SyntaxNode): string[] {
  return children.flatMap((child) =>
    /^Object(Expression|Property)$/.test(child.label) ? keywordsOf(child) : (KEYWORD.exec(child.label)?.[1] ?? []),
  );
}
