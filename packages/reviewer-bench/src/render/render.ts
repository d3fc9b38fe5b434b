import { plainLine } from '@confidence-scorer/report';
import type { BenchReport } from '../metrics/report.js';
import { toJson } from '../store/files.js';
import { renderHtml } from './html.js';
import { renderMarkdown, renderTerminal } from './text.js';

export type BenchFormat = 'terminal' | 'markdown' | 'json' | 'html';

export function renderBenchReport(
  report: BenchReport,
  format: BenchFormat,
  { color = false }: { color?: boolean } = {},
): string {
  switch (format) {
    case 'terminal':
      return renderTerminal(report, color);
    case 'markdown':
      return renderMarkdown(report);
    case 'json':
      return toJson(report).split('\n').map(plainLine).join('\n');
    case 'html':
      return renderHtml(report);
  }
}
