import {
  type Dialect,
  type Effect,
  type Fields,
  hasTag,
  isTagged,
  type Result,
  type Snapshot,
  type StandInCall,
  statusIn,
  statusOf,
  type TaggedSnapshot,
} from '@confidence-scorer/executor-api';

const MAX_CHARACTERS = 240;
const MAX_ITEMS = 12;
const MAX_DEPTH = 5;

const HANGS = {
  steps: 'does not return',
  clock: 'blocks',
  'never-settles': 'never settles',
  memory: 'runs out of memory',
  stack: 'overflows the stack',
} as const;

export function shorten(text: string, limit = MAX_CHARACTERS): string {
  return text.length > limit ? `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

export function sentence(text: string): string {
  const line = shorten(text.trim().replace(/\s*\n\s*/g, ' '), 400);
  return /[.!?…]$/.test(line) ? line : `${line}.`;
}

/** Writes values as a programmer of the language would, for reading rather than for running. */
export class Renderer {
  constructor(private readonly dialect: Dialect) {}

  value(value: Snapshot | undefined): string {
    return value === undefined ? '(absent)' : shorten(this.write(value, 0));
  }

  result(result: Result): string {
    if (result.kind === 'threw' && statusIn(result) && hasTag(result.error, 'error'))
      return shorten(`500 ${result.error.message.replace(/\s+/g, ' ')}`.trim());
    const { words } = this.dialect.printing;
    switch (result.kind) {
      case 'returned':
        return result.promise ? `${words.promise} of ${this.value(result.value)}` : this.value(result.value);
      case 'threw':
        return `${result.promise ? `${words.promise} that ` : ''}${words.throws} ${this.value(result.error)}`;
      case 'exited':
        return `exits the process with code ${result.code}`;
      case 'hung':
        return HANGS[result.why];
      case 'unbuilt':
        return `could not be built: ${shorten(result.reason)}`;
    }
  }

  call({ name, args }: StandInCall): string {
    return shorten(`${name}(${this.items(args, 0)})`);
  }

  effect(effect: Effect): string {
    switch (effect.kind) {
      case 'file':
        return effect.content === null
          ? `deletes ${effect.path}`
          : `leaves ${effect.path} as ${this.value(effect.content)}`;
      case 'request': {
        const headers = effect.headers.length > 0 ? ` with headers { ${this.fields(effect.headers, 1)} }` : '';
        const empty = effect.body === null || effect.body === '' || hasTag(effect.body, 'undefined');
        return `${effect.method} ${shorten(effect.url)}${shorten(headers)}${empty ? '' : ` body ${this.value(effect.body)}`}`;
      }
      case 'subprocess':
        return shorten(`runs ${JSON.stringify(effect.command)}`);
      case 'row':
        return `leaves the row ${this.value(effect.row)}`;
      case 'refused':
        return shorten(`tries ${effect.what}`);
    }
  }

  private write(value: Snapshot, depth: number): string {
    if (value === null || typeof value === 'boolean') return this.dialect.printing.words[`${value}`];
    if (typeof value === 'string') return JSON.stringify(shorten(value));
    if (typeof value === 'number') return String(value);
    if (depth > MAX_DEPTH) return '…';
    return isTagged(value) ? this.tagged(value, depth + 1) : `[${this.items(value, depth + 1)}]`;
  }

  private tagged(value: TaggedSnapshot, depth: number): string {
    const { printing, keysAreFields } = this.dialect;
    switch (value.$) {
      case 'undefined':
        return 'undefined';
      case 'hole':
        return '<empty>';
      case 'float':
        return printing.float(String(value.value));
      case 'bigint':
        return printing.bigint(value.value);
      case 'scalar':
        return value.type === 'regexp' ? value.value : `${this.scalarName(value.type)}(${JSON.stringify(value.value)})`;
      case 'binary':
        return `${value.as}([${this.items(value.values, depth)}])`;
      case 'tuple':
        return `(${this.items(value.items, depth)}${value.items.length === 1 ? ',' : ''})`;
      case 'set':
        return printing.set(this.items(value.items, depth));
      case 'object':
        return printing.object(keysAreFields ? this.fields(value.entries, depth) : this.pairs(value.entries, depth));
      case 'map':
        return printing.map(this.pairs(value.entries, depth));
      case 'instance': {
        const body = value.entries.at(-1)?.[1] ?? '';
        if (statusOf(value)) return `${statusOf(value)}${body === '' ? '' : ` ${this.write(body, 0)}`}`;
        const content = value.content === undefined ? '' : this.write(value.content, depth);
        const inside = [content, this.fields(value.entries, depth)].filter(Boolean).join(', ');
        return printing.instance(value.class, inside);
      }
      case 'named':
      case 'stand-in':
        return value.name;
      case 'function':
        return value.stranger ? '<a function that it was never given>' : '<function>';
      case 'error':
        return [value.classes[0] ?? 'Error', value.message].filter(Boolean).join(': ');
      case 'iterator': {
        const ending = !value.end ? ' and more' : value.end.kind === 'returned' ? '' : ` and ${this.result(value.end)}`;
        return `<yields [${this.items(value.items, depth)}]${ending}>`;
      }
      case 'result':
        return `<${this.result(value.result)}>`;
      case 'element': {
        const props = limited(value.entries, ([key, prop]) => ` ${key}={${this.write(prop, depth)}}`, '');
        const child = (item: Snapshot): string => (typeof item === 'string' ? item : this.write(item, depth));
        return `<${value.type}${props}>${limited(value.children, child, '')}</${value.type}>`;
      }
      case 'cycle':
        return '<cycle>';
      case 'long-text':
        return `${JSON.stringify(shorten(value.start, 80))} (${value.length} characters, digest ${value.digest.slice(0, 8)})`;
      case 'opaque':
        return `<${value.type}${value.digest ? `, digest ${value.digest.slice(0, 8)}` : ''}>`;
    }
  }

  private scalarName(type: string): string {
    const { scalars } = this.dialect.printing;
    if (Object.hasOwn(scalars, type)) return scalars[type] as string;
    if (type === 'url' || type === 'uuid') return type.toUpperCase();
    return /date|time|complex/.test(type) ? type : type.charAt(0).toUpperCase() + type.slice(1);
  }

  private items(items: readonly Snapshot[], depth: number): string {
    return limited(items, (item) => this.write(item, depth));
  }

  private fields(fields: Fields, depth: number): string {
    const sign = this.dialect.printing.signs.field;
    const name = (key: string): string => (/^[A-Za-z_$][\w$]*$/.test(key) ? key : JSON.stringify(key));
    return limited(fields, ([key, value]) => `${name(key)}${sign}${this.write(value, depth)}`);
  }

  private pairs(entries: readonly (readonly [Snapshot, Snapshot])[], depth: number): string {
    const sign = this.dialect.printing.signs.entry;
    return limited(entries, ([key, value]) => `${this.write(key, depth)}${sign}${this.write(value, depth)}`);
  }
}

function limited<T>(items: readonly T[], write: (item: T) => string, separator = ', '): string {
  const shown = items.slice(0, MAX_ITEMS).map(write);
  if (items.length > MAX_ITEMS) shown.push(`… ${items.length - MAX_ITEMS} more`);
  return shown.join(separator);
}
