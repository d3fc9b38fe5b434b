import { LANDLOCK_LAUNCHER } from '../../locations.js';
import { DEVICES, LINUX_SYSTEM, MACHINE_FACTS, present, type Sandbox } from './sandbox.js';

/** Landlock forbids a file where a mount hides it, and OpenSSL gives up on settings that it sees and may not read. */
const OPENSSL_SETTINGS = ['/etc/ssl/openssl.cnf', '/etc/pki/tls/openssl.cnf', '/etc/crypto-policies'];

/** For Linux where user namespaces are forbidden, as in most containers. */
export function landlock(perl: string): Sandbox {
  return {
    level: 'landlock',
    wrap: (command, view) => ({
      program: perl,
      args: [
        ...[LANDLOCK_LAUNCHER, process.arch],
        ...[...present([...LINUX_SYSTEM, ...OPENSSL_SETTINGS, ...view.readable]), ...MACHINE_FACTS, '--'],
        ...[...present(view.writable), ...DEVICES, '--'],
        ...[command.program, ...command.args],
      ],
    }),
  };
}
