import { createHash } from 'node:crypto';
import type { Report } from '../schema.js';
import { annotationsOf } from './annotations.js';

const SEVERITIES = { error: 'critical', warning: 'minor', note: 'info' } as const;

/** GitLab's Code Quality report. */
export function toCodeQuality(report: Report): object[] {
  return annotationsOf(report).map(({ rule, level, message, subject, file, line, endLine }) => ({
    description: message.replaceAll('\n', ' · '),
    check_name: rule,
    fingerprint: createHash('sha256').update(`${rule}\0${subject}`).digest('hex'),
    severity: SEVERITIES[level],
    location: { path: file, lines: { begin: line, end: endLine } },
  }));
}
