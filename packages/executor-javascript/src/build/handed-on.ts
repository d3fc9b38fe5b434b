import type { Input } from '@confidence-scorer/input-generation';
import { asCode } from '../realm/intrinsics.js';
import type { Members } from '../realm/kinds.js';

/** Puts what a step gave in the place of an argument. `results` are those of the receiver's steps. */
export function handOn({ receiver, handedOn }: Input, results: readonly unknown[], args: unknown[]): void {
  const step = receiver?.steps.findLastIndex(({ member }) => member === handedOn?.member) ?? -1;
  if (!handedOn || step === -1 || handedOn.argument >= args.length) return;
  const { field, argument } = handedOn;
  const handle = field === undefined ? results[step] : asCode(() => (results[step] as Members)[field]);
  if (typeof handle !== 'string') throw new Error(`${handedOn.member} gives no text to hand on`);
  args[argument] = handle;
}
