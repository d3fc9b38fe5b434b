/** Runs one input from start to end, and gives its outcome. */
import { type ModuleView, type Outcome, PAGE_GAP, type Result, type RunRequest } from '@confidence-scorer/executor-api';
import type { Input, InstanceRecipe, Step } from '@confidence-scorer/input-generation';
import { stageFor } from '../adapters/adapter.js';
import { standInForClients } from '../build/clients.js';
import { handOn } from '../build/handed-on.js';
import { buildAll, construct } from '../build/recipes.js';
import { allow, budget, reading } from '../instrument/counting/budget.js';
import { clearCounters, reportPath } from '../instrument/counting/counters.js';
import { finishTracing, startTracing } from '../instrument/counting/tracing.js';
import { resetPage } from '../load/browser.js';
import type { Target } from '../load/target.js';
import { askSilent, hasReaders, lookAt, withAnswers } from '../observe/arguments.js';
import { layoutOf } from '../observe/classes.js';
import { takeListeners } from '../observe/emitters.js';
import { explain } from '../observe/endings.js';
import { use } from '../observe/members.js';
import { type Draft, scene } from '../observe/scene.js';
import { sharingOf } from '../observe/sharing.js';
import { snapshot } from '../observe/snapshot.js';
import type { Instance } from '../observe/walker.js';
import { asCode } from '../realm/intrinsics.js';
import { isObject } from '../realm/kinds.js';
import { called, takeWants } from '../routes/watch.js';
import { hasTimers } from '../world/timers.js';
import { finishInput, startCall, startInput } from '../world/world.js';
import { attempt, observe } from './attempt.js';
import { drain, runOut, settle, type Task } from './event-loop.js';
import { watchModule } from './module-state.js';

const NOT_CALLED: Result = { kind: 'returned', value: null };
const MAX_LEFTOVER_TIMERS = 32;

/** What is still to be looked at, of an input that ran to its end. */
interface Played {
  readonly receiver: unknown;
  readonly args: unknown[];
  readonly silent: ReadonlyMap<object, Instance>;
  /** The steps were on a function or a plain object, whose work may be to change the call's arguments. */
  usedClosure?: boolean;
  lookAtModule?: () => ModuleView[];
}

export function* runInput(target: Target, input: Input, request: RunRequest): Task<Outcome> {
  const outcome: Draft = { result: NOT_CALLED, steps: 0, path: 0 };
  startInput(request.seed, input.reply);
  clearCounters();
  reading.steps = 0;
  allow(request.steps);
  if (input.kwargs) standInForClients(input);
  if (request.trace) startTracing();

  if (target.play && !request.withoutCall) yield* target.play(input, outcome);
  const played = target.play ? undefined : yield* play(target, input, request, outcome);
  const stage = stageFor(input.onResult);
  if (stage) {
    asCode(stage.close);
    drain();
  }
  outcome.steps = request.steps - Math.max(budget.left, 0) + reading.steps;
  const leftWork = scene.busy || hasTimers();
  const hadEnded = budget.ending !== undefined;
  if (leftWork) yield* runOut(MAX_LEFTOVER_TIMERS, Infinity);
  if (leftWork && !hadEnded && (hasTimers() || budget.ending?.kind === 'hung'))
    outcome.aftermath = { unfinished: true };
  const listeners = takeListeners();
  if (played && !budget.ending) {
    if (listeners.length > 0) outcome.listeners = listeners;
    yield* lookAtAftermath(played, leftWork, outcome);
  }
  if (budget.ending?.kind === 'exited' && !input.later && !input.onResult) outcome.result = budget.ending;

  if (request.trace) {
    const comparisons = finishTracing();
    if (comparisons.length > 0) outcome.comparisons = comparisons;
  }
  reportPath(outcome);
  outcome.wants = takeWants();
  allow(request.steps);
  resetPage();
  finishInput(outcome);
  const args = played?.args;
  if (args && outcome.args?.some((seen, index) => hasReaders(seen, args[index]))) {
    // In a scene of their own, so that what they do is no part of the outcome.
    startInput(request.seed, input.reply);
    outcome.args = outcome.args.map((seen, index) => withAnswers(seen, args[index]));
    drain();
    finishInput({ ...outcome });
  }
  return outcome;
}

function* lookAtAftermath(played: Played, leftWork: boolean, outcome: Draft): Task<void> {
  const { receiver, args, usedClosure, lookAtModule } = played;
  const unfinished = hasTimers();
  if ((leftWork || usedClosure) && (outcome.args || receiver)) {
    const state = receiver ? yield* observe(receiver, receiver) : undefined;
    outcome.aftermath = { args: lookAt(args), state, ...(unfinished && { unfinished }) };
  }
  if (lookAtModule && !unfinished) outcome.module = lookAtModule();
  askSilent(played.silent);
}

function* play(
  target: Target,
  input: Input,
  { withoutCall, glance }: RunRequest,
  outcome: Draft,
): Task<Played | undefined> {
  const earlierResults: unknown[] = [];
  let receiver: unknown;
  let args: unknown[];
  try {
    if (input.receiver) receiver = yield* buildReceiver(input.receiver);
    if (input.receiver || input.earlier) yield* playBefore(target, input, receiver, outcome, earlierResults);
    if (budget.ending) {
      outcome.result = budget.ending;
      return undefined;
    }
    called.args = args = buildAll(input.args);
    if (input.handedOn) handOn(input, earlierResults, args);
  } catch (error) {
    outcome.result = { kind: 'unbuilt', reason: explain(error) };
    return undefined;
  } finally {
    if (scene.touched) startCall();
  }

  const silent = new Map<object, Instance>();
  const played: Played = { receiver, args, silent };
  if (withoutCall) outcome.args = lookAt(args);
  else {
    const steps = input.onResult ?? [];
    const keep = steps.length > 0 || target.kind === 'constructor';
    const lookAtModule = glance ? undefined : watchModule(args);
    const { result, value } = yield* attempt(() => target.call(receiver, args, input.access), receiver, keep, silent);
    outcome.result = result;
    if (budget.ending || result.kind === 'hung') return undefined;
    // A generator's body runs as it is read, so this comes after the result.
    if (!glance) outcome.args = lookAt(args);
    if (!glance && !stageFor(steps)) Object.assign(outcome, sharingOf(value, receiver, args, earlierResults));
    if (steps.length > 0 && result.kind === 'returned') {
      outcome.onResult = yield* takeSteps(value, steps, true);
      played.usedClosure = isObject(value) && !stageFor(steps) && !layoutOf(value).own;
    }
    // What later steps on the receiver do to the module is not this call's doing.
    if (!input.receiver) played.lookAtModule = lookAtModule;
    else if (lookAtModule && !budget.ending) outcome.module = lookAtModule();
  }
  if (glance || budget.ending) return undefined;
  if (input.receiver && input.later?.length) outcome.later = yield* takeSteps(receiver, input.later);
  if (input.receiver && !budget.ending) outcome.state = yield* observe(receiver, receiver);
  return budget.ending ? undefined : played;
}

function* buildReceiver(recipe: InstanceRecipe): Task<unknown> {
  const made = construct(recipe);
  drain();
  if (!(made instanceof Promise)) return made;
  const settled = yield* settle(made);
  if (settled && 'value' in settled) return settled.value;
  throw settled ? settled.error : new Error('its factory never settles');
}

function* playBefore(target: Target, input: Input, receiver: unknown, outcome: Draft, values: unknown[]): Task<void> {
  const before = yield* takeSteps(receiver, input.receiver?.steps ?? [], false, values);
  for (const call of input.earlier ?? []) {
    if (budget.ending) break;
    const args = buildAll(call.args);
    const { result, value } = yield* attempt(() => target.call(receiver, args, input.access), receiver);
    before.push(result);
    values.push(value);
  }
  if (before.length > 0) outcome.before = before;
}

/** `withArgs` is for a returned function, whose whole work may be to change its arguments. */
function* takeSteps(owner: unknown, steps: readonly Step[], withArgs = false, values?: unknown[]): Task<Result[]> {
  const results: Result[] = [];
  const stage = stageFor(steps);
  for (const step of steps) {
    const { member, access, args: recipes } = step;
    if (budget.ending || scene.gaps.has(PAGE_GAP)) break;
    try {
      const args = buildAll(recipes);
      const { result, value } = yield* attempt(
        () => (stage ? stage.take(step, args) : use(owner, member, access, args)),
        owner,
      );
      values?.push(value);
      const shown = withArgs && result.kind === 'returned' && args.some(isObject);
      results.push(shown ? { ...result, args: args.map((argument) => snapshot(argument)) } : result);
    } catch (error) {
      results.push({ kind: 'unbuilt', reason: explain(error) });
    }
  }
  return results;
}
