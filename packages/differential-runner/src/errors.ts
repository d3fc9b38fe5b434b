/** The run as a whole cannot go on. The message has the cause and the remedy. */
export class RunnerError extends Error {
  override readonly name = 'RunnerError';
}
