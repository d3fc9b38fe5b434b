import type { Report } from './schema.js';

/** A saved report cannot be used. The message is one line, with the cause and the remedy. */
export class ReportError extends Error {
  override readonly name = 'ReportError';
}

const REMEDY = 'Give a file that "confidence-score run --json-out" wrote.';

/** Checks JSON from anywhere, and drops the fields that it does not know. `source` names it in errors. */
export async function parseReport(text: string, source = 'The text'): Promise<Report> {
  let json: unknown;
  try {
    json = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (cause) {
    throw new ReportError(`${source} is not JSON, or is cut short. ${REMEDY}`, { cause });
  }
  const version = (json as { schemaVersion?: unknown } | null)?.schemaVersion;
  if (typeof version === 'number' && version > 1) {
    throw new ReportError(`${source} is a report of version ${version}, and 1 is supported. Upgrade confidence-score.`);
  }
  const { reportSchema } = await import('./schema.js');
  const { data, error } = reportSchema.safeParse(json);
  if (data) return data;
  const [problem] = error.issues.map(({ path, message }) => `${path.join('.') || 'at the top'}: ${message}`);
  throw new ReportError(`${source} is not a report (${problem}). ${REMEDY}`, { cause: error });
}

export async function reportJsonSchema(): Promise<object> {
  // As input, so that a later version's new fields are allowed.
  return (await import('./schema.js')).reportSchema.toJSONSchema({ io: 'input', target: 'draft-07' });
}
