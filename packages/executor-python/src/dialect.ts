import { type Dialect, hasTag, type Snapshot } from '@confidence-scorer/executor-api';

const FLOATS: Readonly<Record<string, string>> = { NaN: 'nan', Infinity: 'inf', '-Infinity': '-inf', '-0': '-0.0' };
const NUMBERS = /^(bool|int|float|Decimal|Fraction|complex)$/;

const braces = (inside: string): string => `{${inside}}`;

export const dialect: Dialect = {
  name: 'python',
  hasIntegers: true,
  keysAreFields: false,
  hasHashOrder: true,
  columnsAreBytes: true,
  costs: { call: 15, part: 30, value: 7, step: 1, mostStepsFactor: 600, mostMixtures: 12 },
  errors: {
    missingSurroundings: ['NameError', 'ImportError', 'ReferenceError'],
    asksAnotherKind: (message) =>
      /^'(?:int|float|bool|str|bytes|list|tuple|dict)' object has no attribute/.test(message),
  },
  printing: {
    words: { null: 'None', true: 'True', false: 'False', throws: 'raises', rejects: 'raises', promise: 'a coroutine' },
    signs: { field: '=', entry: ': ' },
    scalars: {},
    float: (text) => FLOATS[text] ?? text.replace(/^-?\d+$/, '$&.0'),
    bigint: (digits) => digits,
    set: (inside) => (inside === '' ? 'set()' : braces(inside)),
    object: braces,
    map: braces,
    instance: (name, inside) => `${name}(${inside})`,
    lookUp: (key) => `[${key}]`,
  },
  testing: {
    // prettier-ignore
    classes: {
      string: 'str', boolean: 'bool', number: 'int', float: 'float', bigint: 'int', list: 'list', tuple: 'tuple',
      object: 'dict', map: 'dict', date: 'date', datetime: 'datetime', time: 'time', timedelta: 'timedelta',
      decimal: 'Decimal', fraction: 'Fraction', complex: 'complex', uuid: 'UUID',
    },
    count: 'length',
    lookUp: 'item',
    findsKeysByContent: true,
    readsObjectContent: true,
    // An enum's member.
    ownName: /^\w+\.([A-Z_]\w*)$/,
    equalsCollaborators: true,
    timersOutliveCalls: false,
    overlooks(base, head, [old, now]) {
      if (hasTag(head, 'named') || (hasTag(base, 'scalar') && base.type.endsWith('time'))) return true;
      return (
        looseText(base) === looseText(head) || (old !== now && [old, now].every((name) => NUMBERS.test(name ?? '')))
      );
    },
    obstacleIn({ onResult }, differing) {
      if (onResult?.some(({ member }) => member === '__aenter__')) return 'it needs an `async with` block';
      return differing === '__exit__' ? 'only the truth of `__exit__` counts' : undefined;
    },
  },
};

/** Alike for sets and dicts whose keys differ only in the type of a number. */
function looseText(value: Snapshot | undefined): string {
  return JSON.stringify(value, (_key, part: Snapshot) => {
    if (hasTag(part, 'set')) return { set: part.items.map(looseText).sort() };
    if (hasTag(part, 'float')) return Number(part.value);
    return typeof part === 'boolean' ? Number(part) : part;
  });
}
