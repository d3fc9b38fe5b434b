import { Obstacle } from '@confidence-scorer/executor-api';

/** The run as a whole cannot go on. The message has the cause and the remedy. */
export class RunnerError extends Error {
  override readonly name = 'RunnerError';
}

/** The system refused the engine something, such as space or a descriptor. That says nothing about any function. */
export function isMachineFault(error: unknown): boolean {
  const { code = '', syscall } = (error ?? {}) as NodeJS.ErrnoException;
  const isExhausted = syscall !== undefined && /^(ENOSPC|EDQUOT|EROFS|EMFILE|ENFILE|ENOMEM|EAGAIN)$/.test(code);
  return isExhausted || error instanceof RunnerError;
}

/** The deadline came, or a later process did not load. What was confirmed before that stands. */
export function cutsShort(error: unknown, deadline: AbortSignal | undefined): boolean {
  return deadline?.aborted === true || (error instanceof Obstacle && error.stage === 'load');
}
