import type { FunctionReport } from '@confidence-scorer/report';
import type { Evidence } from '../store/cases.js';

/** The runner's notices that say how a function was judged, and not that something differs. */
const BOOKKEEPING = /^Its (changed lines ran|public callers agree|signature changed)/;

/** Which mutated files reach the functions of each file, in a batch with at most one mutant a file. */
export class Reach {
  private readonly sources = new Map<string, Set<string>>();

  constructor(
    private readonly mutated: readonly string[],
    private readonly functions: readonly FunctionReport[],
  ) {
    for (const file of mutated) this.sources.set(file, new Set([file]));
    for (const one of functions) {
      const reaching = mutated.filter((file) => isCausedBy(one, file));
      this.sources.set(fileOf(one), new Set([...(this.sources.get(fileOf(one)) ?? []), ...reaching]));
    }
  }

  /** The mutated files whose mutants can run together: none reaches another's file. The first is always among them. */
  independent(): string[] {
    const kept: string[] = [];
    const reaches = (one: string, other: string) => this.sources.get(other)?.has(one);
    for (const file of this.mutated) {
      if (!kept.some((other) => reaches(file, other) || reaches(other, file))) kept.push(file);
    }
    return kept;
  }

  isInPublicFunction(file: string): boolean {
    return this.functions.some((one) => one.edited && one.public && fileOf(one) === file);
  }

  /** What the batch shows of this file's mutant, or undefined where another mutant may have had a hand in it. */
  evidenceFor(file: string): Evidence | undefined {
    const own = this.functions.filter((one) => isCausedBy(one, file));
    const foreign = [...this.sources].flatMap(([name, by]) => (by.size > 1 || !by.has(file) ? name : []));
    const isAlone = this.mutated.length === 1;
    const clear = own.filter((one) => {
      // An input may be built with the classes of any file, and its recipe names them.
      const recipe = JSON.stringify(one.counterexample?.input ?? null);
      return isAlone || !foreign.some((name) => name === fileOf(one) || recipe.includes(JSON.stringify(name)));
    });
    const evidence = evidenceOf(clear);
    if (isAlone || evidence.label === 'hole') return evidence;
    const isDoubtful = own.some((one) => one.brokenOnHead || (one.counterexample && !clear.includes(one)));
    return isDoubtful || foreign.includes(file) ? undefined : evidence;
  }
}

function fileOf({ id, head, base }: FunctionReport): string {
  return (head ?? base)?.file ?? id;
}

function isCausedBy({ causes }: FunctionReport, file: string): boolean {
  return causes.some((cause) => cause === file || cause.startsWith(`${file}::`));
}

/** `functions` come edited first, then by distance, so the nearest witness is the one that is kept. */
function evidenceOf(functions: readonly FunctionReport[]): Evidence {
  for (const { id, counterexample, brokenOnHead } of functions) {
    // Any test would find a mutant that does not load.
    if (!counterexample || brokenOnHead) continue;
    const { call, before, after, where, input, through = id, reason } = counterexample;
    return { label: 'hole', reason, counterexample: { function: through, call, before, after, where, input } };
  }
  // A function that never ran can have notices too, about its `inputs:`.
  const ran = functions.filter(({ inputs }) => inputs > 0);
  const notice = ran.flatMap(({ notices }) => notices).find((one) => !BOOKKEEPING.test(one));
  if (notice) return { label: 'side-effect', reason: notice };
  const [nearest] = functions;
  if (!nearest) return { label: 'unproved', reason: 'it affects no function that is checked' };
  return { label: 'unproved', reason: nearest.reason ?? `no difference showed on ${nearest.inputs} inputs` };
}
