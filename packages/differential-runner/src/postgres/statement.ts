import { factsOf, tokensOf } from '@confidence-scorer/input-generation';
import { cString, encode, int32, literal, Reader, simpleQuery } from './wire.js';

/** One statement with its parameters, ready to run. */
export interface Statement {
  readonly sql: string;
  readonly parameters?: readonly (string | null)[];
  /** Whole, up to the message that asks for an answer. */
  readonly messages: Buffer;
  /** As a part of a schema's script, if it belongs in one. */
  script?(): string | undefined;
}

/** What a client has had parsed. The server is never asked to keep one, since it has other clients. */
export interface Prepared {
  readonly sql: string;
  /** The rest of its Parse message. */
  readonly declared: Buffer;
  /** Its parameters' types, once the client has asked. */
  types?: readonly number[];
}

const UNNAMED = cString('');
const SYNC = encode('S');
const POSTGRES_EPOCH = Date.parse('2000-01-01T00:00:00Z');

const parse = ({ sql, declared }: Prepared): Buffer => encode('P', UNNAMED, cString(sql), declared);
const isSetting = (sql: string): boolean => factsOf(sql).verb === 'set';

export function plainStatement(sql: string): Statement {
  return { sql, messages: simpleQuery(sql), script: () => (isSetting(sql) ? undefined : sql) };
}

export function describing(prepared: Prepared): Buffer {
  return Buffer.concat([parse(prepared), encode('D', Buffer.from('S'), UNNAMED), SYNC]);
}

/** `binding` is a Bind message from its formats on. */
export function boundStatement(prepared: Prepared, binding: Buffer): Statement {
  const { sql } = prepared;
  const [reader, declared] = [new Reader(binding), new Reader(prepared.declared)];
  const types = prepared.types ?? declared.list(() => declared.int32());
  const formats = reader.list(() => reader.int16());
  const parameters = reader
    .list(() => reader.value())
    .map(
      (value, index) => value && ((formats[index] ?? formats[0]) ? binaryText(value, types[index]) : value.toString()),
    );
  const run = [encode('D', Buffer.from('P'), UNNAMED), encode('E', UNNAMED, int32(0)), SYNC];
  return {
    sql,
    ...(parameters.length > 0 && { parameters }),
    messages: Buffer.concat([parse(prepared), encode('B', UNNAMED, UNNAMED, binding), ...run]),
    script: () => (isSetting(sql) ? undefined : withLiterals(sql, parameters)),
  };
}

function withLiterals(sql: string, parameters: readonly (string | null)[]): string {
  return tokensOf(sql).reduceRight((text, { kind, value, start, end }) => {
    const given = kind === 'parameter' ? parameters[Number(value.slice(1)) - 1] : undefined;
    return given === undefined
      ? text
      : text.slice(0, start) + (given === null ? 'NULL' : literal(given)) + text.slice(end);
  }, sql);
}

/** By the type's number in `pg_type`. */
function binaryText(value: Buffer, type = 0): string | null {
  const instant = (milliseconds: number): string | null => new Date(POSTGRES_EPOCH + milliseconds).toJSON();
  if (type === 16) return String(value[0] === 1);
  if (type === 25 || type === 1042 || type === 1043 || type >= 16384) return value.toString();
  if (type === 2950) return value.toString('hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  if (value.length === 8 && type === 20) return String(value.readBigInt64BE());
  if (value.length === 8 && type === 701) return String(value.readDoubleBE());
  if (value.length === 8 && (type === 1114 || type === 1184)) return instant(Number(value.readBigInt64BE() / 1000n));
  if (value.length === 4 && type === 1082) return instant(value.readInt32BE() * 86_400_000);
  const isSmall = (type === 21 && value.length === 2) || (type === 23 && value.length === 4);
  return isSmall ? String(value.readIntBE(0, value.length)) : null;
}
