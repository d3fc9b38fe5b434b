import type { Review } from './answers.js';
import type { Change, ChangedFunction } from './change.js';
import { readPatch } from './patch.js';

export type Severity = 'low' | 'medium' | 'high';

/** A model's claim. Its text is the model's own, and so is as untrusted as the diff. */
export interface Finding {
  readonly severity: Severity;
  readonly summary: string;
  readonly file?: string;
  readonly line?: number;
  /** The place that it names is neither in the diff nor in an affected function. */
  readonly outsideDiff: boolean;
  /** The affected function that it is about, where that can be told. */
  readonly functionId?: string;
  /** Positional arguments on which the versions are said to differ, as unchecked JSON. */
  readonly arguments?: readonly unknown[];
}

type Claim = Review['findings'][number];

/** Ties a claim to the change. `subject` is the function that the model was asked about, if it was asked about one. */
export function locate(claim: Claim, change: Change, subject?: ChangedFunction): Finding {
  const { severity, summary, line } = claim;
  const file = claim.file === undefined ? subject?.head?.file : knownPath(claim.file, change);
  const inFile = change.functions.filter(({ head }) => head && head.file === file);
  const around = inFile.find(({ head }) => head && line !== undefined && head.line <= line && line <= head.endLine);
  const candidates = file === undefined ? change.functions : inFile;
  const named = (among: readonly ChangedFunction[]) => only(among.filter(({ id }) => isNamed(id, claim.function)));
  const isBare = claim.function === undefined && line === undefined;
  const owner =
    named(inFile) ??
    named(change.functions) ??
    subject ??
    around ??
    (isBare ? only(candidates.filter(({ edited }) => edited)) : undefined);

  const patch = change.files.find(({ path }) => path === file)?.patch;
  const isInside =
    line === undefined
      ? patch !== undefined || inFile.length > 0
      : around !== undefined || readPatch(patch ?? '').some(({ headLine }) => headLine === line);
  const outsideDiff = file !== undefined && !isInside;
  return { severity, summary, file, line, outsideDiff, functionId: owner?.id, arguments: claim.arguments };
}

const only = <T>(items: readonly T[]): T | undefined => (items.length === 1 ? items[0] : undefined);

function isNamed(id: string, name: string | undefined): boolean {
  const bare = name?.replace(/\(.*$/s, '');
  return bare !== undefined && (id === bare || id.endsWith(`::${bare}`) || id.endsWith(`.${bare}`));
}

/** Models write `b/src/a.ts`, `./src/a.ts` or `a.ts` for `src/a.ts`. */
function knownPath(written: string, { files, functions }: Change): string {
  const paths = new Set([...files.map(({ path }) => path), ...functions.flatMap(({ head }) => head?.file ?? [])]);
  if (paths.has(written)) return written;
  const bare = written.replaceAll('\\', '/').replace(/^(\.|a|b)?\//, '');
  return paths.has(bare) ? bare : (only([...paths].filter((path) => path.endsWith(`/${bare}`))) ?? written);
}
