import { type Endpoint, type JsonSchema, REQUEST_PARTS, type Route } from '../routes/route.js';
import { flag, isObject, listOf, type Node, oneOf, text } from './json.js';

/** Its keywords are checked where they are used. */
export function jsonSchema(node: Node): JsonSchema {
  return isObject(node.value) ? node.value : node.expected('a schema');
}

function endpoint(node: Node): Endpoint {
  const parts = REQUEST_PARTS.flatMap((part) => Object.entries(node.optional(part, jsonSchema)));
  return {
    method: text(node.get('method')),
    path: text(node.get('path')),
    ...Object.fromEntries(parts),
    ...node.optional('encoding', oneOf(['json', 'form'])),
  };
}

export function route(node: Node): Route {
  return {
    framework: text(node.get('framework')),
    endpoints: node.get('endpoints').list(endpoint),
    ...node.optional('signsIn', listOf(oneOf(['session', 'jwt']))),
    ...node.optional('probed', flag),
    ...node.optional('trouble', text),
    ...node.optional('refused', flag),
    ...node.optional('guessed', flag),
    ...node.optional('application', (it) => ({
      module: text(it.get('module')),
      name: text(it.get('name')),
      ...it.optional('factory', flag),
    })),
  };
}
