import { hasTag, type Snapshot } from '@confidence-scorer/executor-api';
import type { HandedOn, Input } from '@confidence-scorer/input-generation';
import type { Trial } from '../sessions/session-pair.js';

/** Enough to bring a handle into the corpus, whose mutants keep it. */
const MAX_INPUTS = 64;
const NAMES_HANDLE = /(^|_)(id|uuid|token|key|code)$|[a-z](Id|Token|Key|Code)$/;

/** Inputs that hand the call a token or an id which an earlier step drew at random, and which no recipe could spell. */
export class Handles {
  private readonly waiting: Input[] = [];
  private left = MAX_INPUTS;

  add({ input, base }: Trial): void {
    if (!base.random || !input.receiver || input.handedOn || this.left <= 0) return;
    const latest = new Map(input.receiver.steps.map(({ member }, index) => [member, base.before?.[index]]));
    const inputs = [...latest].flatMap(([member, result]) =>
      (result?.kind === 'returned' ? handlesIn(result.value) : []).flatMap((handle) =>
        input.args.flatMap((value, argument) =>
          typeof value === 'string' ? [{ ...input, handedOn: { member, ...handle, argument } }] : [],
        ),
      ),
    );
    this.waiting.push(...inputs.slice(0, this.left));
    this.left -= inputs.length;
  }

  take(): Input[] {
    return this.waiting.splice(0);
  }
}

function handlesIn(value: Snapshot): Pick<HandedOn, 'field' | 'isKey'>[] {
  if (typeof value === 'string') return [{}];
  const entries = hasTag(value, 'object') || hasTag(value, 'instance') ? value.entries : [];
  const isKey = hasTag(value, 'object');
  return entries.flatMap(([field, part]) =>
    typeof part === 'string' && NAMES_HANDLE.test(field) ? [{ field, isKey }] : [],
  );
}
