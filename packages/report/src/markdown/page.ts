import { encodePath, type Place } from '../places.js';
import { clip } from '../plain-text.js';
import type { Report } from '../schema.js';
import { code, list, prose } from './syntax.js';

/** How much a page may say. */
export interface Detail {
  /** Of one value, call or reason. */
  readonly characters: number;
  /** How many counterexamples are shown in full. */
  readonly examples: number;
  /** Of one list. */
  readonly items: number;
  /** Whether links, reasons and notices are given. */
  readonly remarks: boolean;
}

/** One attempt at writing a report within a level of detail. */
export class Page {
  #examples = 0;

  constructor(
    readonly report: Report,
    readonly detail: Detail,
    private readonly repositoryUrl: string | undefined,
    readonly hasCheckboxes: boolean,
  ) {}

  mayShowExample(): boolean {
    return this.#examples < this.detail.examples;
  }

  takeExample(): boolean {
    return this.#examples++ < this.detail.examples;
  }

  clip(text: string): string {
    return clip(text, this.detail.characters);
  }

  prose(text: string): string {
    return prose(this.clip(text));
  }

  link(
    label: string,
    place: (Place & { readonly endLine?: number }) | undefined,
    side: 'base' | 'head' = 'head',
  ): string {
    const text = code(this.clip(label));
    // Parsers disagree on where a link's text ends when its code span holds backticks.
    const path = place && this.detail.remarks && !label.includes('`') ? encodePath(place.file) : undefined;
    if (path === undefined) return text;
    const root = this.repositoryUrl ? `${this.repositoryUrl}/blob/${this.report.run[side].commit}/` : '';
    const end = place?.endLine !== undefined && place.endLine > place.line ? `-L${place.endLine}` : '';
    return `[${text}](${root}${path}#L${place?.line}${end})`;
  }

  list<Item>(items: readonly Item[], write: (item: Item) => string): string[] {
    return list([...this.first(items).map(write), ...this.rest(items)]);
  }

  first<Item>(items: readonly Item[]): Item[] {
    return items.slice(0, this.detail.items);
  }

  rest(items: readonly unknown[]): string[] {
    return items.length > this.detail.items ? [`and ${items.length - this.detail.items} more`] : [];
  }
}
