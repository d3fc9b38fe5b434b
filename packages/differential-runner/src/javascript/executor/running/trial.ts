/** Runs one input from start to end, and gives its outcome. */
import type { Input, InstanceRecipe, Step } from '@confidence-scorer/input-generation';
import type { RunRequest } from '../../../protocol/messages.js';
import { type Outcome, PAGE_GAP, type Result } from '../../../protocol/outcome.js';
import { allow, budget, reading } from '../counting/budget.js';
import { clearCounters, reportPath } from '../counting/counters.js';
import { finishTracing, startTracing } from '../counting/tracing.js';
import { resetPage } from '../loading/browser.js';
import type { Target } from '../loading/target.js';
import { closeView, needsView, takeViewStep } from '../react/view.js';
import { isObject } from '../values/kinds.js';
import { use } from '../values/members.js';
import { buildAll, construct } from '../values/recipes.js';
import { snapshot } from '../values/snapshot.js';
import { asCode } from '../world/intrinsics.js';
import { type Draft, scene } from '../world/scene.js';
import { hasTimers } from '../world/timers.js';
import { finishInput, startCall, startInput } from '../world/world.js';
import { hasReaders, lookAt, withAnswers } from './arguments.js';
import { attempt, observe } from './attempt.js';
import { explain } from './endings.js';
import { drain, runOut, settle, type Task } from './event-loop.js';

const NOT_CALLED: Result = { kind: 'returned', value: null };
const MAX_LEFTOVER_TIMERS = 32;

export function* runInput(target: Target, input: Input, request: RunRequest): Task<Outcome> {
  const outcome: Draft = { result: NOT_CALLED, steps: 0, path: 0 };
  startInput(request.seed, input.reply);
  clearCounters();
  reading.steps = 0;
  allow(request.steps);
  if (request.trace) startTracing();

  const args = yield* play(target, input, request, outcome);
  if (input.onResult && needsView(input.onResult)) {
    asCode(closeView);
    drain();
  }
  outcome.steps = request.steps - Math.max(budget.left, 0) + reading.steps;
  if (scene.busy || hasTimers()) yield* runOut(MAX_LEFTOVER_TIMERS, Infinity);
  if (budget.ending?.kind === 'exited' && !input.later && !input.onResult) outcome.result = budget.ending;

  if (request.trace) {
    const comparisons = finishTracing();
    if (comparisons.length > 0) outcome.comparisons = comparisons;
  }
  reportPath(outcome);
  allow(request.steps);
  resetPage();
  finishInput(outcome);
  if (args && outcome.args?.some((seen, index) => hasReaders(seen, args[index]))) {
    // In a scene of their own, so that what they do is no part of the outcome.
    startInput(request.seed, input.reply);
    outcome.args = outcome.args.map((seen, index) => withAnswers(seen, args[index]));
    drain();
    finishInput({ ...outcome });
  }
  return outcome;
}

/** Gives the arguments, if the input ran to its end. */
function* play(
  target: Target,
  input: Input,
  { withoutCall, glance }: RunRequest,
  outcome: Draft,
): Task<unknown[] | undefined> {
  let receiver: unknown;
  let args: unknown[];
  try {
    if (input.receiver) receiver = yield* buildReceiver(input.receiver);
    if (input.receiver || input.earlier) yield* playBefore(target, input, receiver, outcome);
    if (budget.ending) {
      outcome.result = budget.ending;
      return undefined;
    }
    args = buildAll(input.args);
  } catch (error) {
    outcome.result = { kind: 'unbuilt', reason: explain(error) };
    return undefined;
  } finally {
    if (scene.touched) startCall();
  }

  if (withoutCall) outcome.args = lookAt(args);
  else {
    const steps = input.onResult ?? [];
    const keep = steps.length > 0 || target.kind === 'constructor';
    const { result, value } = yield* attempt(() => target.call(receiver, args, input.access), receiver, keep);
    outcome.result = result;
    if (budget.ending || result.kind === 'hung') return undefined;
    // A generator's body runs as it is read, so this comes after the result.
    if (!glance) outcome.args = lookAt(args);
    if (steps.length > 0 && result.kind === 'returned') outcome.onResult = yield* takeSteps(value, steps, true);
  }
  if (glance || budget.ending) return undefined;
  if (input.receiver && input.later?.length) outcome.later = yield* takeSteps(receiver, input.later);
  if (input.receiver && !budget.ending) outcome.state = yield* observe(receiver, receiver);
  return budget.ending ? undefined : args;
}

function* buildReceiver(recipe: InstanceRecipe): Task<unknown> {
  const made = construct(recipe);
  drain();
  if (!(made instanceof Promise)) return made;
  const settled = yield* settle(made);
  if (settled && 'value' in settled) return settled.value;
  throw settled ? settled.error : new Error('its factory never settles');
}

function* playBefore(target: Target, input: Input, receiver: unknown, outcome: Draft): Task<void> {
  const before = yield* takeSteps(receiver, input.receiver?.steps ?? []);
  for (const call of input.earlier ?? []) {
    if (budget.ending) break;
    const args = buildAll(call.args);
    before.push((yield* attempt(() => target.call(receiver, args, input.access), receiver)).result);
  }
  if (before.length > 0) outcome.before = before;
}

/** `withArgs` is for a returned function, whose whole work may be to change its arguments. */
function* takeSteps(owner: unknown, steps: readonly Step[], withArgs = false): Task<Result[]> {
  const results: Result[] = [];
  const viewed = needsView(steps);
  for (const step of steps) {
    const { member, access, args: recipes } = step;
    if (budget.ending || scene.gaps.has(PAGE_GAP)) break;
    try {
      const args = buildAll(recipes);
      const { result } = yield* attempt(
        () => (viewed ? takeViewStep(step, args) : use(owner, member, access, args)),
        owner,
      );
      const shown = withArgs && result.kind === 'returned' && args.some(isObject);
      results.push(shown ? { ...result, args: args.map((argument) => snapshot(argument)) } : result);
    } catch (error) {
      results.push({ kind: 'unbuilt', reason: explain(error) });
    }
  }
  return results;
}
