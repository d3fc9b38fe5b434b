import type { Dialect } from '@confidence-scorer/executor-api';
import { imitation } from './imitation.js';

const braces = (inside: string): string => (inside === '' ? '{}' : `{ ${inside} }`);

export const dialect: Dialect = {
  name: 'javascript',
  hasIntegers: false,
  keysAreFields: true,
  hasHashOrder: false,
  columnsAreBytes: false,
  costs: { call: 10, part: 15, value: 1.5, step: 0.05, mostStepsFactor: 8000, mostMixtures: 24 },
  errors: {
    missingSurroundings: ['ReferenceError'],
    asksAnotherKind(message) {
      const method = /\.(\w+) is not a function$/.exec(message)?.[1];
      return method !== undefined && [String, Array, Number].some(({ prototype }) => method in prototype);
    },
  },
  printing: {
    words: { null: 'null', true: 'true', false: 'false', throws: 'throws', rejects: 'rejects', promise: 'a promise' },
    signs: { field: ': ', entry: ' => ' },
    scalars: { datetime: 'Date' },
    float: (text) => text,
    bigint: (digits) => `${digits}n`,
    set: (inside) => `Set [${inside}]`,
    object: braces,
    map: (inside) => `Map ${braces(inside)}`,
    instance: (name, inside) => `${name} ${braces(inside)}`,
    lookUp: (key) => `.get(${key})`,
  },
  testing: {
    // prettier-ignore
    classes: {
      string: 'String', 'long-text': 'String', boolean: 'Boolean', number: 'Number', float: 'Number', bigint: 'BigInt',
      list: 'Array', object: 'Object', map: 'Map', set: 'Set', datetime: 'Date', regexp: 'RegExp', url: 'URL',
    },
    count: 'size',
    lookUp: 'entry',
    findsKeysByContent: false,
    // It is a library's own JSON.
    readsObjectContent: false,
    ownName: /^(.+)$/,
    // Its snapshot shows its data and not its methods.
    equalsCollaborators: false,
    timersOutliveCalls: true,
    overlooks: () => false,
    obstacleIn: ({ onResult, kwargs }) =>
      kwargs
        ? 'it needs a stand-in for a client that the code imports'
        : onResult?.some(({ member }) => member.startsWith('<'))
          ? 'it needs a mounted component'
          : undefined,
  },
  imitation,
};
