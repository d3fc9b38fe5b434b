import { join, win32 } from 'node:path';

/** All that an executor gets: nothing of the user's own environment. */
export function executorEnvironment(scratch: string, extra: Readonly<Record<string, string>>): Record<string, string> {
  const [home, temporary] = [join(scratch, 'home'), join(scratch, 'tmp')];
  // Windows cannot start its socket and random-number libraries without SYSTEMROOT.
  const windows = { USERPROFILE: home, TEMP: temporary, TMP: temporary, SYSTEMROOT: process.env.SYSTEMROOT ?? '' };
  return {
    TZ: 'UTC',
    LANG: 'C.UTF-8',
    ...extra,
    HOME: home,
    TMPDIR: temporary,
    ...(process.platform === 'win32' ? windows : {}),
  };
}

/** By its whole path, as Windows looks for a bare name in the working folder first. */
export function windowsProgram(name: string, systemRoot = process.env.SYSTEMROOT ?? ''): string {
  return win32.join(win32.isAbsolute(systemRoot) ? systemRoot : 'C:\\Windows', 'System32', `${name}.exe`);
}
