import { toCodeQuality } from './annotations/gitlab.js';
import { toSarif } from './annotations/sarif.js';
import { editedWithoutVerdict } from './gaps.js';
import { renderMarkdown, type MarkdownOptions } from './markdown/markdown.js';
import { plainJson } from './plain-text.js';
import type { Report } from './schema.js';
import { renderTerminal } from './terminal/terminal.js';

export const FORMATS = ['terminal', 'json', 'markdown', 'sarif', 'gitlab'] as const;
export type Format = (typeof FORMATS)[number];

export interface RenderOptions extends MarkdownOptions {
  /** For the terminal. By default false. */
  readonly color?: boolean;
}

/** Text from code, paths and models stays text in every format, and every format is safe to print in a CI log. */
export function renderReport(report: Report, format: Format, options: RenderOptions = {}): string {
  switch (format) {
    case 'terminal':
      return renderTerminal(report, options.color ?? false);
    case 'json':
      return renderJson(report);
    case 'markdown':
      return renderMarkdown(report, options);
    case 'sarif':
      return plainJson(toSarif(report));
    case 'gitlab':
      return plainJson(toCodeQuality(report));
  }
}

/** The count stands on the first line, as in every format. */
function renderJson(report: Report): string {
  const count = { editedWithoutVerdict: editedWithoutVerdict(report).length };
  return plainJson({ ...count, ...report, ...count }).replace(/^\{\s+/, '{ ');
}
