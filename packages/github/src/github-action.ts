// The program that the steps of action.yml start.
import { runStep } from './action/run-step.js';
import { Runner } from './action/runner.js';

const cancellation = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => cancellation.abort());

const runner = new Runner(process.env, (text) => process.stdout.write(text), cancellation.signal);
process.exitCode = await runStep(process.argv[2] ?? '', runner);
