import type { LoadRequest, Outcome, RunRequest } from '@confidence-scorer/executor-api';
import { quit, receive, send } from './channel.js';
import { containWithoutSandbox } from './containment/contain.js';
import { giveUpIfRefused } from './containment/uncontained.js';
import { loadTarget } from './load/load.js';
import type { Target } from './load/target.js';
import { drive, type Task } from './run/event-loop.js';
import { runInput } from './run/trial.js';

const REPLY_INTERVAL_SECONDS = 0.25;
const uptime = process.uptime.bind(process);

function* run(target: Target, request: RunRequest): Task<void> {
  let outcomes: Outcome[] = [];
  let lastReply = uptime();
  for (const input of request.inputs) {
    outcomes.push(yield* runInput(target, input, request));
    if (uptime() - lastReply < REPLY_INTERVAL_SECONDS) continue;
    send({ type: 'outcomes', outcomes });
    outcomes = [];
    lastReply = uptime();
  }
  if (outcomes.length > 0 || request.inputs.length === 0) send({ type: 'outcomes', outcomes });
}

function* answerRequests(): Task<void> {
  const load = receive() as LoadRequest;
  if (load.visible) containWithoutSandbox(load.visible);
  const target = yield* loadTarget(load);
  if ('reason' in target) {
    if (target.stage === 'load') giveUpIfRefused();
    send(target);
    quit();
  }
  send({ type: 'loaded', probes: [] });
  for (;;) {
    const request = receive();
    if (request.type === 'run') yield* run(target, request);
    else if (request.type === 'release') quit();
    else send({ type: 'failed', stage: 'describe', reason: `a JavaScript executor cannot ${request.type} now` });
  }
}

export function serve(): void {
  drive(answerRequests());
}
