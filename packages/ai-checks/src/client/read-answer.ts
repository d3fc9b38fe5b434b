import { parseJson } from '../parse-json.js';

/** Unbalanced braces make the search quadratic; no real answer has this many false starts. */
const MAX_STARTS = 200;

export type Reading<T> = { readonly value: T } | { readonly problem: string };

/**
 * Finds the answer in a model's text, among code fences, prose and thinking: the last JSON object that `read`
 * accepts. `read` throws on one that is not an answer, as a zod schema's `parse` does.
 */
export function readAnswer<T>(text: string, read: (json: unknown) => T): Reading<T> {
  let problem: string | undefined;
  for (const { json } of objectsAfterThinking(text).reverse()) {
    try {
      return { value: read(json) };
    } catch (error) {
      problem ??= describeRejection(error);
    }
  }
  return { problem: problem ?? (text.trim() ? 'it holds no JSON object' : 'it is empty') };
}

interface Found {
  readonly json: unknown;
  readonly start: number;
  readonly end: number;
}

/** A draft inside the thinking is no answer. Some chat templates open the tag themselves, so only its end shows. */
function objectsAfterThinking(text: string): Found[] {
  const objects = jsonObjects(text);
  const isQuoted = (at: number) => objects.some(({ start, end }) => start < at && at < end);
  const closing = [...text.matchAll(/<\/think(ing)?>/g)].find(({ index }) => !isQuoted(index));
  if (closing) return jsonObjects(text.slice(closing.index));
  return /^\s*<think(ing)?>/.test(text) ? [] : objects;
}

function jsonObjects(text: string): Found[] {
  const objects: Found[] = [];
  const opening = /\{\s*["}]/g;
  for (let starts = 0, match; starts < MAX_STARTS && (match = opening.exec(text)); starts++) {
    const end = endOfObject(text, match.index);
    const json = parseJson(text.slice(match.index, end));
    if (!json) continue;
    objects.push({ json, start: match.index, end });
    opening.lastIndex = end;
  }
  return objects;
}

function endOfObject(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === '\\' ? 1 : 0;
    else if (character === '{') depth++;
    else if (character === '}' && --depth === 0) return at + 1;
  }
  return start;
}

function describeRejection(error: unknown): string {
  const issue = (error as { issues?: { path: PropertyKey[]; message: string }[] }).issues?.[0];
  if (issue) return [issue.path.join('.'), issue.message].filter(Boolean).join(': ');
  return error instanceof Error ? error.message : String(error);
}
