import { createHash } from 'node:crypto';
import type { BlockStatement, Node, Program, TSModuleBlock } from '@babel/types';
import MagicString from 'magic-string';
import type { Probe, SlipKind } from '@confidence-scorer/executor-api';
import type { SlipForm } from './slip-places.js';
import { endOf, startOf } from './syntax.js';

// Together they keep `site * 8 + detail` a safe integer.
const SITES_PER_FILE = 2 ** 20;
const FILE_NUMBERS = 2 ** 29;

/** One file's text while it is being instrumented, and the sites given out so far. */
export class SourceEditor {
  readonly probes: Probe[] = [];
  readonly firstSite: number;
  siteCount = 0;
  private slipCount = 0;
  private readonly text: MagicString;

  constructor(
    private readonly file: string,
    source: string,
    readonly slipPlaces: ReadonlyMap<Node, readonly SlipForm[]> = new Map(),
  ) {
    this.text = new MagicString(source);
    const fileNumber = createHash('sha256').update(file).digest().readUInt32BE() % FILE_NUMBERS;
    this.firstSite = (fileNumber + 1) * SITES_PER_FILE;
  }

  /** A new site, counted from the file's first. */
  site(): number {
    return this.siteCount++;
  }

  probe(node: Node, kind: Probe['kind'], guard = false): number {
    const site = this.site();
    this.list(node, { site: this.firstSite + site, kind, ...(guard && { guard }) });
    return site;
  }

  /** A slip's whole site. These count down from the file's last, so that the others are the same without them. */
  slip(node: Node, slip: SlipKind): number {
    const site = this.firstSite + SITES_PER_FILE - ++this.slipCount;
    this.list(node, { site, kind: 'slip', slip });
    return site;
  }

  private list({ loc }: Node, probe: Omit<Probe, 'file' | 'start' | 'end'>): void {
    if (!loc) return;
    const { start, end } = loc;
    this.probes.push({ ...probe, file: this.file, start: [start.line, start.column], end: [end.line, end.column] });
  }

  /** The space keeps the text apart from a keyword, as in `return"a"===b`. */
  before(node: Node, text: string): void {
    this.text.appendRight(startOf(node), ` ${text}`);
  }

  after(node: Node, text: string): void {
    this.text.appendLeft(endOf(node), text);
  }

  /** Edits within the node belong in `inside`, which keeps the brackets nested. */
  wrap(node: Node, open: string, close: string, inside: () => void): void {
    this.before(node, open);
    inside();
    this.after(node, close);
  }

  /** Adds the block's first statement, after any directives. */
  open(block: Program | BlockStatement | TSModuleBlock, statement: string): void {
    const directive = 'directives' in block ? block.directives.at(-1) : undefined;
    if (directive) this.after(directive, `;${statement}`);
    else this.insert(block.type === 'Program' ? 0 : startOf(block) + 1, statement);
  }

  insert(position: number, text: string): void {
    this.text.appendLeft(position, text);
  }

  replace(start: number, end: number, text: string): void {
    this.text.update(start, end, text);
  }

  toString(): string {
    return this.text.toString();
  }
}
