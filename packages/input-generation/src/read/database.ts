import type { Cell, Database } from '../recipe.js';
import { finite, flag, type Node, text } from './json.js';

function cell(node: Node): Cell {
  const { value } = node;
  if (value === null || typeof value === 'boolean') return value;
  return typeof value === 'number' ? finite(node) : text(node);
}

export function database(node: Node): Database {
  const tables = node.get('tables').list((table) => ({
    name: text(table.get('name')),
    rows: table.get('rows').list((row) => Object.fromEntries(row.entries(cell))),
  }));
  return { tables, ...node.optional('reversed', flag) };
}
