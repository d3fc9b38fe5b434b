/** One component for the length of one input: rendered, and then mounted, called back and rendered again. */
import type { Step } from '@confidence-scorer/input-generation';
import { PAGE_GAP } from '@confidence-scorer/executor-api';
import { pageState } from '../../load/browser.js';
import { isFaultOfSurroundings } from '../../observe/endings.js';
import { standIns } from '../../observe/given.js';
import { use } from '../../observe/members.js';
import { afterInput, recordGap, scene } from '../../observe/scene.js';
import type { Callable, Members } from '../../realm/kinds.js';
import type { Stage } from '../adapter.js';
import { eventFrom, isEvent } from './events.js';
import { Hooks } from './hooks.js';
import { countingRepeats, dropRepeats } from './repeats.js';
import { elementsIn, findElement, mayBeAttached } from './tree.js';

/** Where React keeps what its hooks call. */
export interface DispatcherSlot {
  readonly holder: Members;
  readonly key: string;
}

const HANDLER = /^<(\S+) (\d+)>\.(.+)$/;
/** Nothing reads what these return. */
const LISTENER = /^(on|handle|set)[A-Z]/;
/** React's own limit on renders that cause each other is of this order. */
const MAX_RENDERS = 50;
/** Long enough for an answer to a request, and for a debounce. */
const SETTLING_MILLISECONDS = 1000;

let current: View | undefined;

export const viewStage: Stage = {
  claims: (steps) => steps.some(({ member }) => member.startsWith('<')),
  // Gives what the component shows once it has settled.
  take: (step, args) => (current ? current.step(step, args) : recordGap(PAGE_GAP)),
  // Effects are cleaned up as part of the input, so that nothing of them reaches the next.
  close: () => current?.unmount(),
};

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
      readEmptyRef: (ref) => {
        if (!this.isRendering && scene.muted === 0 && mayBeAttached(this.shown, ref)) this.giveUp();
      },
    });
  }

  /** To be called inside a render of React's. */
  start(): unknown {
    // eslint-disable-next-line @typescript-eslint/no-this-alias -- steps find the input's one view here
    current = this;
    afterInput(() => (current = undefined));
    this.render(this.slot.holder[this.slot.key] as Members);
    return this.tree;
  }

  async step({ member, access }: Step, args: unknown[]): Promise<unknown> {
    this.renders = 0;
    if (this.life === 'rendered') {
      this.life = 'mounted';
      afterInput(dropRepeats);
      if (this.isLimited) this.giveUp();
      this.flush();
      if (member !== '<effects>') await settling();
    }
    // A hook's caller uses what the latest render gave.
    const act = (): unknown =>
      member.startsWith('<') ? this.callBack(member, args) : use(this.tree, member, access, args);
    const ending: { returned?: unknown; threw?: true } = {};
    void (async () => {
      try {
        const returned: unknown = await countingRepeats(act);
        if (returned !== undefined) ending.returned = returned;
      } catch (error) {
        if (isFaultOfSurroundings(error)) this.giveUp();
        else ending.threw = true;
      }
    })();
    await settling();
    return { ...ending, view: this.tree, ...pageState() };
  }

  unmount(): void {
    if (this.life !== 'mounted') return;
    this.life = 'gone';
    try {
      this.hooks.unmount();
    } catch {
      this.giveUp();
    }
  }

  private get shown(): unknown[] {
    return [this.tree, ...this.parts.values()];
  }

  private callBack(member: string, args: unknown[]): unknown {
    const [, tag = '', ordinal, prop = ''] = HANDLER.exec(member) ?? [];
    const element = findElement(this.shown, tag, Number(ordinal), prop);
    if (!element) return undefined;
    const handler = element.props[prop] as Callable;
    // A callback that is passed straight on would be told from one in a wrapper by the event alone.
    if (handler.length > args.length || standIns.has(handler)) return this.giveUp();
    const [first] = args;
    const isListener = LISTENER.test(prop);
    const event = isListener && isEvent(first) && eventFrom(first, element, prop, () => this.giveUp());
    const returned = handler(...(event ? args.with(0, event) : args));
    if (isListener) return Promise.resolve(returned).then(() => undefined);
    if (elementsIn(returned).length > 0) this.parts.set(member, returned);
    return returned;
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

  /** The first render stands whatever the later ones would lack. */
  private giveUp(): void {
    this.isLimited = true;
    if (this.life !== 'rendered' && current === this) recordGap(PAGE_GAP);
  }
}

function settling(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, SETTLING_MILLISECONDS));
}
