import type { BenchReport } from '../metrics/report.js';
import { hitChart, holeGrid, noiseChart } from './charts.js';
import { html, type Markup } from './markup.js';
import { sectionsOf, type Section, type Table } from './sections.js';
import { STYLE } from './style.js';
import { NO_ANSWERS } from './text.js';
import { describeCensus } from './wording.js';

const CHARTS: Readonly<Record<string, (report: BenchReport) => Markup>> = { hits: hitChart, noise: noiseChart };

/** One page with no script, which loads nothing. */
export function renderHtml(report: BenchReport): string {
  // The answer comes first on a page, and last in a terminal.
  const sections = sectionsOf(report).sort((one, other) => Number(other.id === 'panel') - Number(one.id === 'panel'));
  const grid = html`<section id="holes">
    <h2>Each hole</h2>
    <p>Hits out of answers, the hardest first. Open one for its edit and its proof.</p>
    ${holeGrid(report)}
  </section>`;
  const page = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>Reviewer bench</title>
        ${STYLE}
      </head>
      <body>
        <main>
          <h1>Reviewer bench</h1>
          <p>${describeCensus(report.census)}</p>
          ${report.warnings.map(({ engine, text }) => html`<p class="warning"><b>${engine}</b> ${text}</p>`)}
          ${sections.map((section) => sectionOf(section, report))}
          ${sections.length === 0 ? html`<p>${NO_ANSWERS}</p>` : report.holes.length > 0 && grid}
        </main>
      </body>
    </html>`;
  return `${page.markup}\n`;
}

function sectionOf({ id, title, intro, table, yaml }: Section, report: BenchReport): Markup {
  return html`<section id="${id}">
    <h2>${title}</h2>
    <p>${intro}</p>
    ${CHARTS[id]?.(report)}${table && tableOf(table)}${yaml && html`<pre>${yaml}</pre>`}
  </section>`;
}

function tableOf({ header, rows, numeric }: Table): Markup {
  const kind = (column: number) => (numeric[column] ? 'figure' : 'text');
  const headings = header.map((name, column) => html`<th class="${kind(column)}">${name}</th>`);
  const body = rows.map((row) => {
    const texts = row.map((cell) => (typeof cell === 'string' ? cell : cell.foreign));
    return html`<tr>
      ${texts.map((text, column) => html`<td class="${kind(column)}">${text}</td>`)}
    </tr>`;
  });
  return html`<div class="scroll">
    <table>
      <thead>
        <tr>
          ${headings}
        </tr>
      </thead>
      <tbody>
        ${body}
      </tbody>
    </table>
  </div>`;
}
