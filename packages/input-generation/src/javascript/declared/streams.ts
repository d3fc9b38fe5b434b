/** Real streams of bytes. An array or a stand-in has only the one way to be read that the base happens to use. */
import type { Spec } from '../../spec.js';
import type { TS } from '../compiler.js';
import type { Reading } from '../reading.js';
import { constants, declared } from '../specs.js';
import { specifiersIn } from '../syntax/modules.js';
import { isFromPlatform } from './builtins.js';
import { isUnresolved } from './symbols.js';

const chunks = (as: string) => declared('chunks', { kind: 'lists', elements: { kind: 'binary', as, min_size: 1 } });

/** With room for one byte, chunks arrive one by one. */
const AS_BYTES = constants({
  $: 'object',
  entries: [
    ['objectMode', false],
    ['highWaterMark', 1],
  ],
});

export const READABLE: Spec = {
  kind: 'instances',
  makers: [
    {
      maker: { module: 'node:stream', name: 'Readable.from' },
      factory: true,
      parameters: [chunks('Buffer'), declared('options', AS_BYTES)],
    },
  ],
  members: [],
};

const WEB_STREAM: Spec = {
  kind: 'instances',
  makers: [{ maker: { module: '', name: 'ReadableStream.from' }, factory: true, parameters: [chunks('Uint8Array')] }],
  members: [],
};

/** Node's are known by name even where its declarations are not installed. */
export function streamSpec({ checker, target }: Reading, type: TS.Type): Spec | undefined {
  const symbol = type.aliasSymbol ?? type.getSymbol();
  if (symbol?.name !== 'Readable' && symbol?.name !== 'ReadableStream') return undefined;
  if (isUnresolved(checker, type)) {
    const isImported = specifiersIn(target.file).some((specifier) => /^(node:)?stream$/.test(specifier));
    return (symbol.name === 'Readable' ? isImported : target.file.text.includes('NodeJS.')) ? READABLE : undefined;
  }
  if (!isFromPlatform(symbol)) return undefined;
  if (!type.getProperty('getReader')) return READABLE;
  return /^ReadableStream<(any|Uint8Array)\b/.test(checker.typeToString(type)) ? WEB_STREAM : undefined;
}
