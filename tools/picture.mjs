// `node tools/picture.mjs` draws docs/run.svg from a real run on the demo's repository.
import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { must, prepareProject, ROOT } from './lib/commands.mjs';
import { createDemoRepository } from './lib/demo-repository.mjs';

const ARGS = ['run', '--base', 'HEAD~1'];
const [COLUMNS, CHARACTER, LINE, MARGIN] = [112, 7.85, 18, 16];
const STYLES = {
  1: 'font-weight="bold"',
  2: 'opacity="0.65"',
  31: 'fill="#ff7b72"',
  32: 'fill="#7ee787"',
  33: 'fill="#e3b341"',
  36: 'fill="#79c0ff"',
};
/** The codes that each closing code ends. */
const ENDS = { 0: /./, 22: /^[12]$/, 39: /^3\d$/ };

const escape = (text) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

function draw(line, row) {
  let [active, room] = [[], COLUMNS];
  const spans = line.split('\u001b[').map((piece, index) => {
    const [codes, rest] = index === 0 ? ['', piece] : piece.split(/m(.*)/);
    for (const code of codes.split(';').filter(Boolean)) {
      active = code in ENDS ? active.filter((open) => !ENDS[code].test(open)) : [...active, code];
    }
    const text = rest.length > room ? `${rest.slice(0, Math.max(0, room - 1))}${room > 0 ? '…' : ''}` : rest;
    room -= text.length;
    const style = [...new Set(active)].map((code) => STYLES[code] ?? '').join(' ');
    return text && `<tspan ${style}>${escape(text).replaceAll(' ', '&#160;')}</tspan>`;
  });
  return `<text x="${MARGIN}" y="${MARGIN + (row + 0.8) * LINE}">${spans.join('')}</text>`;
}

prepareProject();
const repo = createDemoRepository();
const env = { PATH: process.env.PATH, HOME: process.env.HOME, FORCE_COLOR: '1' };
const { status, stdout } = spawnSync(process.execPath, [join(ROOT, 'dist/cli.js'), ...ARGS], {
  cwd: repo,
  env,
  encoding: 'utf8',
});
rmSync(repo, { recursive: true, force: true });
must(status === 1, 'The demo should fail its gate, and did not.');

const lines = [`$ confidence-score ${ARGS.join(' ')}`, ...stdout.trimEnd().split('\n')];
const size = `width="${Math.ceil(COLUMNS * CHARACTER) + 2 * MARGIN}" height="${lines.length * LINE + 2 * MARGIN}"`;
writeFileSync(
  join(ROOT, 'docs/run.svg'),
  `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="ui-monospace, Menlo, Consolas, monospace" font-size="13" fill="#e6edf3">
<rect width="100%" height="100%" rx="8" fill="#0d1117"/>
${lines.map(draw).join('\n')}
</svg>
`,
);
