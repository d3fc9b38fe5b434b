import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { DEVICES, LINUX_SYSTEM, present, type Sandbox } from './sandbox.js';

/** The new root is put together over a folder that every Linux has, and that no executor needs. */
const STAGE = '/sys';

const quote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;
const staged = (path: string): string => quote(STAGE + path);

/** What bubblewrap does, with the programs of util-linux, for a machine that has user namespaces and no bubblewrap. */
export function namespaces(setpriv: string): Sandbox {
  return {
    level: 'namespaces',
    wrap: (command, view) => {
      const readable = present([...LINUX_SYSTEM, ...view.readable]);
      const writable = [...present(view.writable), ...DEVICES];
      const files = [...readable, ...writable].filter((path) => !statSync(path).isDirectory());
      const folders = [...readable, ...writable].map((path) => (files.includes(path) ? dirname(path) : path));
      const script = [
        'set -e',
        // Not exported, so the executor does not get it.
        'PATH=/usr/sbin:/usr/bin:/sbin:/bin',
        `mount -t tmpfs root ${STAGE}`,
        `mkdir -p ${[...folders, '/proc', '/old'].map(staged).join(' ')}`,
        ...files.map((path) => `: > ${staged(path)}`),
        // The kernel refuses a mount that drops nosuid, nodev or noexec. A remount looks them up and keeps them.
        ...readable.map(
          (path) =>
            `mount -n --rbind -o ro ${quote(path)} ${staged(path)} 2>/dev/null || mount -n -o remount,bind,ro ${staged(path)}`,
        ),
        ...writable.map((path) => `mount -n --rbind ${quote(path)} ${staged(path)}`),
        `mount -n -t proc proc ${staged('/proc')}`,
        `pivot_root ${STAGE} ${staged('/old')}`,
        `cd ${quote(view.cwd)}`,
        'umount -n -l /old',
        'mount -n -o remount,bind,ro /',
        'unset OLDPWD',
        'exec setpriv --no-new-privs --bounding-set -all --inh-caps -all -- "$@"',
      ];
      const unshare = ['--user', '--map-root-user', '--mount', '--net', '--ipc', '--uts', '--pid', '--kill-child'];
      const shell = ['/bin/sh', '-c', script.join('\n'), 'sandbox', command.program, ...command.args];
      return { program: setpriv, args: ['--pdeathsig', 'KILL', `${dirname(setpriv)}/unshare`, ...unshare, ...shell] };
    },
  };
}
