import { type Callable, isObject, type Members } from '../../realm/kinds.js';

type Component = Members & { state?: object };

/** As React does, it applies updates once the code that asked for them has ended. */
const updater = {
  isMounted: () => true,
  enqueueForceUpdate: () => undefined,
  enqueueSetState(component: Component, change: unknown, done?: Callable): void {
    void Promise.resolve().then(() => {
      const changed = typeof change === 'function' ? (change as Callable)(component.state, component.props) : change;
      component.state = { ...component.state, ...(changed as object) };
      done?.call(component);
    });
  },
};

/** `setState` does nothing on a class component that React has not mounted, which would hide most of what it does. */
export function giveWorkingState(instance: unknown): void {
  if (isObject(instance) && 'isReactComponent' in instance && 'updater' in instance) instance.updater = updater;
}
