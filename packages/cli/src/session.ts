import type { Command } from 'commander';

export interface Output {
  readonly isTTY?: boolean;
  readonly columns?: number;
  write(text: string): unknown;
}

/** All that a command has of the process. */
export interface Session {
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Opened only by a command that asks questions. */
  readonly openInput?: () => NodeJS.ReadableStream & { readonly isTTY?: boolean };
  readonly stdout: Output;
  readonly stderr: Output;
  /** Fires on Ctrl-C and SIGTERM. */
  readonly signal: AbortSignal;
}

export const EXIT = { passed: 0, gateFailed: 1, fault: 2 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** A command's flags, which load at start-up, and its work, which loads when it is called. */
export type AddCommand = (program: Command, session: Session, finish: (code: ExitCode) => void) => void;
