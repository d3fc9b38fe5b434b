/** A framework may start a data source that no module holds, as NestJS does. Its models still have to make the schema. */
import { database } from '../database/state.js';
import type { Callable, Members } from '../realm/kinds.js';
import { wrap } from '../realm/patching.js';
import type { Adapter } from './adapter.js';

const watched = new WeakSet<object>();

export const typeorm: Adapter = {
  provide(specifier, exports) {
    if (specifier !== 'typeorm' || watched.has(exports)) return undefined;
    watched.add(exports);
    const members = Object(((exports as Members).DataSource as Callable | undefined)?.prototype) as object;
    wrap(members, 'initialize', (proceed, args, source) => (database.started.add(source), proceed(args)));
    return undefined;
  },
};
