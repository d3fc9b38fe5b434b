/** What a component would get from the tree above it. */
import { recordGap, scene } from '../../observe/scene.js';
import { isObject, type Members } from '../../realm/kinds.js';
import { wrap } from '../../realm/patching.js';
import { onRelease } from '../../realm/reuse.js';

const CONTEXT_FIELD = /^<.+>$/;

let given = new Map<unknown, unknown>();
onRelease(() => given.clear());

/** Answers `useContext` from the input. A context that nothing provides is a gap: the input's fault, not the code's. */
export function supplyContexts(react: object): void {
  wrap(react, 'useContext', (proceed, args) => {
    const provided = proceed(args);
    if (given.has(args[0])) return given.get(args[0]);
    if ((provided === null || provided === undefined) && !scene.loading) recordGap('context');
    return provided;
  });
}

/** Takes the fields `'<Name>': [context, value]` out of a component's props, for the render that follows. */
export function takeContexts(props: unknown): void {
  given = new Map();
  for (const key of isObject(props) ? Object.keys(props) : []) {
    const pair = (props as Members)[key];
    if (!CONTEXT_FIELD.test(key) || !Array.isArray(pair) || !isObject(pair[0]) || !('Provider' in pair[0])) continue;
    given.set(pair[0], pair[1]);
    Reflect.deleteProperty(props as object, key);
  }
}
