import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Git } from './git.js';

interface Request {
  readonly maxBytes: number;
  resolve(content: Buffer | undefined): void;
  reject(reason: unknown): void;
}

/** Reads any number of objects through one `git cat-file`, which starts at the first read. */
export class BlobReader {
  private child?: ChildProcessWithoutNullStreams;
  private closed?: Promise<void>;
  private failure?: unknown;
  private readonly requests: Request[] = [];
  private answered = 0;
  private header = '';
  private body?: { readonly size: number; missing: number; readonly chunks?: Buffer[] };

  constructor(private readonly git: Git) {}

  /** Undefined for an object that is absent, or larger than `maxBytes`. */
  read(id: string, maxBytes = Infinity): Promise<Buffer | undefined> {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      this.child ??= this.start();
      this.requests.push({ maxBytes, resolve, reject });
      this.child.stdin.write(`${id}\n`);
    });
  }

  async close(): Promise<void> {
    this.child?.stdin.end();
    await this.closed;
  }

  private start(): ChildProcessWithoutNullStreams {
    const child = this.git.start(['cat-file', '--batch']);
    let stderr = '';
    child.stdout.on('data', (chunk: Buffer) => this.receive(chunk));
    child.stderr.on('data', (chunk: Buffer) => (stderr += chunk.toString()));
    child.on('error', (error) => (stderr += error.message));
    this.closed = new Promise((resolve) => {
      child.on('close', () => {
        this.failure = this.git.failure('cat-file', stderr);
        for (const request of this.requests.slice(this.answered)) request.reject(this.failure);
        resolve();
      });
    });
    return child;
  }

  private receive(chunk: Buffer): void {
    let rest = chunk;
    while (rest.length > 0) rest = this.body ? this.takeBody(rest, this.body) : this.takeHeader(rest);
  }

  private takeHeader(chunk: Buffer): Buffer {
    const end = chunk.indexOf('\n');
    this.header += chunk.toString('latin1', 0, end < 0 ? chunk.length : end);
    if (end < 0) return Buffer.alloc(0);
    const size = Number(/ (\d+)$/.exec(this.header)?.[1]);
    this.header = '';
    if (Number.isNaN(size)) {
      this.requests[this.answered++]?.resolve(undefined);
    } else {
      const wanted = size <= (this.requests[this.answered]?.maxBytes ?? 0);
      // A line break follows the content.
      this.body = { size, missing: size + 1, chunks: wanted ? [] : undefined };
    }
    return chunk.subarray(end + 1);
  }

  private takeBody(chunk: Buffer, body: NonNullable<BlobReader['body']>): Buffer {
    const part = chunk.subarray(0, body.missing);
    body.chunks?.push(part);
    body.missing -= part.length;
    if (body.missing === 0) {
      this.body = undefined;
      this.requests[this.answered++]?.resolve(body.chunks && Buffer.concat(body.chunks, body.size));
    }
    return chunk.subarray(part.length);
  }
}
