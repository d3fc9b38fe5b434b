import { LINUX_SYSTEM, present, type Sandbox } from './sandbox.js';

export function bubblewrap(program: string): Sandbox {
  return {
    level: 'bubblewrap',
    wrap: (command, view) => ({
      program,
      args: [
        ...['--unshare-all', '--die-with-parent', '--cap-drop', 'ALL', '--proc', '/proc', '--dev', '/dev'],
        ...present([...LINUX_SYSTEM, ...view.readable]).flatMap((path) => ['--ro-bind', path, path]),
        ...present(view.writable).flatMap((path) => ['--bind', path, path]),
        ...['--remount-ro', '/', '--chdir', view.cwd, '--', command.program, ...command.args],
      ],
    }),
  };
}
