import { type ChildProcess, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import type { Attempt } from '../row.js';

/** A long-lived child that reads a request as a JSON line, and answers on descriptor 3. It restarts after a crash. */
export class Server {
  private running: { child: ChildProcess; answers: AsyncIterator<string> } | undefined;

  constructor(
    private readonly program: string,
    private readonly args: readonly string[],
    /** A peer's own time limit cannot interrupt native code, such as the sort of a billion empty slots. */
    private readonly patienceSeconds: number,
    private readonly env: Readonly<Record<string, string>> = {},
  ) {}

  async ask(request: object): Promise<Attempt> {
    this.running ??= this.start();
    const { child, answers } = this.running;
    child.stdin?.write(`${JSON.stringify(request)}\n`);
    const watchdog = setTimeout(() => child.kill('SIGKILL'), this.patienceSeconds * 1000);
    const answer = await answers.next().finally(() => clearTimeout(watchdog));
    if (!answer.done) return JSON.parse(answer.value) as Attempt;
    const fault = child.killed ? 'it gave no answer in time' : 'its process died';
    this.stop();
    return { killed: false, fault };
  }

  stop(): void {
    this.running?.child.kill();
    this.running = undefined;
  }

  private start(): { child: ChildProcess; answers: AsyncIterator<string> } {
    const child = spawn(this.program, this.args, { env: this.env, stdio: ['pipe', 'ignore', 'ignore', 'pipe'] });
    // A child that has died shows in the end of its answers.
    child.stdin?.on('error', () => undefined);
    return { child, answers: createInterface(child.stdio[3] as Readable)[Symbol.asyncIterator]() };
  }
}
