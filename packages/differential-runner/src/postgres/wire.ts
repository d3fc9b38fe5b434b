/** The messages of PostgreSQL's wire protocol, version 3. */

export interface Message {
  readonly type: string;
  readonly body: Buffer;
}

const EMPTY = Buffer.alloc(0);

export const cString = (text: string): Buffer => Buffer.from(`${text}\0`);

export function int32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeInt32BE(value);
  return bytes;
}

export function encode(type: string, ...parts: readonly Buffer[]): Buffer {
  const length = parts.reduce((sum, part) => sum + part.length, 4);
  return Buffer.concat([Buffer.from(type), int32(length), ...parts]);
}

export const reencode = ({ type, body }: Message): Buffer => encode(type, body);
export const simpleQuery = (sql: string): Buffer => encode('Q', cString(sql));
export const completion = (tag: string): Message => ({ type: 'C', body: cString(tag) });
export const bare = (type: string): Message => ({ type, body: EMPTY });

export function errorMessage(code: string, text: string): Message {
  return { type: 'E', body: Buffer.concat(['SERROR', 'VERROR', `C${code}`, `M${text}`, ''].map(cString)) };
}

/** The whole messages at the start of the bytes, and what follows them. */
export function decode(bytes: Buffer): { messages: Message[]; rest: Buffer } {
  const messages: Message[] = [];
  let at = 0;
  while (at + 5 <= bytes.length) {
    const end = at + 1 + Math.max(4, bytes.readUInt32BE(at + 1));
    if (end > bytes.length) break;
    messages.push({ type: bytes.toString('latin1', at, at + 1), body: bytes.subarray(at + 5, end) });
    at = end;
  }
  return { messages, rest: bytes.subarray(at) };
}

/** Reads a message's body from front to back. */
export class Reader {
  private at = 0;

  constructor(private readonly body: Buffer) {}

  get rest(): Buffer {
    return this.body.subarray(this.at);
  }

  text(): string {
    const end = this.body.indexOf(0, this.at);
    return this.body.toString('utf8', this.at, (this.at = end === -1 ? this.body.length : end + 1) - 1);
  }

  int16(): number {
    return this.body.readInt16BE((this.at += 2) - 2);
  }

  int32(): number {
    return this.body.readInt32BE((this.at += 4) - 4);
  }

  /** A count, and as many items. */
  list<T>(item: () => T): T[] {
    return Array.from({ length: this.int16() & 0xffff }, item);
  }

  value(): Buffer | null {
    const length = this.int32();
    return length < 0 ? null : this.body.subarray(this.at, (this.at += length));
  }
}

export interface Failure {
  readonly code: string;
  readonly text: string;
}

export function failureIn(messages: readonly Message[]): Failure | undefined {
  const fields = messages
    .find(({ type }) => type === 'E')
    ?.body.toString()
    .split('\0');
  const field = (letter: string): string => fields?.find((one) => one.startsWith(letter))?.slice(1) ?? '';
  return fields && { code: field('C'), text: field('M') };
}

/** The rows of each statement, as text. */
export function rowsIn(messages: readonly Message[]): string[][][] {
  const results: string[][][] = [];
  for (const { type, body } of messages) {
    const reader = new Reader(body);
    if (type === 'T') results.push([]);
    else if (type === 'D') results.at(-1)?.push(reader.list(() => reader.value()?.toString() ?? ''));
  }
  return results;
}

/** How many rows a statement gave or changed. */
export function countIn(messages: readonly Message[]): number {
  const tag = messages.find(({ type }) => type === 'C')?.body.toString() ?? '';
  return Number(/ (\d+)\0$/.exec(tag)?.[1] ?? 0);
}

/** Whether it is one row of nothing but zeros, nulls and falses, as text or in binary. */
export function isBlank(messages: readonly Message[]): boolean {
  const [row, ...others] = messages.filter(({ type }) => type === 'D');
  if (!row || others.length > 0) return false;
  const reader = new Reader(row.body);
  return reader
    .list(() => reader.value())
    .every((value) => !value || value.every((byte) => byte === 0) || /^(?:f|0(?:\.0+)?)$/.test(value.toString()));
}

export const literal = (text: string): string => `E'${text.replace(/['\\]/g, '$&$&')}'`;
export const identifier = (name: string): string => `"${name.replaceAll('"', '""')}"`;
