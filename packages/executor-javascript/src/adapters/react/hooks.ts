/**
 * State and effects for one component. React's server renderer has neither, and its client needs a page to mount the
 * children in, which are compared as a tree and never rendered.
 */
import type { Callable, Members } from '../../realm/kinds.js';

type Dependencies = readonly unknown[] | undefined;

interface Effect {
  dependencies?: Dependencies;
  run?: () => unknown;
  cleanUp?: unknown;
}

export interface HookHost {
  /** Its state has changed. */
  invalidate(): void;
  readEmptyRef(ref: object): void;
  /** It needs something that only React can give. */
  giveUp(): void;
}

const isSame = (old: Dependencies, now: Dependencies): boolean =>
  old !== undefined && old.length === now?.length && old.every((value, index) => Object.is(value, now[index]));
const call = (value: unknown, ...args: unknown[]): unknown => (typeof value === 'function' ? value(...args) : value);

export class Hooks {
  private readonly cells: unknown[] = [];
  private readonly contexts = new Map<unknown, unknown>();
  private readonly effects: Record<'layout' | 'passive', Effect[]> = { layout: [], passive: [] };
  private cursor = 0;

  constructor(private readonly host: HookHost) {}

  /** The dispatcher for one render. `real` is React's own, which exists only during the first. */
  dispatcher(real: Members | undefined): object {
    this.cursor = 0;
    const byReact = (name: string, args: unknown[]): unknown => (real?.[name] as Callable | undefined)?.(...args);
    const useContext = (context: unknown): unknown => {
      if (!this.contexts.has(context)) {
        if (!real) this.host.giveUp();
        this.contexts.set(context, byReact('useContext', [context]));
      }
      return this.contexts.get(context);
    };
    const own: Members = { ...this.stateHooks(), ...this.effectHooks(), useContext };
    own.useId = () => this.cell(() => byReact('useId', []));
    const other =
      (name: string) =>
      (...args: unknown[]): unknown => {
        this.host.giveUp();
        return byReact(name, args);
      };
    return new Proxy(own, { get: (_own, name: string) => own[name] ?? other(name) });
  }

  /** Runs the effects that the last render asked for, in React's order. */
  commit(): void {
    for (const effects of [this.effects.layout, this.effects.passive]) {
      const due = effects.filter(({ run }) => run);
      for (const effect of due) undo(effect);
      for (const effect of due) {
        const { run } = effect;
        effect.run = undefined;
        effect.cleanUp = run?.();
      }
    }
  }

  unmount(): void {
    for (const effect of [...this.effects.layout, ...this.effects.passive]) undo(effect);
  }

  private cell<T>(make: () => T): T {
    const index = this.cursor++;
    if (index >= this.cells.length) this.cells[index] = make();
    return this.cells[index] as T;
  }

  private useReducer(reducer: Callable, first: () => unknown): unknown[] {
    const cell = this.cell(() => {
      const actions: unknown[] = [];
      const dispatch = (action: unknown): void => {
        const changesNothing = reducer === update && actions.length === 0 && Object.is(action, made.state);
        if (changesNothing) return;
        actions.push(action);
        this.host.invalidate();
      };
      const made = { state: first(), actions, dispatch };
      return made;
    });
    for (const action of cell.actions.splice(0)) cell.state = reducer(cell.state, action);
    return [cell.state, cell.dispatch];
  }

  private useMemo(make: () => unknown, dependencies: Dependencies): unknown {
    const cell = this.cell((): { value?: unknown; dependencies?: Dependencies } => ({}));
    if (!isSame(cell.dependencies, dependencies)) Object.assign(cell, { value: make(), dependencies });
    return cell.value;
  }

  private useEffect(phase: 'layout' | 'passive', run: () => unknown, dependencies: Dependencies): void {
    const effect = this.cell((): Effect => {
      const made = {};
      this.effects[phase].push(made);
      return made;
    });
    if (effect.run || !isSame(effect.dependencies, dependencies)) Object.assign(effect, { run, dependencies });
  }

  private stateHooks(): Members {
    const { host } = this;
    const makeRef = (first: unknown): object => {
      let value = first;
      return {
        get current(): unknown {
          if (value === null || value === undefined) host.readEmptyRef(this);
          return value;
        },
        set current(next: unknown) {
          value = next;
        },
      };
    };
    return {
      useState: (first: unknown) => this.useReducer(update, () => call(first)),
      useReducer: (reducer: Callable, first: unknown, init?: Callable) =>
        this.useReducer(reducer, () => (init ? init(first) : first)),
      useMemo: (make: () => unknown, dependencies: Dependencies) => this.useMemo(make, dependencies),
      useCallback: (callback: unknown, dependencies: Dependencies) => this.useMemo(() => callback, dependencies),
      useRef: (first: unknown) => this.cell(() => makeRef(first)),
      useTransition: () => [false, call],
      useDeferredValue: (value: unknown) => value,
      useDebugValue: () => undefined,
    };
  }

  private effectHooks(): Members {
    const layout = (run: () => unknown, dependencies: Dependencies): void =>
      this.useEffect('layout', run, dependencies);
    return {
      useEffect: (run: () => unknown, dependencies: Dependencies) => this.useEffect('passive', run, dependencies),
      useLayoutEffect: layout,
      useInsertionEffect: layout,
      // Only the parent would call what it makes.
      useImperativeHandle: () => undefined,
      useSyncExternalStore: (subscribe: Callable, read: () => unknown) => {
        this.useEffect('passive', () => subscribe(() => this.host.invalidate()), [subscribe]);
        return read();
      },
    };
  }
}

function update(state: unknown, action: unknown): unknown {
  return call(action, state);
}

function undo(effect: Effect): void {
  const { cleanUp } = effect;
  effect.cleanUp = undefined;
  call(cleanUp);
}
