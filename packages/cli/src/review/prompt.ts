import { createInterface } from 'node:readline';
import type { Session } from '../session.js';

const CHOICES = ['accept', 'reject', 'skip', 'test', 'quit'] as const;

export type Choice = (typeof CHOICES)[number];

const QUESTION = 'Intended? [a]ccept, [r]eject, [s]kip, write as a [t]est, [q]uit: ';
const HELP = `  a  it is intended, and no longer blocks
  r  it is an accident, and blocks until it is mended
  s  decide later
  t  reject it, and write a test of what the code did before
  q  stop, and keep the answers so far
`;

/** Reads whole lines, so that keys pressed during the run accept nothing. The end of the input is `quit`. */
export function openPrompt({ openInput, stdout, signal }: Session): { ask(): Promise<Choice>; close(): void } {
  const input = openInput?.();
  const reader = input && createInterface({ input, signal });
  const lines = reader?.[Symbol.asyncIterator]();
  return {
    async ask() {
      for (;;) {
        stdout.write(QUESTION);
        const line = await lines?.next();
        if (!input?.isTTY || line?.done) stdout.write('\n');
        signal.throwIfAborted();
        if (!line || line.done) return 'quit';
        const word = line.value.trim().toLowerCase();
        const choice = CHOICES.find((name) => word === name || word === name[0]);
        if (choice) return choice;
        stdout.write(HELP);
      }
    },
    close: () => reader?.close(),
  };
}
