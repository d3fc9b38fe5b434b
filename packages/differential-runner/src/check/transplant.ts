import { copyFile, link, mkdir, readdir, readlink, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fingerprint } from '../compare/difference.js';
import type { Finding } from '../confirm/finding.js';
import type { RunnerOptions } from '../contract.js';
import { Trials } from '../search/trials.js';
import type { Examination } from './examination.js';
import type { Comparable } from '../sessions/comparable.js';
import { sourceLines } from './source-text.js';
import type { Workshop } from '../sessions/workshop.js';

/**
 * A sequence that runs two edited members cannot say which is at fault. So this puts one member's new text into the
 * old revision, and runs its findings there. Where the text does not work in those surroundings, it learns nothing.
 */
export async function tryAlone(
  examination: Examination,
  options: RunnerOptions,
  workshop: Workshop,
): Promise<Examination> {
  const { target } = examination;
  const findings = await workshop.withHead(
    target.language,
    (root) => transplant(target, options, root),
    async (loader) => {
      const { line } = target.base;
      const head = { ...target.base, endLine: line + target.head.endLine - target.head.line };
      // The old revision has the old names.
      const refactoring = target.refactoring && {
        ...target.refactoring,
        definitions: [],
        members: [],
        parameters: [],
        fields: [],
      };
      const seed = examination.findings[0]?.trial.seed ?? 0;
      const { pair, signature } = await loader.load({ ...target, head, refactoring });
      const trials = new Trials(target, pair, signature, seed);
      try {
        const tried: Finding[] = [];
        for (const finding of examination.findings)
          tried.push({ ...finding, alone: await outcomeAlone(trials, finding) });
        return tried;
      } finally {
        await pair.stop();
      }
    },
  );
  return { ...examination, findings };
}

async function outcomeAlone(trials: Trials, { trial, difference }: Finding): Promise<Finding['alone']> {
  const [judged] = await trials.run([trial.input], { seed: trial.seed });
  if (!judged || judged.dismissal) return undefined;
  if (judged.differences.length === 0) return 'agrees';
  return judged.differences.some((other) => fingerprint(other) === fingerprint(difference)) ? 'differs' : undefined;
}

async function transplant({ base, head }: Comparable, options: RunnerOptions, root: string): Promise<void> {
  const file = join(root, base.file);
  await linkTree(options.base.root, root, file);
  const text = sourceLines(options.head.root, head.file).slice(head.line - 1, head.endLine);
  const lines = sourceLines(options.base.root, base.file).toSpliced(
    base.line - 1,
    base.endLine - base.line + 1,
    ...text,
  );
  await writeFile(file, lines.join('\n'), { encoding: 'latin1', flag: 'wx' });
}

async function linkTree(from: string, to: string, except: string): Promise<void> {
  await mkdir(to, { recursive: true });
  for (const entry of await readdir(from, { withFileTypes: true })) {
    const [source, copy] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) await linkTree(source, copy, except);
    else if (entry.isSymbolicLink()) await symlink(await readlink(source), copy, 'junction');
    else if (copy !== except) await link(source, copy).catch(() => copyFile(source, copy));
  }
}
