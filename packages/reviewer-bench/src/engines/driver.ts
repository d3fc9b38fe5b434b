import { createModelClient, planChecks, readAnswer, type Question } from '@confidence-scorer/ai-checks';
import { UsageError } from '@confidence-scorer/pipeline';
import { askClaude, askCodex, asOneText, type Said } from './agents.js';
import { isHosted, type Engine, type HostedEngine } from './engine.js';
import { runProgram, type Limits } from './subprocess.js';

/** What goes wrong with one question is its `fault`. It rejects only on `signal`, or where no question can be put. */
export type Driver = (question: Question<unknown>) => Promise<Said & { readonly milliseconds: number }>;

export function createDriver(engine: Engine, limits: Limits): Driver {
  if (isHosted(engine)) return hostedDriver(engine, limits);
  return async (question) => {
    const started = performance.now();
    const said = await askProgram(engine, question, limits);
    const milliseconds = Math.round(performance.now() - started);
    const reading = readAnswer(said.text, question.read);
    if (said.fault || 'value' in reading) return { ...said, milliseconds };
    const reason = `The answer could not be read: ${reading.problem}.`;
    return { ...said, milliseconds, fault: { kind: 'unreadable', reason } };
  };
}

async function askProgram(
  engine: Exclude<Engine, HostedEngine>,
  question: Question<unknown>,
  limits: Limits,
): Promise<Said> {
  switch (engine.provider) {
    case 'claude':
      return askClaude(engine, question, limits);
    case 'codex':
      return askCodex(engine, question, limits);
    case 'command': {
      const { stdout, fault } = await runProgram(engine.command, asOneText(question), limits);
      return { text: stdout, fault };
    }
  }
}

function hostedDriver(engine: HostedEngine, limits: Limits): Driver {
  const [planned] = planChecks({ second_reviewer: engine }, limits.env).second_reviewer.models;
  if (planned?.problem) throw new UsageError(`${engine.label}: ${planned.problem}`);
  // No cache, as a repeat has to be a new answer; and no queue, as the caller limits what is under way.
  const client = createModelClient({ ...limits, maxParallel: Infinity });
  return async (question) => {
    const reply = await client.ask(engine, question);
    const { milliseconds, inputTokens: input, outputTokens: output } = reply.usage;
    const tokens = input + output > 0 ? { input, output } : undefined;
    return { text: reply.text, fault: reply.ok ? undefined : reply.fault, tokens, milliseconds };
  };
}
