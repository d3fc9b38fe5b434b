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
    private readonly env: Readonly<Record<string, string>> = {},
  ) {}

  async ask(request: object): Promise<Attempt> {
    this.running ??= this.start();
    this.running.child.stdin?.write(`${JSON.stringify(request)}\n`);
    const answer = await this.running.answers.next();
    if (!answer.done) return JSON.parse(answer.value) as Attempt;
    this.stop();
    return { killed: false, fault: 'its process died' };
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
