import { ACTION } from '@confidence-scorer/input-generation';
import type { Members } from '../../realm/kinds.js';
import { sender } from '../../routes/sender.js';
import type { Adapter } from '../adapter.js';
import { hostOf, locate } from './routes.js';
import { SCOPED, SERVER } from './scope.js';

export const next: Adapter = {
  router: {
    framework: 'Next.js',
    locate,
    hosts: (sought) => sought.entries.flatMap((file) => hostOf(file, sought) ?? []),
  },
  insteadOf(specifier) {
    const name = specifier.replace(/\.js$/, '');
    return Object.hasOwn(SCOPED, name) ? { __esModule: true, ...SCOPED[name] } : undefined;
  },
  provide(specifier, exports) {
    if (!/^next\/server(\.js)?$/.test(specifier)) return undefined;
    return { ...exports, ...Object.fromEntries(Object.entries(SERVER).filter(([name]) => name in exports)) };
  },
  around: (call, { isAction }) =>
    isAction
      ? (args) => {
          const request = (args[0] as Members | undefined)?.route === ACTION ? (args[0] as Members) : undefined;
          sender.user = request?.user as number | undefined;
          return call(request ? args.slice(1) : args);
        }
      : undefined,
};
