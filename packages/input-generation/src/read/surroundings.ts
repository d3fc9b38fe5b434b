import type { Circumstance } from '../recipe.js';
import { flag, type Node, oneOf, text } from './json.js';

const kindOf = oneOf(['variable', 'zone', 'instant', 'argv', 'file']);
const VARIABLE = /^[A-Za-z_]\w*$/;
const ZONE = /^\w[\w+-]*(?:\/[\w+-]+)*$/;
const LEAVES_ITS_FOLDER = /^$|^(?:~\/)?[\\/]|^\w:|(?:^|[\\/])\.\.(?:[\\/]|$)/;
/** A saved report is outside input, and must not bring code of its own. */
const IS_CODE =
  /(?:^|[\\/])(?:node_modules|site-packages|__pycache__|package\.json)(?:[\\/]|$)|\.(?:[cm]?[jt]sx?|node|py[cdiw]?|so|pth)[\\/.]*$/i;

export function circumstance(node: Node): Circumstance {
  const [kind, name, value] = [kindOf(node.get('kind')), node.get('name'), node.get('value')];
  const textOrNull = (): string | null => (value.value === null ? null : text(value));
  switch (kind) {
    case 'variable':
      return VARIABLE.test(text(name)) ? { kind, name: text(name), value: textOrNull() } : name.expected('a name');
    case 'zone':
      return ZONE.test(text(value)) ? { kind, value: text(value) } : value.expected('a time zone');
    case 'instant':
      return Number.isNaN(Date.parse(text(value))) ? value.expected('a time') : { kind, value: text(value) };
    case 'argv':
      return { kind, value: value.list(text) };
    case 'file':
      if (LEAVES_ITS_FOLDER.test(text(name))) return name.expected('a path inside the repository');
      if (IS_CODE.test(text(name))) return name.expected('a data file, and no part of the program');
      return { kind, name: text(name), value: textOrNull(), ...node.optional('unreadable', flag) };
  }
}
