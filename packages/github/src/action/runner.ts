import { appendFile } from 'node:fs/promises';
import { plainLine } from '@confidence-scorer/report';
import { jobVariable, type Environment, type Host } from '../environment.js';

export type Level = 'error' | 'warning' | 'notice';

/** One step's dealings with GitHub's runner. */
export class Runner implements Host {
  constructor(
    readonly env: Environment,
    /** Writes to the log, where the runner obeys commands: give it only text that a report's renderer made safe. */
    readonly write: (text: string) => void,
    readonly signal?: AbortSignal,
  ) {}

  say(line: string): void {
    this.write(`${plainLine(line)}\n`);
  }

  annotate(level: Level, message: string, properties: Readonly<Record<string, string | number>> = {}): void {
    const pairs = Object.entries(properties).map(
      ([name, value]) => `${name}=${escape(plainLine(`${value}`), /[%:,]/g)}`,
    );
    const text = escape(message.split('\n').map(plainLine).join('\n'), /[%\n]/g);
    this.write(`::${level}${pairs.length > 0 ? ' ' : ''}${pairs.join(',')}::${text}\n`);
  }

  /** Each value is one line. */
  async setOutputs(outputs: Readonly<Record<string, string | number>>): Promise<void> {
    const lines = Object.entries(outputs).map(([name, value]) => `${name}=${value}\n`);
    await appendFile(jobVariable(this.env, 'GITHUB_OUTPUT'), lines.join(''));
  }

  async addSummary(markdown: string): Promise<void> {
    await appendFile(jobVariable(this.env, 'GITHUB_STEP_SUMMARY'), markdown);
  }
}

function escape(text: string, special: RegExp): string {
  return text.replace(special, encodeURIComponent);
}
