import { html, type Markup } from './markup.js';

/** Blue against orange and teal against grey stay apart for colour-blind readers. */
export const STYLE: Markup = html`<style>
  :root {
    color-scheme: light dark;
    --page: #f6f7f9;
    --card: #fff;
    --ink: #1b2230;
    --soft: #5a6475;
    --rule: #e1e5eb;
    --diff: #2563c9;
    --blind: #d26a09;
    --useful: #0b7f6f;
    --noise: #b9c0cc;
    --good: #d3f0e8;
    --mixed: #fcefc7;
    --bad: #fbe0de;
  }
  @media (prefers-color-scheme: dark) {
    :root {
      --page: #11151c;
      --card: #1a202a;
      --ink: #e5e9f0;
      --soft: #9ba6b7;
      --rule: #2d3543;
      --diff: #6ea3ff;
      --blind: #f5a14b;
      --useful: #36c2ab;
      --noise: #566072;
      --good: #16453d;
      --mixed: #4b3f17;
      --bad: #502726;
    }
  }
  * {
    box-sizing: border-box;
  }
  body {
    margin: 0;
    background: var(--page);
    color: var(--ink);
    font:
      15px/1.5 system-ui,
      sans-serif;
  }
  main {
    max-width: 1040px;
    margin: auto;
    padding: 32px 16px;
  }
  h1 {
    margin: 0;
    font-size: 28px;
  }
  h2 {
    margin: 0;
    font-size: 18px;
  }
  p {
    margin: 4px 0 16px;
    color: var(--soft);
  }
  small {
    color: var(--soft);
    font-size: 12px;
  }
  section {
    margin-top: 16px;
    padding: 20px;
    background: var(--card);
    border: 1px solid var(--rule);
    border-radius: 10px;
  }
  .warning {
    margin: 8px 0;
    padding: 8px 12px;
    border-radius: 6px;
    background: var(--mixed);
    color: inherit;
    overflow-wrap: anywhere;
  }
  .scroll,
  pre {
    overflow-x: auto;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    font-size: 14px;
    font-variant-numeric: tabular-nums;
  }
  th,
  td {
    padding: 6px 8px;
    text-align: left;
    vertical-align: top;
  }
  th {
    color: var(--soft);
    font-size: 12px;
    vertical-align: bottom;
  }
  tbody tr {
    border-top: 1px solid var(--rule);
  }
  .figure {
    text-align: right;
  }
  .figure + .text {
    padding-left: 28px;
  }
  td.figure {
    white-space: nowrap;
  }
  pre {
    margin: 8px 0 0;
    padding: 10px 12px;
    border-radius: 6px;
    background: var(--page);
    font-size: 13px;
  }
  del,
  ins {
    display: block;
    padding: 0 4px;
    text-decoration: none;
    background: var(--bad);
  }
  ins {
    background: var(--good);
  }
  del::before {
    content: '- ';
  }
  ins::before {
    content: '+ ';
  }
  summary {
    cursor: pointer;
  }
  figure {
    margin: 0 0 16px;
  }
  .legend {
    display: flex;
    gap: 16px;
    margin: 0 0 8px;
    font-size: 13px;
  }
  i {
    display: inline-block;
    width: 12px;
    height: 12px;
    border-radius: 2px;
  }
  .legend i {
    margin-right: 6px;
    vertical-align: -1px;
  }
  i.diff {
    border-radius: 50%;
  }
  .diff {
    background: var(--diff);
  }
  .blind {
    background: var(--blind);
  }
  .useful {
    background: var(--useful);
  }
  .noise {
    background: var(--noise);
  }
  .row {
    display: grid;
    grid-template-columns: 200px 1fr;
    gap: 0 16px;
    align-items: center;
    padding: 6px 0;
  }
  .row b {
    font-size: 14px;
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  .axis {
    padding: 0;
  }
  .line {
    display: flex;
    align-items: center;
    gap: 12px;
  }
  .line > small {
    width: 30px;
  }
  output {
    width: 40px;
    font-size: 13px;
    text-align: right;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  output.wide {
    width: 80px;
  }
  .track {
    position: relative;
    flex: 1;
    height: 22px;
  }
  .ruled {
    border-right: 1px solid var(--rule);
    background: linear-gradient(90deg, var(--rule) 1px, transparent 0) 0 0 / 25% 100%;
  }
  .track i,
  .track small {
    position: absolute;
    top: 5px;
    transform: translateX(-50%);
  }
  .interval {
    position: absolute;
    top: 9px;
    height: 4px;
    border-radius: 2px;
    opacity: 0.45;
  }
  .bar {
    display: flex;
    height: 14px;
    border-radius: 3px;
    overflow: hidden;
    background: var(--page);
  }
  .grid td + td,
  .grid th:not([rowspan]) {
    text-align: center;
  }
  .grid td:first-child {
    width: 50%;
    min-width: 260px;
    overflow-wrap: anywhere;
  }
  .grid pre {
    white-space: pre-wrap;
  }
  .pill {
    padding: 2px 8px;
    border-radius: 10px;
    font-size: 12px;
    white-space: nowrap;
  }
  .always {
    background: var(--good);
  }
  .sometimes {
    background: var(--mixed);
  }
  .never {
    background: var(--bad);
  }
  @media (max-width: 640px) {
    .row {
      grid-template-columns: 1fr;
    }
    section {
      padding: 14px;
    }
  }
</style>`;
