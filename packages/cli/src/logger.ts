import type { ScoreOptions } from '@confidence-scorer/pipeline';
import { plainLine } from '@confidence-scorer/report';
import { pino } from 'pino';
import type { Output } from './session.js';

/** Log lines quote the code under test, so they are made as safe as a report. */
export function createLogger(stderr: Output): ScoreOptions['logger'] {
  return pino({ level: 'debug', base: null }, { write: (line) => stderr.write(`${plainLine(line.trimEnd())}\n`) });
}
