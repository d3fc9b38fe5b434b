// Loads zod: import it lazily.
import type { Expectation, ExpectedResponse, Untestable } from '@confidence-scorer/differential-runner';
import { readInput, type Recipe } from '@confidence-scorer/input-generation';
import { z } from 'zod';

const count = z.int().min(0);
const flag = z.boolean().optional();
const recipe = z
  .unknown()
  .transform((value) => readInput({ args: [value] })?.args[0])
  .pipe(z.custom<Recipe>((value) => value !== undefined));

const hop = z.union([
  z.object({ to: z.literal('item'), key: recipe }),
  z.object({ to: z.literal('entry'), key: recipe }),
  z.object({ to: z.literal('field'), name: z.string() }),
  z.object({ to: z.literal('first'), count, async: z.boolean() }),
  z.object({ to: z.enum(['awaited', 'list', 'set', 'map', 'iso', 'error']) }),
]);

const claim = z.union([
  z.object({ is: z.enum(['equal', 'close']), value: recipe }),
  z.object({ is: z.enum(['length', 'size']), count }),
  z.object({ is: z.literal('keys'), keys: z.array(z.string()) }),
  z.object({ is: z.enum(['class', 'error', 'lacking']), name: z.string() }),
  z.object({ is: z.literal('thrown'), name: z.string().optional(), foreign: flag }),
]);

const endings = z.array(
  z.object({ promise: flag, threw: flag, read: z.object({ count, async: z.boolean() }).optional() }),
);

const choice = z.union([
  z.object({ name: z.string(), turns: z.array(count) }),
  z.object({
    name: z.string(),
    argument: count,
    field: z.string().optional(),
    item: z.string().optional(),
    cases: z.array(z.object({ value: z.union([z.null(), z.boolean(), z.number(), z.string()]), answer: count })),
  }),
]);

const expected = z.union([
  z.object({ untestable: z.string() }),
  z.object({
    version: z.literal(1),
    area: z.literal('response'),
    framework: z.string(),
    application: z.object({ module: z.string(), name: z.string(), factory: flag }).optional(),
    status: count,
    header: z.tuple([z.string(), z.string().nullable()]).optional(),
    body: z.unknown().optional(),
  }),
  z.object({
    version: z.literal(1),
    area: z.enum(['result', 'argument', 'onResult', 'later', 'state', 'calls']),
    index: count,
    standIn: z.string().optional(),
    onlyBasePromises: flag,
    path: z.array(hop),
    claims: z.array(claim),
    endings: z.object({ before: endings, result: endings, onResult: endings, later: endings }),
    choices: z.array(choice),
    now: z.iso.datetime().optional(),
  }),
]);

/** A counterexample's `expected`, which a saved report makes outside input. */
export function readExpectation(json: unknown): Expectation | ExpectedResponse | Untestable {
  return (
    expected.safeParse(json).data ?? {
      untestable: 'the report lacks the data for it, or has it in another form; run the check again',
    }
  );
}
