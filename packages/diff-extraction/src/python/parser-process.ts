import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import type { Reading } from '../core/language.js';
import { MAX_NESTING, type Link, type ModuleSummary } from '../core/summary.js';
import { minimalEnvironment } from '../git/git.js';
import { isInternal } from './scan.js';

type Links = Readonly<Record<string, Link>>;
type Answer =
  | { readonly summary: Omit<ModuleSummary, 'links' | 'exports'> & { readonly links: Links; readonly exports: Links } }
  | Extract<Reading, { problem: string }>;

/** Has one interpreter parse any number of files. It starts at the first, and sees no package and no repository. */
export class PythonParser {
  private running?: { readonly child: ChildProcessWithoutNullStreams; readonly closed: Promise<void> };
  private queue: Promise<unknown> = Promise.resolve();
  private onAnswer?: (answer: Answer) => void;

  constructor(
    private readonly interpreter: string,
    private readonly script: string,
    private readonly signal?: AbortSignal,
  ) {}

  /** One file at a time, so that a file which crashes the interpreter takes no other with it. */
  summarize(file: string, content: Buffer, syntax: boolean): Promise<Reading> {
    const reading = this.queue.then(() => this.ask(file, content, syntax));
    this.queue = reading.catch(() => undefined);
    return reading;
  }

  async close(): Promise<void> {
    await this.queue;
    this.running?.child.stdin.end();
    await this.running?.closed;
  }

  private async ask(file: string, content: Buffer, syntax: boolean): Promise<Reading> {
    this.signal?.throwIfAborted();
    const { child } = (this.running ??= this.start());
    const answer = await new Promise<Answer>((resolve) => {
      this.onAnswer = resolve;
      child.stdin.write(
        `${JSON.stringify({ file, content: content.toString('base64'), syntax, maxNesting: MAX_NESTING })}\n`,
      );
    });
    this.signal?.throwIfAborted();
    if ('problem' in answer) return answer;
    const [links, exports] = [
      new Map(Object.entries(answer.summary.links)),
      new Map(Object.entries(answer.summary.exports)),
    ];
    return { summary: { ...answer.summary, links, exports, open: true, internal: isInternal(file) } };
  }

  private start(): NonNullable<PythonParser['running']> {
    const { interpreter, script, signal } = this;
    const options = { cwd: dirname(script), env: minimalEnvironment(), signal, windowsHide: true };
    const child = spawn(interpreter, ['-I', '-S', '-B', script], options);
    let complaint = '';
    child.stderr.on('data', (chunk: Buffer) => (complaint += chunk.toString()));
    child.on('error', (error) => (complaint += error.message));
    child.stdin.on('error', () => undefined);
    createInterface({ input: child.stdout }).on('line', (line) => {
      // A launcher may print a banner of its own.
      if (/^\{"(summary|problem)":/.test(line)) this.onAnswer?.(JSON.parse(line) as Answer);
    });
    const closed = new Promise<void>((resolve) => {
      child.on('close', () => {
        this.running = undefined;
        const cause = complaint.trim().split('\n').at(-1) || 'it gave no reason';
        this.onAnswer?.({
          problem: `The interpreter ${interpreter} stopped (${cause}). Name a working Python 3.9 or later in the "python" setting.`,
        });
        resolve();
      });
    });
    return { child, closed };
  }
}
