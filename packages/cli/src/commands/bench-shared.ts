import { plainLine } from '@confidence-scorer/report';
import type * as Bench from '@confidence-scorer/reviewer-bench';
import type { Command } from 'commander';
import { withStatusLine } from '../progress.js';
import type { Output, Session } from '../session.js';

export const DEFAULT_DIR = 'reviewer-bench';
const LOG_EVERY_MS = 30_000;

export function loadBench(): Promise<typeof Bench> {
  return import('@confidence-scorer/reviewer-bench');
}

export function benchCommand(parent: Command, name: string, description: string): Command {
  return parent.command(name).description(description).option('--dir <dir>', "the bench's folder", DEFAULT_DIR);
}

export function say(output: Output, ...lines: readonly string[]): void {
  output.write(lines.map((line) => `${plainLine(line)}\n`).join(''));
}

/** A run can take a day, so where there is no terminal it logs its progress now and then. */
export function withProgress<T>(session: Session, work: (show: (text: string) => void) => Promise<T>): Promise<T> {
  if (session.stderr.isTTY) return withStatusLine(session, {}, work);
  let logged = performance.now();
  return work((text) => {
    if (performance.now() - logged < LOG_EVERY_MS) return;
    logged = performance.now();
    say(session.stderr, text);
  });
}
