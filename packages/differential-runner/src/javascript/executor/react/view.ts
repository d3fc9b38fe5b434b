/** One component for the length of one input: rendered, and then mounted, called back and rendered again. */
import { PAGE_GAP } from '../../../protocol/outcome.js';
import { pageState } from '../loading/browser.js';
import { isFaultOfSurroundings } from '../running/endings.js';
import type { Callable, Members } from '../values/kinds.js';
import { afterInput, recordGap, scene } from '../world/scene.js';
import { Hooks } from './hooks.js';
import { elementsIn, eventFrom, findElement, isAttached, isEvent } from './tree.js';

/** Where React keeps what its hooks call. */
export interface DispatcherSlot {
  readonly holder: Members;
  readonly key: string;
}

const HANDLER = /^<(\S+) (\d+)>\.(.+)$/;
/** React's own limit on renders that cause each other is of this order. */
const MAX_RENDERS = 50;
/** Long enough for an answer to a request, and for a debounce. */
const SETTLING_MILLISECONDS = 1000;

let current: View | undefined;

export const isViewStep = (member: string): boolean => member.startsWith('<');

/** Gives what the component shows once it has settled. */
export function takeViewStep(member: string, args: unknown[]): unknown {
  return current ? current.step(member, args) : recordGap(PAGE_GAP);
}

export class View {
  private readonly hooks: Hooks;
  private life: 'rendered' | 'mounted' | 'gone' = 'rendered';
  private tree: unknown;
  /** What its render props last gave, by step. */
  private readonly parts = new Map<string, unknown>();
  private isStale = false;
  private isRendering = false;
  private isLimited = false;
  private renders = 0;

  constructor(
    private readonly slot: DispatcherSlot,
    private readonly component: () => unknown,
  ) {
    this.hooks = new Hooks({
      invalidate: () => this.invalidate(),
      giveUp: () => this.giveUp(),
      readRef: (ref) => {
        if (!this.isRendering && scene.muted === 0 && isAttached(this.shown, ref)) this.giveUp();
      },
    });
  }

  /** To be called inside a render of React's. */
  start(): unknown {
    // eslint-disable-next-line @typescript-eslint/no-this-alias -- steps find the input's one view here
    current = this;
    afterInput(() => this.dispose());
    this.render(this.slot.holder[this.slot.key] as Members);
    return this.tree;
  }

  async step(member: string, args: unknown[]): Promise<unknown> {
    if (this.life === 'gone') return null;
    this.renders = 0;
    if (this.life === 'rendered') {
      this.life = 'mounted';
      if (this.isLimited) this.giveUp();
      this.flush();
      if (member !== '<effects>') await settling();
    }
    const returned = member === '<unmount>' ? this.unmount() : this.callBack(member, args);
    await settling();
    return { ...(returned !== undefined && { returned }), view: this.tree, ...pageState() };
  }

  private get shown(): unknown[] {
    return [this.tree, ...this.parts.values()];
  }

  private callBack(member: string, args: unknown[]): unknown {
    const [, tag = '', ordinal, prop = ''] = HANDLER.exec(member) ?? [];
    const element = findElement(this.shown, tag, Number(ordinal), prop);
    if (!element) return undefined;
    const handler = element.props[prop] as Callable;
    const isListener = /^on[A-Z]/.test(prop);
    const [first] = args;
    const given =
      isListener && isEvent(first)
        ? args.with(
            0,
            eventFrom(first, element, () => this.giveUp()),
          )
        : args;
    if (handler.length > args.length) this.giveUp();
    // As in a page, an error that a listener lets out stops nothing else.
    const fail = (error: unknown): void => {
      if (isFaultOfSurroundings(error) || !isListener) this.giveUp();
    };
    try {
      const returned = handler(...given);
      if (returned instanceof Promise) returned.catch(fail);
      // Nothing reads what a listener returns.
      if (isListener) return undefined;
      if (elementsIn(returned).length > 0) this.parts.set(member, returned);
      return returned;
    } catch (error) {
      return fail(error);
    }
  }

  private render(real?: Members): void {
    const { holder, key } = this.slot;
    const outer = holder[key];
    this.isRendering = true;
    try {
      do {
        if (++this.renders > MAX_RENDERS) throw new Error('Too many re-renders.');
        this.isStale = false;
        holder[key] = this.hooks.dispatcher(real);
        this.tree = this.component();
      } while (this.isStale);
    } finally {
      holder[key] = outer;
      this.isRendering = false;
    }
  }

  private invalidate(): void {
    if (!this.isStale && !this.isRendering) void Promise.resolve().then(() => this.isStale && this.flush());
    this.isStale = true;
  }

  private flush(): void {
    if (this.life !== 'mounted') return;
    try {
      if (this.isStale) {
        this.render();
        // Their closures are the last render's.
        this.parts.clear();
      }
      this.hooks.commit();
    } catch {
      this.giveUp();
    }
  }

  private unmount(): undefined {
    this.life = 'gone';
    this.tree = null;
    try {
      this.hooks.unmount();
    } catch {
      this.giveUp();
    }
  }

  /** The first render stands whatever the later ones would lack. */
  private giveUp(): void {
    this.isLimited = true;
    if (this.life !== 'rendered' && current === this) recordGap(PAGE_GAP);
  }

  /** Listeners and subscriptions must not reach the next input. */
  private dispose(): void {
    current = undefined;
    if (this.life === 'rendered') return;
    scene.muted++;
    this.unmount();
    scene.muted--;
    // How often an effect runs follows from which values keep their identity, which memoising rightly changes.
    scene.calls = withoutRepeats(scene.calls);
    scene.effects = withoutRepeats(scene.effects);
  }
}

function settling(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, SETTLING_MILLISECONDS));
}

function withoutRepeats<T>(records: readonly T[]): T[] {
  return [...new Map(records.map((record) => [JSON.stringify(record), record])).values()];
}
