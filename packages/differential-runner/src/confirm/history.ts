import type { Call, Input } from '@confidence-scorer/input-generation';
import { isSharing } from '../compare/difference.js';
import { isPlain } from '../search/inputs.js';
import type { Trials } from '../search/trials.js';

/** The calls that are remembered, and so the furthest back that a cause is looked for. */
const MAX_CALLS = 512;

/** The calls since the processes started, for a difference that needs state which an earlier call left in a module. */
export class History {
  private calls: Input[] = [];

  add(input: Input): void {
    if (this.calls.length >= 2 * MAX_CALLS) this.calls = this.calls.slice(-MAX_CALLS);
    this.calls.push(input);
  }

  clear(): void {
    this.calls = [];
  }

  /** The input with one earlier call after which its result differs in fresh processes, or a story that shows as much. */
  async explain(trials: Trials, input: Input): Promise<Input | undefined> {
    if (!isPlain(input)) return undefined;
    const after = (earlier: readonly Call[]): Input => ({
      ...input,
      earlier: earlier.map(({ args, kwargs }) => ({ args, kwargs })),
    });
    const differs = async (sequence: Input): Promise<boolean> => {
      const [judged] = await trials.pair.afresh(0, (pair) => trials.run([sequence], {}, pair));
      return judged?.differences.some((part) => 'area' in part && part.area === 'result' && !isSharing(part)) ?? false;
    };
    const differsAfter = (earlier: readonly Call[]): Promise<boolean> => differs(after(earlier));
    if (await differsAfter([input])) return after([input]);
    for (const story of trials.source.stories()) if (story.earlier && (await differs(story))) return story;
    let suspects = this.calls.slice(-MAX_CALLS).filter((call) => call !== input && isPlain(call));
    if (suspects.length === 0 || !(await differsAfter(suspects))) return undefined;
    while (suspects.length > 1) {
      const half = suspects.slice(0, suspects.length >> 1);
      suspects = (await differsAfter(half)) ? half : suspects.slice(half.length);
    }
    return after(suspects);
  }
}
