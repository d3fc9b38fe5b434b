import { isAbsolute, relative, resolve } from 'node:path';
import { UsageError } from '@confidence-scorer/pipeline';
import { z } from 'zod';
import { hasNode, parseJavaScript } from '../mutants/javascript-syntax.js';
import { fitReplacement, offsetsIn } from '../mutants/javascript.js';
import { mutantAt, type Mutant } from '../mutants/mutant.js';
import { parseJson, readText, validate } from '../store/files.js';
import { JAVASCRIPT_FILE } from './languages.js';
import type { Snapshot } from './snapshot.js';

export type StrykerStatus = 'Survived' | 'NoCoverage' | 'Killed' | 'Timeout';

const position = z.object({ line: z.int(), column: z.int() });
const reported = z.object({
  id: z.coerce.string(),
  mutatorName: z.string(),
  location: z.object({ start: position, end: position }),
  replacement: z.string().optional(),
  status: z.string(),
});
const report = z.object({
  schemaVersion: z.string().regex(/^[12](\.\d+){0,2}$/, 'expected version 1 or 2'),
  files: z.record(z.string(), z.object({ source: z.string(), mutants: z.array(reported) })),
});

const RERUN = 'Run Stryker on that commit, or give the one that it ran on with --ref.';

export interface ReportedMutant extends Mutant {
  readonly killed: boolean;
}

/** The report's mutants with one of `statuses`, by their file's path from the root. */
export async function readStrykerReport(
  path: string,
  statuses: readonly StrykerStatus[],
  snapshot: Snapshot,
): Promise<Map<string, ReportedMutant[]>> {
  const remedy = 'Give the mutation.json that Stryker\'s "json" reporter writes.';
  const { files } = validate(report, parseJson(await readText(path), path, remedy), path, remedy);
  const found = new Map<string, ReportedMutant[]>();
  for (const [name, { source: reportedSource, mutants }] of Object.entries(files)) {
    const wanted = mutants.filter(({ status }) => statuses.some((one) => one === status));
    if (wanted.length === 0 || !JAVASCRIPT_FILE.test(name)) continue;
    const { file, source } = await locate(name, reportedSource, path, snapshot);
    found.set(file, wanted.map(placer(file, source)));
  }
  return found;
}

/** Paths are relative to where Stryker ran, which may be any package. The one around the report comes first. */
async function locate(name: string, text: string, path: string, snapshot: Snapshot) {
  const slashed = (one: string) => one.replaceAll('\\', '/').replace(/^\.\//, '');
  const tail = slashed(isAbsolute(name) ? relative(snapshot.root, name) : name);
  const reportPath = slashed(relative(snapshot.root, resolve(path)));
  const nearness = (file: string) => (reportPath.startsWith(file.slice(0, -tail.length)) ? file.length : 0);
  const candidates = snapshot.files.filter((file) => `/${file}`.endsWith(`/${tail}`));
  for (const file of candidates.sort((one, other) => nearness(other) - nearness(one))) {
    const source = await snapshot.read(file);
    // A checkout on Windows has other line endings than the commit.
    if (source?.replaceAll('\r\n', '\n') === text.replaceAll('\r\n', '\n')) return { file, source };
  }
  const problem = candidates.length > 0 ? 'differs from the file in' : 'is not in';
  throw new UsageError(`${name} of ${path} ${problem} commit ${snapshot.commit.slice(0, 7)}. ${RERUN}`);
}

function placer(file: string, source: string): (mutant: z.infer<typeof reported>) => ReportedMutant {
  const tree = parseJavaScript(file, source);
  const offsetOf = offsetsIn(source);
  return ({ id, mutatorName: operator, location, replacement, status }) => {
    const refusal = (why: string) =>
      new UsageError(`Stryker's mutant ${id} at ${file}:${location.start.line} is refused, as ${why}. ${RERUN}`);
    // A report counts from 1, unlike the instrumenter.
    const start = offsetOf({ line: location.start.line - 1, column: location.start.column - 1 });
    const end = offsetOf({ line: location.end.line - 1, column: location.end.column - 1 });
    if (replacement === undefined) throw refusal('it has no replacement');
    if (!tree || !hasNode(tree, start, end)) throw refusal('no piece of syntax is at its position');
    const mutant = mutantAt(source, { operator, start, end, replacement });
    // The sampler fits the ones that it picks, and a second fitting would double their parentheses.
    if (!fitReplacement(file, source, mutant)) throw refusal('the mutated file does not parse');
    return { ...mutant, killed: status === 'Killed' };
  };
}
