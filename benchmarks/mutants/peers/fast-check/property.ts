import { inspect, isDeepStrictEqual } from 'node:util';
import { runInNewContext } from 'node:vm';
import type { Side, Signature, SignatureRequest } from '@confidence-scorer/input-generation';
import fc, { type Arbitrary } from 'fast-check';
import type { Attempt } from '../../row.js';
import { Arbitraries } from './arbitraries.js';
import { observe } from './observe.js';
import { loadRevision, memberOf, type Revision } from './revision.js';

export interface Request {
  readonly subject: SignatureRequest;
  readonly signature: Signature;
  readonly seed: number;
  readonly code: Readonly<Record<Side, string>>;
}

/** Ten times fast-check's default. */
const RUNS = 1000;
/** A huge count can keep the base busy for ever. The property then starts again with the next seed. */
const MILLISECONDS = 500;
const CPU_MICROSECONDS = 1_000_000;
/** A head that runs out of time is a kill only where the base took no longer than this on the same input. */
const AT_ONCE_MILLISECONDS = 2;
/** The language's own errors, as against those that the library throws on purpose. */
const CRASH = /is not |Cannot |call stack|Invalid (typed )?(array|string) length/;

interface Outcome {
  readonly given?: unknown;
  readonly seen: readonly unknown[];
  /** The input could not be built, or was not of the function's type after all. */
  readonly invalid: boolean;
}
type Trial = (revision: Revision) => Outcome;

/** The property "both versions do the same", as one would write it by hand. */
export function attempt({ subject, signature, seed, code }: Request): Attempt {
  const [base, head] = [loadRevision(code.base), loadRevision(code.head)];
  let witness: string | undefined;
  let inHead: { trial: Trial; given: unknown; baseTime: number } | undefined;
  let [runs, valid] = [0, 0];
  const property = fc.property(trialsOf(subject, signature), (trial) => {
    runs++;
    const started = performance.now();
    const { given, seen, invalid } = trial(base);
    if (invalid) return true;
    valid++;
    inHead = { trial, given, baseTime: performance.now() - started };
    const after = trial(head).seen;
    inHead = undefined;
    // A base that disagrees with itself proves nothing.
    if (isDeepStrictEqual(seen, after) || !isDeepStrictEqual(seen, trial(base).seen)) return true;
    witness = show(given, seen, after);
    return false;
  });

  const before = process.cpuUsage();
  for (let start = 0; process.cpuUsage(before).user < CPU_MICROSECONDS; start++) {
    const ended = endsInTime(() =>
      fc.check(property, { seed: seed + start, numRuns: RUNS - runs, endOnFailure: true }),
    );
    if (witness !== undefined) return { killed: true, witness };
    if (ended) break;
    const stuck = inHead;
    inHead = undefined;
    if (stuck && stuck.baseTime < AT_ONCE_MILLISECONDS && !endsInTime(() => stuck.trial(head))) {
      return { killed: true, witness: show(stuck.given, 'never ends') };
    }
  }
  return valid > 0 ? { killed: false } : { killed: false, fault: 'no valid input' };
}

function trialsOf({ file, name, kind }: SignatureRequest, signature: Signature): Arbitrary<Trial> {
  const arbitraries = new Arbitraries(signature.definitions);
  const { receiver, forms, resultMembers } = signature;
  const [member = '', ...path] = name.split('.').reverse();
  const ownerIn = (revision: Revision): unknown =>
    path.length > 0 ? revision({ module: file, name: path.toReversed().join('.') }) : undefined;
  const drawn = fc.record({
    owner: receiver ? arbitraries.of(receiver) : fc.constant(ownerIn),
    form: fc.oneof(
      ...forms.map(({ access, parameters }) => fc.tuple(fc.constant(access), arbitraries.arguments(parameters))),
    ),
    later: arbitraries.uses(receiver?.members),
    onResult: arbitraries.uses(resultMembers),
  });

  return drawn.map(({ owner: makeOwner, form: [access, makeArguments], later, onResult }) => (revision) => {
    pinRandom();
    const seen: unknown[] = [];
    let given: unknown;
    try {
      const [owner, args] = [makeOwner(revision), makeArguments(revision)];
      given = observe(makeArguments(revision));
      const found = owner === undefined ? revision({ module: file, name }) : memberOf(owner, member);
      const result: unknown =
        kind === 'constructor'
          ? Reflect.construct((owner ?? found) as () => unknown, args)
          : access === 'get'
            ? found
            : access === 'set'
              ? Reflect.set(owner as object, member, args[0])
              : Reflect.apply(found as () => unknown, owner, args);
      seen.push(observe(result), observe(args));
      for (const use of onResult) seen.push(observe(use(result, revision)));
      for (const use of later) seen.push(observe(use(owner, revision)));
      return { given, seen, invalid: false };
    } catch (error) {
      const crashed =
        seen.length === 0 && (error instanceof TypeError || error instanceof RangeError) && CRASH.test(error.message);
      return { given, seen: [...seen, { throws: observe(error) }], invalid: given === undefined || crashed };
    }
  });
}

function pinRandom(): void {
  let state = 1;
  Math.random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

function endsInTime(run: () => unknown): boolean {
  try {
    runInNewContext('run()', { run }, { timeout: MILLISECONDS });
    return true;
  } catch (error) {
    if (memberOf(error, 'code') === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
    throw error;
  }
}

function show(...values: unknown[]): string {
  return values
    .map((value) => inspect(value, { depth: 4, breakLength: Infinity, compact: true }).slice(0, 200))
    .join(' / ');
}
