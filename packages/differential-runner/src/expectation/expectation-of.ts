import {
  type Dialect,
  EMIT,
  hasTag,
  type Outcome,
  PINNED_TIME,
  type Result,
  type Snapshot,
} from '@confidence-scorer/executor-api';
import { actionOf, requestOf, type Input, keyOf } from '@confidence-scorer/input-generation';
import type { Aspect, Difference } from '../compare/difference.js';
import { contrast } from '../compare/equality.js';
import type { Finding } from '../confirm/finding.js';
import type { Trial } from '../sessions/session-pair.js';
import { withAllItNeeds } from '../surroundings/needs.js';
import { after, type Setting, tellApart, tellResultsApart } from './assertions.js';
import type { Choices } from './choices.js';
import type { Assertion, Ending, Expectation, ExpectedResponse, Untestable } from '../expected.js';
import { hazardIn } from './hazards.js';
import { expectedResponse } from './responses.js';

/** A test waits in real time. */
const MAX_WAIT_MILLISECONDS = 1000;
const EFFECTS = {
  file: 'it changes a file or its process',
  request: 'it makes a request',
  subprocess: 'it starts a process',
  row: 'it writes to a database',
  refused: 'it reaches outside the repository',
};

const ASPECTS: Readonly<Partial<Record<Aspect['of'], string>>> = {
  sharing: 'it is about which objects the result shares, and not about their values',
  aftermath: 'it shows only after the timers, tasks or steps that follow the call',
  given: "it shows in the arguments of the object's constructor",
  listeners: "it shows in an emitter's listeners",
  module: "it shows in the module's state, which a test would leave changed",
};

/** The base's side of a finding, as data from which a test can be written. */
export function expectationOf(
  { trial, difference }: Finding,
  { choices, unexplained }: Choices,
  dialect: Dialect,
): Expectation | ExpectedResponse | Untestable {
  const obstacle = obstacleIn(trial, difference, dialect) ?? hazardIn(trial) ?? obstacleInSurroundings(trial);
  if (obstacle !== undefined) return { untestable: obstacle };
  const request = requestOf(trial.input);
  if (request) return expectedResponse(trial, request, difference);
  if (trial.signature?.schema) return { untestable: 'it is a schema, which is not called as a function is' };
  if (actionOf(trial.input)) return { untestable: 'it needs the request that calls it' };
  if (unexplained.length > 0)
    return { untestable: `no plain rule gives the answers of the stand-in ${unexplained[0]}` };
  const { base, head } = trial;
  const steady = !base.random && (dialect.testing.equalsCollaborators || !hasCollaboratorWithData(trial.input));
  const instant = trial.input.surroundings?.find((one) => one.kind === 'instant')?.value;
  const assertion = assertionOf(trial, difference, { dialect, steady });
  if (!assertion) return { untestable: 'the value that differs cannot be written down' };
  const endings = (results: readonly Result[] = []): Ending[] => results.map(endingOf);
  return {
    version: 1,
    ...('area' in difference
      ? { area: difference.area, index: difference.index }
      : { area: 'calls', index: 0, standIn: difference.name }),
    ...assertion,
    ...(difference.kind === 'ending' &&
      isPromise(difference.base) &&
      !isPromise(difference.head) && { onlyBasePromises: true }),
    endings: {
      before: endings(base.before),
      result: endings([base.result]),
      onResult: endings(base.onResult),
      later: endings(base.later),
    },
    choices,
    ...((base.readClock || head.readClock) && { now: instant?.toString() ?? PINNED_TIME }),
  };
}

function obstacleIn({ input, base, head }: Trial, difference: Difference, dialect: Dialect): string | undefined {
  const inSteps = dialect.testing.obstacleIn(input, differingMember(input, difference));
  if (inSteps !== undefined) return inSteps;
  if (difference.kind === 'value' && difference.aspect && difference.aspect.of !== 'error')
    return ASPECTS[difference.aspect.of];
  if (difference.kind === 'call' && difference.name === EMIT) return 'it shows in the events of a real emitter';
  const results = [base, head].flatMap(resultsOf);
  if (results.some(({ kind }) => kind === 'hung')) return 'one version never ends';
  if (results.some(({ kind }) => kind === 'exited')) return 'one version exits the process';
  if (results.some(({ kind }) => kind === 'unbuilt')) return 'one of its steps cannot be built';
  if (base.database ?? head.database) return 'it needs a database, and a test would write to the real one';
  const [effect] = [...(base.effects ?? []), ...(head.effects ?? [])];
  if (effect) return `${EFFECTS[effect.kind]}, which a test would really do`;
  const waited = Math.max(base.waited ?? 0, head.waited ?? 0);
  const mayComeLate = dialect.testing.timersOutliveCalls && difference.kind === 'call' && !isPromise(base.result);
  const needsTimers =
    waited > MAX_WAIT_MILLISECONDS || (waited > 0 && (base.readClock || head.readClock || mayComeLate));
  return needsTimers ? 'it depends on time passing' : undefined;
}

function obstacleInSurroundings(trial: Trial): string | undefined {
  const { surroundings = [] } = withAllItNeeds(trial);
  if (surroundings.some(({ kind }) => kind === 'file')) return 'it needs a file, which a test would really change';
  const atLoad = [trial.base, trial.head].flatMap(({ asked = [] }) => asked.filter((ask) => ask.atLoad).map(keyOf));
  const isEarly =
    surroundings.length > (trial.input.surroundings?.length ?? 0) ||
    surroundings.some((one) => atLoad.includes(keyOf(one)));
  return isEarly ? 'its module reads its surroundings as it loads, before a test can arrange them' : undefined;
}

function differingMember(input: Input, difference: Difference): string | undefined {
  if (difference.kind !== 'value' || (difference.area !== 'onResult' && difference.area !== 'later')) return undefined;
  return input[difference.area]?.[difference.index]?.member;
}

function resultsOf({ before = [], result, onResult = [], later = [] }: Outcome): Result[] {
  return [...before, result, ...onResult, ...later];
}

function assertionOf({ base, head }: Trial, difference: Difference, setting: Setting): Assertion | undefined {
  switch (difference.kind) {
    case 'effect':
      return undefined;
    case 'call': {
      const callsOf = ({ calls = [] }: Outcome): Snapshot[] =>
        calls.filter(({ name }) => name === difference.name).map(({ args }) => args);
      const [old, now] = [callsOf(base), callsOf(head)];
      const inOrder = contrast(old, now, setting.dialect).mismatches;
      return tellApart(old, now, {
        ...setting,
        at: difference.at ?? inOrder.find(({ path }) => /^\[\d+\]$/.test(path)),
      });
    }
    case 'ending':
      return tellEndingsApart(difference.base, difference.head, setting);
    case 'value': {
      const { area, index, whole, at } = difference;
      const isThrown = difference.aspect?.of === 'error';
      const inner = tellApart(whole[0], whole[1], { ...setting, at, steady: setting.steady && !isThrown });
      const result =
        area === 'result' ? base.result : area === 'onResult' || area === 'later' ? base[area]?.[index] : undefined;
      const read = isThrown ? after({ to: 'error' }, inner) : inner;
      return result && isPromise(result) ? after({ to: 'awaited' }, read) : read;
    }
  }
}

function tellEndingsApart(base: Result, head: Result, setting: Setting): Assertion | undefined {
  if (isPromise(base) === isPromise(head)) return tellResultsApart(base, head, setting);
  // The test asks for the promise itself, or else must find a value that no promise is.
  return (
    tellResultsApart(base, undefined, setting) ??
    (isPromise(base) ? { path: [{ to: 'awaited' }], claims: [] } : undefined)
  );
}

function isPromise(result: Result): boolean {
  return 'promise' in result && result.promise === true;
}

function endingOf(result: Result): Ending {
  const iterator = result.kind === 'returned' && hasTag(result.value, 'iterator') ? result.value : undefined;
  const read = iterator && {
    count: iterator.items.length + Number(Boolean(iterator.end)),
    async: Boolean(iterator.async),
  };
  return {
    ...(isPromise(result) && { promise: true }),
    ...((result.kind === 'threw' || iterator?.end?.kind === 'threw') && { threw: true }),
    ...(read && { read }),
  };
}

/** Its snapshot shows its data and not its methods, so no literal equals it. */
function hasCollaboratorWithData(part: unknown): boolean {
  if (typeof part !== 'object' || part === null) return false;
  const { $, members } = part as { $?: string; members?: [string, { $?: string } | null][] };
  if ($ === 'collaborator' && members?.some(([, member]) => member?.$ !== 'callback')) return true;
  return Object.values(part).some(hasCollaboratorWithData);
}
