import type { DatabaseRequest } from './database.js';
import type { Reply } from './messages.js';
import { databaseCall, databaseUse } from './read-database.js';
import {
  type Check,
  fields,
  flag,
  listOf,
  number,
  oneOf,
  optional,
  pairOf,
  result,
  shape,
  snapshot,
  snapshots,
  text,
  union,
} from './read-snapshot.js';
import { SLIP_KINDS } from './slips.js';

const operand: Check = (value, depth) =>
  value === null || typeof value === 'boolean' || text(value, depth) || number(value, depth);

const ORDERINGS = new Set<unknown>(['==', '<', '<=', '>', '>=']);
const TEXT_TESTS = new Set<unknown>(['startsWith', 'endsWith', 'includes', 'split', 'matches', 'parses']);

const comparison: Check = (value, depth) => {
  if (!Array.isArray(value)) return false;
  const [site, op, left, right] = value as unknown[];
  if (!number(site, depth)) return false;
  if (ORDERINGS.has(op)) return operand(left, depth) && operand(right, depth);
  if (TEXT_TESTS.has(op)) return text(left, depth) && text(right, depth);
  return op === 'in' && operand(left, depth) && listOf(operand)(right, depth);
};

const results = optional(listOf(result));

const call = shape({
  name: text,
  args: snapshots,
  role: oneOf('effect', 'read', 'link', 'log'),
  ignored: flag,
  threw: flag,
  answer: optional(number),
});

const effect = union('kind', {
  file: { path: text, content: snapshot },
  request: { method: text, url: text, headers: fields, body: snapshot },
  subprocess: { command: listOf(text) },
  refused: { what: text },
});

const fewValues = oneOf(0, 1, 2, 3, 4);
const usageWord = shape({
  flag: optional(text),
  values: pairOf(fewValues, fewValues),
  required: flag,
  choices: optional(listOf(text)),
  type: optional(oneOf('integer', 'float')),
});

const ask = shape({
  kind: oneOf('variable', 'zone', 'instant', 'argv', 'file'),
  name: optional(text),
  use: optional(oneOf('look', 'read', 'write', 'list', 'folder')),
  atLoad: flag,
  by: optional(listOf(text)),
  usages: optional(listOf(listOf(usageWord))),
});

const OUTCOME_FIELDS = new Map<string, Check>(
  Object.entries({
    result,
    before: results,
    args: snapshots,
    onResult: results,
    later: results,
    state: snapshot,
    aftermath: shape({
      args: optional(snapshots),
      state: optional(snapshot),
      given: optional(snapshot),
      unfinished: flag,
    }),
    listeners: snapshots,
    module: listOf(shape({ name: text, before: snapshot, after: optional(snapshot) })),
    shares: listOf(shape({ path: text, argument: number, nested: flag })),
    reused: flag,
    calls: listOf(call),
    earlierCalls: listOf(call),
    effects: listOf(effect),
    output: text,
    gaps: listOf(text),
    random: flag,
    readClock: flag,
    asked: listOf(ask),
    database: databaseUse,
    wants: listOf(shape({ at: listOf(text), schema: optional(shape({})) })),
    waited: number,
    steps: number,
    path: number,
    features: listOf(number),
    comparisons: listOf(comparison),
  }),
);

/** Most outcomes have three fields, so this looks at those present rather than at all that might be. */
const outcome: Check = (value, depth) => {
  if (typeof value !== 'object' || value === null || !('result' in value) || !('path' in value)) return false;
  for (const key in value) {
    if (!OUTCOME_FIELDS.get(key)?.((value as Record<string, unknown>)[key], depth)) return false;
  }
  return true;
};

const point = pairOf(number, number);
const probeKind = oneOf('statement', 'arm', 'operand', 'comparison', 'slip');
const slip = optional(oneOf(...SLIP_KINDS));
const probe = shape({ site: number, file: text, start: point, end: point, kind: probeKind, guard: flag, slip });

const reply = union('type', {
  loaded: { probes: listOf(probe), hazard: optional(text) },
  failed: { stage: oneOf('load', 'reach', 'serve', 'describe'), reason: text },
  // Its reader, input-generation's `readSignature`, checks the rest.
  described: { signature: shape({}) },
  outcomes: { outcomes: listOf(outcome) },
  released: {},
  uncontained: { what: text },
  'needs-copy': {},
});

const isAboutDatabase = shape({ type: oneOf('database') });

/** An executor shares its process with the code under test, so what it says is outside input. */
export function readReply(line: string): Reply | DatabaseRequest | undefined {
  try {
    const parsed: unknown = JSON.parse(line);
    if (isAboutDatabase(parsed, 0)) return databaseCall(parsed, 0) ? (parsed as DatabaseRequest) : undefined;
    return reply(parsed, 0) ? (parsed as Reply) : undefined;
  } catch {
    return undefined;
  }
}
