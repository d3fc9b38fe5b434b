import { noteBrowserName } from '../../load/browser-names.js';
import { declareClass } from '../../observe/classes.js';
import { markDeliberate } from '../../observe/endings.js';
import { noteIgnored } from '../../observe/given.js';
import { expectPatch } from '../../realm/intrinsics.js';
import { budget, end, step } from './budget.js';
import { ABOVE, BELOW, count, EQUAL, mark } from './counters.js';
import { factor, slips, term } from './slipping.js';
import { traceOperands, traceParse, traceSearch, tracing } from './tracing.js';

/** What an instrumented module calls as `__cs`. Sites are counted from the module's first. */
export class Probes {
  readonly step = step;
  readonly declare = declareClass;
  readonly deliberate = markDeliberate;
  readonly ignore = noteIgnored;
  readonly patch = expectPatch;
  readonly browserName = noteBrowserName;
  readonly slips = slips;
  readonly term = term;
  readonly factor = factor;
  private readonly held: unknown[] = [];

  constructor(private readonly firstSlot: number) {}

  hit(site: number): void {
    count(this.firstSlot + site);
  }

  enter(site: number): void {
    step();
    count(this.firstSlot + site);
  }

  caught(site: number): void {
    if (budget.ending) end(budget.ending);
    count(this.firstSlot + site);
  }

  same(site: number, left: unknown, right: unknown): boolean {
    return this.compared(site, '==', left, right, left === right);
  }

  notSame(site: number, left: unknown, right: unknown): boolean {
    return !this.same(site, left, right);
  }

  equal(site: number, left: unknown, right: unknown): boolean {
    // eslint-disable-next-line eqeqeq -- it stands in for the code's own `==`
    return this.compared(site, '==', left, right, left == right);
  }

  notEqual(site: number, left: unknown, right: unknown): boolean {
    return !this.equal(site, left, right);
  }

  below(site: number, left: number, right: number): boolean {
    return this.compared(site, '<', left, right, left < right);
  }

  atMost(site: number, left: number, right: number): boolean {
    return this.compared(site, '<=', left, right, left <= right);
  }

  above(site: number, left: number, right: number): boolean {
    return this.compared(site, '>', left, right, left > right);
  }

  atLeast(site: number, left: number, right: number): boolean {
    return this.compared(site, '>=', left, right, left >= right);
  }

  within(site: number, key: PropertyKey, container: object): boolean {
    const found = key in container;
    mark(this.firstSlot + site, found ? EQUAL : BELOW);
    this.search(site, 'has', key, container);
    return found;
  }

  /** Keeps a switch's subject, or the object of a search, for the probe that follows. */
  hold<T>(site: number, value: T): T {
    this.held[site] = value;
    return value;
  }

  label<T>(site: number, subjectSite: number, value: T): T {
    if (tracing.on) traceOperands(this.firstSlot + site, '==', this.held[subjectSite], value);
    return value;
  }

  search<T>(site: number, method: string, part: T, subject: unknown): T {
    if (tracing.on) traceSearch(this.firstSlot + site, method, part, subject);
    return part;
  }

  searchHeld<T>(site: number, method: string, part: T): T {
    return this.search(site, method, part, this.held[site]);
  }

  parses<T>(site: number, format: Parameters<typeof traceParse>[1], text: T): T {
    if (tracing.on) traceParse(this.firstSlot + site, format, text);
    return text;
  }

  private compared(
    site: number,
    op: Parameters<typeof traceOperands>[1],
    left: unknown,
    right: unknown,
    holds: boolean,
  ): boolean {
    // Ordering objects a second time would call their `valueOf` again.
    const ordered =
      (typeof left === 'number' && typeof right === 'number') ||
      (typeof left === 'bigint' && typeof right === 'bigint') ||
      (op !== '==' && typeof left === 'string' && typeof right === 'string');
    if (ordered) mark(this.firstSlot + site, left === right ? EQUAL : left > right ? ABOVE : BELOW);
    else mark(this.firstSlot + site, holds ? EQUAL : BELOW);
    if (tracing.on) traceOperands(this.firstSlot + site, op, left, right);
    return holds;
  }
}
