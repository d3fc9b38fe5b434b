import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { isRecord } from './config.js';
import type { Path } from './tidy.js';

export interface Problem {
  readonly path: Path;
  readonly message: string;
}

const KINDS: Readonly<Record<string, string>> = {
  object: 'a section of "key: value" lines',
  record: 'a section of "key: value" lines',
  array: 'a list',
  boolean: 'true or false',
  int: 'a whole number',
  number: 'a number',
  string: 'text',
};

/** Says what is wrong in the words of the file, and what to write instead. */
export function explain(issue: z.core.$ZodIssue, root: z.core.$ZodType): Problem {
  const { path } = issue;
  const inner = issue.code === 'invalid_union' ? issue.errors.flat().find(isInsideValue) : undefined;
  if (inner) return explain({ ...inner, path: [...path, ...inner.path] }, root);
  if (issue.code === 'unrecognized_keys') {
    const [key = ''] = issue.keys;
    return { path: [...path, key], message: `unknown key "${dotted([...path, key])}". ${suggestKey(key, path, root)}` };
  }
  const subject = path.length > 0 ? `"${dotted(path)}"` : 'the file';
  if (issue.code === 'invalid_key') return { path, message: `${subject}: ${issue.issues[0]?.message}.` };
  const expected = expectation(issue);
  if (expected === undefined) return { path, message: `${subject}: ${issue.message}.` };
  return { path, message: `${subject} must be ${expected}, but is ${describe(issue.input)}.` };
}

/** Of a setting's several forms, only the one that was meant gets as far as what it holds. */
function isInsideValue({ path, code }: z.core.$ZodIssue): boolean {
  return path.length > 0 || code === 'unrecognized_keys';
}

function expectation(issue: z.core.$ZodIssue): string | undefined {
  if (issue.code === 'invalid_type') return KINDS[issue.expected];
  if (issue.code === 'invalid_value') return `one of ${issue.values.join(', ')}`;
  if (issue.code === 'too_big') return `at most ${issue.maximum}`;
  if (issue.code !== 'too_small') return undefined;
  return issue.origin === 'string' ? 'some text' : `${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}`;
}

function describe(value: unknown): string {
  if (value === null || value === undefined || value === '') return 'empty';
  if (Array.isArray(value)) return 'a list';
  if (isRecord(value)) return 'a section';
  return typeof value === 'string' ? JSON.stringify(value.slice(0, 60)) : String(value);
}

function dotted(path: Path): string {
  return path.map(String).join('.');
}

/** The nearest key of the same section, or the same key elsewhere: a slip in indentation moves it. */
function suggestKey(key: string, path: Path, root: z.core.$ZodType): string {
  const word = key.slice(0, 100).toLowerCase();
  const siblings = Object.keys(shapeAt(root, path));
  const nearest = closest(word, siblings);
  if (distance(word, nearest) <= Math.max(2, word.length / 3)) return `Did you mean "${nearest}"?`;
  if (Object.hasOwn(shapeAt(root, []), word)) return `Did you mean "${word}" at the top level, with no indentation?`;
  const home = Object.keys(shapeAt(root, [])).find((name) => Object.hasOwn(shapeAt(root, [name]), word));
  return home ? `Did you mean "${word}" under "${home}"?` : `The nearest is "${nearest}", of ${siblings.join(', ')}.`;
}

function shapeAt(schema: z.core.$ZodType | undefined, path: Path): z.ZodRawShape {
  const [key, ...rest] = path;
  if (schema instanceof z.ZodOptional) return shapeAt(schema.unwrap(), path);
  if (schema instanceof z.ZodRecord && key !== undefined) return shapeAt(schema.valueType, rest);
  if (schema instanceof z.ZodArray && key !== undefined) return shapeAt(schema.element, rest);
  if (schema instanceof z.ZodUnion) return Object.assign({}, ...schema.options.map((option) => shapeAt(option, path)));
  if (!(schema instanceof z.ZodObject)) return {};
  return key === undefined ? schema.shape : shapeAt(schema.shape[String(key)], rest);
}
