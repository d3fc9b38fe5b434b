export interface Group {
  readonly title: string;
  readonly bars: readonly { readonly label: string; readonly percent: number; readonly highlighted: boolean }[];
}

const WIDTH = 680;
const MARGIN = 20;
const BAR = { left: 190, width: 410, height: 20 };
const ROW = 26;
const COLOURS = { paper: '#ffffff', ink: '#1f2328', track: '#eff2f5', highlighted: '#0969da', other: '#8c959f' };

const escape = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** Bars from 0 to 100%. It has a background of its own, so it reads on a dark page too. */
export function barChart(title: string, groups: readonly Group[]): string {
  const parts: string[] = [];
  let y = MARGIN + 14;
  const text = (x: number, content: string, style = ''): void =>
    void parts.push(`<text x="${x}" y="${y}"${style}>${escape(content)}</text>`);
  const bar = (percent: number, fill: string): void => {
    const width = Math.round((BAR.width * percent) / 100);
    parts.push(`<rect x="${BAR.left}" y="${y - 15}" width="${width}" height="${BAR.height}" fill="${fill}"/>`);
  };

  text(MARGIN, title, ' font-size="18" font-weight="600"');
  for (const group of groups) {
    y += ROW + 12;
    text(MARGIN, group.title, ' font-weight="600"');
    for (const { label, percent, highlighted } of group.bars) {
      y += ROW;
      text(MARGIN, label);
      bar(100, COLOURS.track);
      bar(percent, highlighted ? COLOURS.highlighted : COLOURS.other);
      text(WIDTH - MARGIN, `${percent.toFixed(1)}%`, ' text-anchor="end"');
    }
  }
  const height = y + MARGIN + 6;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" font-family="Helvetica, Arial, sans-serif" font-size="14" fill="${COLOURS.ink}">`,
    `<title>${escape(title)}</title>`,
    `<rect width="100%" height="100%" rx="6" fill="${COLOURS.paper}"/>`,
    ...parts,
    '</svg>\n',
  ].join('\n');
}
