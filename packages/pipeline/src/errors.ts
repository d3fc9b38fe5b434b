/** Wrong options or configuration. The message is one line, with the cause and the remedy. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}

const EXPECTED = new Set(['UsageError', 'RepositoryError', 'RunnerError', 'ReportError']);

/** Whether an error's message is meant for the user. Any other error is a fault of the tool. */
export function isUserError(error: unknown): error is Error {
  return error instanceof Error && EXPECTED.has(error.name);
}

export function messageOf(error: unknown): string {
  return (error as Partial<Error> | undefined)?.message ?? String(error);
}
