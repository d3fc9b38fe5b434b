import type { Report } from './schema.js';

export const FORMATS = ['json'] as const;
export type Format = (typeof FORMATS)[number];

export function renderReport(report: Report, _format: Format): string {
  return `${JSON.stringify(report, undefined, 2)}\n`;
}
