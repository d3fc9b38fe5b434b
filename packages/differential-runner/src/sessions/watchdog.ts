import { spawn } from 'node:child_process';
import { once } from 'node:events';

// Its input ends when this process does, however that happens. A line is an id to watch, or a negated one to forget.
const SCRIPT = `
const watched = new Set();
const lines = require('node:readline').createInterface({ input: process.stdin });
lines.on('line', (line) => (Number(line) > 0 ? watched.add(Number(line)) : watched.delete(-Number(line))));
lines.on('close', () => {
  for (const pid of watched) try { process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL'); } catch {}
});
`;

/**
 * Ends the executors if this process is killed. One that is stuck in native code would not notice that its pipe has
 * closed. Linux's sandboxes need none, since the kernel does it for them.
 */
export class Watchdog {
  private readonly child = spawn(process.execPath, ['-e', SCRIPT], {
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { SYSTEMROOT: process.env.SYSTEMROOT },
    detached: true,
    windowsHide: true,
  });
  // Without it the run is only less tidy.
  private readonly ended = once(this.child, 'exit').catch(() => undefined);

  constructor() {
    this.child.stdin.on('error', () => undefined);
  }

  /** Gives the function that forgets the process, to be called before its id can be used again. */
  watch(pid: number): () => void {
    this.child.stdin.write(`${pid}\n`);
    return () => void this.child.stdin.write(`${-pid}\n`);
  }

  async stop(): Promise<void> {
    this.child.stdin.end();
    await this.ended;
  }
}
