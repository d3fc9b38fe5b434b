import { type Side, type Signature, type SignatureRequest, Wiring } from '@confidence-scorer/input-generation';
import { onBothSides, type Sides } from '../sides.js';
import { allCallersWereEdited, type Comparable, signatureRequest } from './comparable.js';

/** Both versions' signatures, in which what the head newly requires has the values that its callers pass. */
export async function describeWired<Answer extends Signature | undefined>(
  target: Comparable,
  describe: (side: Side, request: SignatureRequest) => Promise<Answer>,
): Promise<Sides<Signature | Answer>> {
  const { base, head } = await onBothSides((side) => describe(side, signatureRequest(target, side)));
  if (!base || !head) return { base, head };
  const { file, name, kind } = target.head;
  const own = kind === 'constructor' ? name.replace(/\.[^.]+$/, '') : kind === 'function' ? name : undefined;
  const wiring = new Wiring(base, head, {
    self: own === undefined ? undefined : { module: file, name: own },
    // Callers that were all edited with it judge it themselves, and those of an entry point are not in the repository.
    addsArguments: !target.entryPoint && !allCallersWereEdited(target),
  });
  const callsOf = wiring.callees;
  if (callsOf.length === 0) return { base, head };
  const answer = await describe('head', { ...signatureRequest(target, 'head'), callsOf });
  return wiring.apply(answer?.calls ?? []);
}
