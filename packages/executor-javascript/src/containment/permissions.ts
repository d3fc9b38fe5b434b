/** Node's permission model turns some harmless things off too. Its errors must not pass for the code's own. */
import { builtin, replace } from '../realm/patching.js';
import { refuseUncontained } from './uncontained.js';

/** The files are thrown away, so nothing is lost by not flushing them. */
const FLUSHING = ['fsync', 'fdatasync'];
/** What `tmp` and `iconv-lite`, among others, read from `process.binding`. The public modules have the same values. */
const BINDINGS = new Map<string, () => object>([
  [
    'constants',
    () => Object.fromEntries((['os', 'fs', 'crypto', 'zlib'] as const).map((name) => [name, builtin(name).constants])),
  ],
  ['buffer', () => builtin('buffer')],
]);

export function explainPermissions(): void {
  const fs = builtin('fs');
  replace(process, {
    dlopen: (_module: unknown, file: string) =>
      refuseUncontained(`the native module ${builtin('path').basename(file)}`),
    binding: (name: string) => BINDINGS.get(name)?.() ?? refuseUncontained(`process.binding('${name}')`),
  });
  const symlink = (): never => refuseUncontained('fs.symlink');
  replace(fs, { symlink, symlinkSync: symlink });
  replace(fs.promises, { symlink });
  for (const name of FLUSHING) {
    replace(fs, {
      [name]: (_descriptor: number, callback: () => void) => process.nextTick(callback, null),
      [`${name}Sync`]: () => undefined,
    });
  }
}
