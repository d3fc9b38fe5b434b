import type { LoadRequest, Outcome, RunRequest } from '@confidence-scorer/executor-api';
import type { Input } from '@confidence-scorer/input-generation';
import { quit, receive, send } from './channel.js';
import { containWithoutSandbox } from './containment/contain.js';
import { finishRows, hasUsedRows, startRows } from './database/phases.js';
import { slipping } from './instrument/counting/slipping.js';
import { loadTarget, prepareProcess } from './load/load.js';
import type { Target } from './load/target.js';
import { drive, type Task } from './run/event-loop.js';
import { release } from './run/release.js';
import { runSurrounded } from './run/surrounded.js';
import { runInput } from './run/trial.js';

const REPLY_INTERVAL_SECONDS = 0.25;
const uptime = process.uptime.bind(process);

function* runWithRows(target: Target, input: Input, request: RunRequest): Task<Outcome> {
  startRows(input, request.seed);
  const outcome = yield* (input.surroundings ? runSurrounded : runInput)(target, input, request);
  return hasUsedRows() ? yield* finishRows(outcome, () => runWithRows(target, input, request)) : outcome;
}

function* run(target: Target, request: RunRequest): Task<void> {
  let outcomes: Outcome[] = [];
  let lastReply = uptime();
  slipping.site = request.slip ?? 0;
  for (const input of request.inputs) {
    outcomes.push(yield* runWithRows(target, input, request));
    if (uptime() - lastReply < REPLY_INTERVAL_SECONDS) continue;
    send({ type: 'outcomes', outcomes });
    outcomes = [];
    lastReply = uptime();
  }
  slipping.site = 0;
  if (outcomes.length > 0 || request.inputs.length === 0) send({ type: 'outcomes', outcomes });
}

function* serveFunction(load: LoadRequest, root: string): Task<void> {
  const target = yield* loadTarget(load, root);
  send('reason' in target ? target : { type: 'loaded', probes: [], hazard: target.hazard });
  for (let request = receive(); request.type !== 'release'; request = receive()) {
    if ('reason' in target) send(target);
    else if (request.type === 'run') yield* run(target, request);
    else if (request.type === 'describe' && target.signature) send({ type: 'described', signature: target.signature });
    else send({ type: 'failed', stage: 'describe', reason: `a JavaScript executor cannot ${request.type} now` });
  }
}

function* answerRequests(): Task<void> {
  const first = receive() as LoadRequest;
  if (first.visible) containWithoutSandbox(first.visible);
  const root = prepareProcess(first);
  for (let load = first; ; load = receive() as LoadRequest) {
    yield* serveFunction(load, root);
    if (!(yield* release(load.memoryMegabytes))) quit();
    send({ type: 'released' });
  }
}

export function serve(): void {
  drive(answerRequests());
}
