import type { Progress } from '@confidence-scorer/pipeline';
import { plainLine } from '@confidence-scorer/report';
import type { Session } from './session.js';

const CLEAR_LINE = '\r\u001B[K';

export function describeProgress(progress: Progress): string {
  switch (progress.stage) {
    case 'extracting':
      return 'Finding the affected functions';
    case 'checking-out':
      return 'Loading both versions';
    case 'asking':
      return `Asking the models (${progress.answered} answered)`;
    case 'comparing':
      return `Comparing ${progress.done}/${progress.total}  ${progress.id}`;
  }
}

/** Gives the work one line of a terminal to write in, and wipes it after. Elsewhere, and between logs, it shows nothing. */
export async function withStatusLine<Result>(
  { stderr, env }: Session,
  { debug }: { readonly debug?: boolean },
  work: (show: (text: string) => void) => Promise<Result>,
): Promise<Result> {
  if (!stderr.isTTY || debug || env['TERM'] === 'dumb') return work(() => undefined);
  try {
    return await work((text) => stderr.write(`${CLEAR_LINE}${plainLine(text).slice(0, (stderr.columns || 80) - 1)}`));
  } finally {
    stderr.write(CLEAR_LINE);
  }
}
