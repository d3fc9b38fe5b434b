import { is, isList, isTagged } from '../model/recipes.js';
import type { Recipe } from '../recipe.js';
import type { Request } from './route.js';

/** A request as it goes over the wire, but for who sends it. */
export interface Message {
  readonly method: string;
  /** With its query. */
  readonly url: string;
  readonly headers: readonly (readonly [string, string])[];
  readonly body?: string;
}

const entriesOf = (part: Recipe = null): readonly (readonly [string, Recipe])[] =>
  is('object', part) ? part.entries : [];

function jsonOf(recipe: Recipe): unknown {
  if (isList(recipe)) return recipe.map(jsonOf);
  if (!isTagged(recipe)) return recipe;
  if (recipe.$ === 'object') return Object.fromEntries(recipe.entries.map(([key, value]) => [key, jsonOf(value)]));
  if (recipe.$ === 'float') return Number(recipe.value);
  return recipe.$ === 'scalar' || recipe.$ === 'bigint' ? recipe.value : undefined;
}

function textOf(recipe: Recipe): string {
  const json = jsonOf(recipe);
  return (typeof json === 'string' ? json : (JSON.stringify(json) ?? '')).replace(/\p{Cs}/gu, '\uFFFD');
}

/** A list repeats its name, and null is left out. */
function encoded(part: Recipe | undefined): string {
  const pairs = entriesOf(part).flatMap(([name, value]) =>
    (isList(value) ? value : [value]).flatMap((item): [string, string][] =>
      item === null ? [] : [[name, textOf(item)]],
    ),
  );
  return String(new URLSearchParams(pairs));
}

export function messageOf({ route, params, query, headers, cookies, body, encoding }: Request): Message {
  const [method = '', ...rest] = route.split(' ');
  const values = new Map(entriesOf(params));
  const path = rest
    .join(' ')
    .replace(/\{([^}]+)\}/g, (_, name: string) => encodeURIComponent(textOf(values.get(name) ?? '')));
  const jar = entriesOf(cookies).map(([name, value]) => `${name}=${encodeURIComponent(textOf(value))}`);
  const lines = entriesOf(headers).map(([name, value]): [string, string] => [
    name,
    textOf(value)
      .replace(/[^ -~]/g, '')
      .trim(),
  ]);
  if (jar.length > 0) lines.push(['cookie', jar.join('; ')]);
  const url = encoded(query) ? `${path}?${encoded(query)}` : path;
  if (body === undefined) return { method, url, headers: lines };
  const isForm = encoding === 'form';
  lines.push(['content-type', isForm ? 'application/x-www-form-urlencoded' : 'application/json']);
  return { method, url, headers: lines, body: isForm ? encoded(body) : JSON.stringify(jsonOf(body)) };
}

/** One line: the request, and then who sends it and what it carries. */
export function printRequest(request: Request): string {
  const { method, url, headers, body } = messageOf(request);
  const shown = headers.filter(([name]) => name !== 'content-type').map(([name, value]) => `${name}: ${value}`);
  const sender = request.user === undefined ? [] : [`signed in as user ${request.user}`];
  const notes = [...sender, ...shown].join(', ');
  return [method, url, ...(body ? [body] : []), ...(notes ? [`(${notes})`] : [])].join(' ');
}
