import { sum } from '../collections.js';
import type { ModeMetrics } from '../metrics/engine.js';
import type { BenchReport, HoleResult } from '../metrics/report.js';
import { describeEvidence } from '../sheets/labels.js';
import { clipped } from '../sheets/sheet.js';
import { MODES, type Mode } from '../store/cases.js';
import { html, type Markup } from './markup.js';
import { modeRowsOf } from './sections.js';
import { figure, percent, UNMEASURED, withInterval } from './wording.js';

const TICKS = [0, 0.25, 0.5, 0.75, 1];
const MODE_NAMES = { diff: 'With the diff', blind: 'Blind' };

const length = (share: number) => `${(share * 100).toFixed(1)}%`;

function legend(entries: readonly (readonly [kind: string, name: string])[]): Markup {
  return html`<p class="legend">
    ${entries.map(([kind, name]) => html`<span><i class="${kind}"></i>${name}</span>`)}
  </p>`;
}

function chartRows({ engines }: BenchReport, track: (metrics: ModeMetrics) => Markup): Markup[] {
  return engines.map(
    ({ engine, modes }) =>
      html`<div class="row">
        <b>${engine}</b>
        <div>${modes.map(track)}</div>
      </div>`,
  );
}

/** A dot for each hit rate, on a line for its interval. */
export function hitChart(report: BenchReport): Markup {
  const rows = chartRows(report, ({ mode, hits }) => {
    const marks =
      hits &&
      html`<span class="interval ${mode}" style="left:${length(hits.low)};width:${length(hits.high - hits.low)}"></span>
        <i class="${mode}" style="left:${length(hits.value)}"></i>`;
    return html`<div class="line" title="${MODE_NAMES[mode]}: ${withInterval(hits)}">
      <div class="track ruled">${marks ?? false}</div>
      <output>${percent(hits?.value ?? null)}</output>
    </div>`;
  });
  const ticks = TICKS.map((tick) => html`<small style="left:${length(tick)}">${percent(tick)}</small>`);
  return html`<figure role="img" aria-label="Hit rates with their intervals; the table below has the figures">
    ${legend(MODES.map((mode) => [mode, MODE_NAMES[mode]]))}${rows}
    <div class="row axis">
      <b></b>
      <div class="line">
        <div class="track">${ticks}</div>
        <output></output>
      </div>
    </div>
  </figure>`;
}

/** Shares and not counts, so that one noisy engine or more repeats do not flatten the others. */
export function noiseChart(report: BenchReport): Markup {
  const rows = chartRows(report, ({ mode, useful, noise, usefulShare }) => {
    const bars =
      usefulShare !== null &&
      html`<span class="useful" style="width:${length(usefulShare)}"></span
        ><span class="noise" style="width:${length(1 - usefulShare)}"></span>`;
    return html`<div class="line">
      <small>${mode}</small>
      <div class="track bar">${bars}</div>
      <output class="wide">${figure(useful)} : ${figure(noise.total)}</output>
    </div>`;
  });
  return html`<figure role="img" aria-label="Useful findings against noise; the table below has the figures">
    ${legend([
      ['useful', 'Useful'],
      ['noise', 'Noise'],
    ])}${rows}
  </figure>`;
}

/** Each hole against each engine, the hardest first. */
export function holeGrid(report: BenchReport): Markup {
  const columns = modeRowsOf(report);
  // Holes that nobody was asked about come last.
  const ease = ({ found }: HoleResult) =>
    found.length > 0 ? sum(found, (one) => one.hits / one.answers) / found.length : 2;
  const rows = report.holes
    .toSorted((one, other) => ease(one) - ease(other))
    .map(
      (hole) =>
        html`<tr>
          <td>${holeDetails(hole)}</td>
          ${columns.map((column) => gridCell(hole, column))}
        </tr>`,
    );
  return html`<div class="scroll">
    <table class="grid">
      <thead>
        <tr>
          <th rowspan="2">Hole</th>
          ${report.engines.map(({ engine }) => html`<th colspan="2">${engine}</th>`)}
        </tr>
        <tr>
          ${columns.map(({ mode }) => html`<th>${mode}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows}
      </tbody>
    </table>
  </div>`;
}

function holeDetails({ file, edit, evidence }: HoleResult): Markup {
  return html`<details>
    <summary>${file}:${edit.line} <small>${edit.operator}</small></summary>
    <pre><del>${clipped(edit.original)}</del><ins>${clipped(edit.replacement)}</ins></pre>
    <pre>${clipped(describeEvidence(evidence))}</pre>
  </details>`;
}

function gridCell({ found }: HoleResult, column: { engine: string; mode: Mode }): Markup {
  const own = found.find(({ engine, mode }) => engine === column.engine && mode === column.mode);
  if (!own) return html`<td>${UNMEASURED}</td>`;
  const kind = own.hits === own.answers ? 'always' : own.hits > 0 ? 'sometimes' : 'never';
  return html`<td><span class="pill ${kind}">${own.hits}/${own.answers}</span></td>`;
}
