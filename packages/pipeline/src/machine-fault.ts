import { tmpdir } from 'node:os';

const OTHER_FOLDER = 'Set TMPDIR (TEMP on Windows) to a writable folder with free space.';
const FEWER_WORKERS = 'Raise the limit, or give fewer --workers.';

const LIMITS: Readonly<Record<string, string>> = {
  EMFILE: 'Too many files are open',
  ENFILE: 'Too many files are open',
  ENOMEM: 'The machine is out of memory',
  EAGAIN: 'The machine allows no more processes',
};

/** The cause and the remedy, where the system refused something that every run needs. */
export function describeMachineFault(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const { code = '', syscall, path = '', message } = error as NodeJS.ErrnoException;
  if (syscall === undefined) return undefined;
  if (code in LIMITS) return `${LIMITS[code]} (${message}). ${FEWER_WORKERS}`;
  // Where space runs out, a recursive mkdir says that the parent is missing.
  const madeNoFolder = syscall.startsWith('mkd') && path.startsWith(tmpdir());
  if (!madeNoFolder && !/^(ENOSPC|EDQUOT|EROFS)$/.test(code)) return undefined;
  return `Cannot write in the temporary folder ${JSON.stringify(tmpdir())} (${message.split(',')[0]}). ${OTHER_FOLDER}`;
}
