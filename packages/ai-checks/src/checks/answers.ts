import { z } from 'zod';
import type { Question } from '../client/question.js';
import { parseJson } from '../parse-json.js';

type AnswerFormat<T> = Pick<Question<T>, 'schema' | 'read'>;

const LONGEST_SUMMARY = 1000;

const object = (properties: Record<string, object>) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const text = (maxLength: number) => ({ type: 'string', maxLength });
const list = (items: object, maxItems: number) => ({ type: 'array', items, maxItems });
const orNull = (schema: object) => ({ anyOf: [schema, { type: 'null' }] });

/** Strict schemas cannot describe free JSON, so it is asked for as text. Models without a schema send it bare. */
const unquoted = (value: unknown) => (typeof value === 'string' ? parseJson(value) : value);
const number = z.preprocess(unquoted, z.number());
const argumentList = z.preprocess(unquoted, z.array(z.unknown()));
/** A detail that is wrong is dropped; the finding that it came with still counts. */
const detail = <T>(schema: z.ZodType<T>) => schema.optional().catch(undefined);

const review = z.object({
  confidence: number.pipe(z.number().min(0).max(100)),
  findings: z.array(
    z.object({
      severity: z
        .string()
        .trim()
        .toLowerCase()
        .pipe(z.enum(['low', 'medium', 'high'])),
      summary: z
        .string()
        .trim()
        .min(1)
        .transform((summary) => summary.slice(0, LONGEST_SUMMARY)),
      file: detail(z.string().trim().min(1).max(1000)),
      line: detail(number.pipe(z.int().positive())),
      function: detail(z.string().trim().min(1)),
      arguments: detail(argumentList),
    }),
  ),
});

export type Review = z.infer<typeof review>;

export const REVIEW: AnswerFormat<Review> = {
  // Findings come first, so that a model settles on its confidence after it has named them.
  schema: object({
    findings: list(
      object({
        severity: { type: 'string', enum: ['low', 'medium', 'high'] },
        summary: text(400),
        file: orNull(text(200)),
        line: orNull({ type: 'integer' }),
        function: orNull(text(100)),
        arguments: orNull(text(400)),
      }),
      8,
    ),
    confidence: { type: 'integer', minimum: 0, maximum: 100 },
  }),
  read: (json) => review.parse(json),
};

const announcement = z.object({ quote: z.string().nullish(), announced: z.preprocess(unquoted, z.boolean()) });

export const ANNOUNCEMENT: AnswerFormat<z.infer<typeof announcement>> = {
  // The quotation comes first, so that a model judges words that it has found.
  schema: object({ quote: text(200), announced: { type: 'boolean' } }),
  read: (json) => announcement.parse(json),
};

const suggestion = z
  .object({
    parameters: z.array(z.object({ name: z.string(), spec: z.preprocess(unquoted, z.unknown()) })).default([]),
    examples: z.array(detail(argumentList)).default([]),
  })
  .transform(({ parameters, examples }) => ({
    specs: Object.fromEntries(parameters.filter(({ spec }) => spec != null).map(({ name, spec }) => [name, spec])),
    examples: examples.filter((example) => example !== undefined),
  }));

export const SUGGESTION: AnswerFormat<z.infer<typeof suggestion>> = {
  schema: object({
    parameters: list(object({ name: text(100), spec: text(800) }), 12),
    examples: list(text(400), 8),
  }),
  read: (json) => suggestion.parse(json),
};
