import { plainLine } from '@confidence-scorer/report';
import { runProgram } from './program.js';

const SIGNAL_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };
const CLEAN_UP_MILLISECONDS = 15_000;

const interruption = new AbortController();
let signalCode: number | undefined;
for (const [name, code] of Object.entries(SIGNAL_CODES)) {
  // Not `once`: npm passes a Ctrl-C on to a process that already got it, and that must not cut the clean-up short.
  process.on(name, () => {
    signalCode ??= code;
    interruption.abort();
    setTimeout(() => process.exit(signalCode), CLEAN_UP_MILLISECONDS).unref();
  });
}
// A reader that has seen enough, such as `head`, does not change the verdict.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});
// Node's own code for a crash is 1, which here says that the gate failed.
process.on('uncaughtException', (error) => {
  const trace = (error.stack ?? String(error)).split('\n').map(plainLine).join('\n');
  process.stderr.write(`confidence-score failed: ${trace}\n`);
  process.exit(2);
});

const { argv, env, stdout, stderr } = process;
const code = await runProgram(argv.slice(2), {
  env,
  stdout,
  stderr,
  openInput: () => process.stdin,
  signal: interruption.signal,
});
process.exitCode = signalCode ?? code;
