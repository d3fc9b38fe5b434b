import { dirname } from 'node:path';
import { LANDLOCK_LAUNCHER } from '../locations.js';
import { DEVICES, LINUX_SYSTEM, MACHINE_FACTS, present, type Sandbox } from './sandbox.js';

/** For Linux where user namespaces are forbidden, as in most containers. */
export function landlock(perl: string): Sandbox {
  return {
    level: 'landlock',
    wrap: (command, view) => ({
      program: perl,
      args: [
        ...[LANDLOCK_LAUNCHER, process.arch],
        // An executor looks whether its root has neighbours.
        ...[dirname(view.cwd), '--'],
        ...[...present([...LINUX_SYSTEM, ...view.readable]), ...MACHINE_FACTS, '--'],
        ...[...present(view.writable), ...DEVICES, '--'],
        ...[command.program, ...command.args],
      ],
    }),
  };
}
