/** Text in the formats that code commonly parses. */
import { base64String, date, ipV4, ipV6, uuid } from 'fast-check';
import { times } from '../model/lists.js';
import { lazily, type Dice } from './dice.js';
import { wordsOf, type Lexicon } from './lexicon.js';
import { drawNumber } from './numbers.js';

export const WORDS = ['a', 'b', 'c', 'ab', 'x', 'foo', 'bar', 'name', 'id', 'key', 'value', 'hello', 'world', 'item'];
export const EDGE_DAYS = ['2024-02-29', '2023-02-28', '2023-12-31', '2024-01-01', '2024-01-31', '2000-02-29'].concat([
  '2024-03-10',
  '2024-05-15',
  '2024-12-30',
  '1970-01-01',
  '1999-12-31',
  '1969-07-20',
]);
const HOSTS = ['example.com', 'www.example.com', 'a.example.org', 'EXAMPLE.com', 'example.com:8080', 'u:p@example.net'];
const NUMERALS = ['1e3', '1E-2', '2.5e+3', '1,000', '1,234.5', '007', '+1', '-0.5', '.5', '1.', '0x1f', '1_000', '50%'];

const anyDate = lazily(() => date({ min: new Date('1950-01-01'), max: new Date('2060-01-01'), noInvalidDate: true }));
const anyUuid = lazily(() => uuid({ version: 4 }));
const anyIpV4 = lazily(() => ipV4());
const anyIpV6 = lazily(() => ipV6());
const anyBase64 = lazily(() => base64String({ maxLength: 16 }));

type Format = (dice: Dice, lexicon: Lexicon) => string;

export const word: Format = (dice, { keys }) => dice.pick(keys.length > 0 && dice.chance(0.35) ? keys : WORDS);

const day: Format = (dice) => (dice.chance(0.5) ? dice.pick(EDGE_DAYS) : anyDate(dice).toISOString().slice(0, 10));

const time: Format = (dice) =>
  dice.chance(0.5)
    ? dice.pick(['00:00:00', '23:59:59', '12:00:00', '09:30:00'])
    : [23, 59, 59].map((most) => String(dice.int(0, most)).padStart(2, '0')).join(':');

const numeral: Format = (dice, lexicon) =>
  dice.chance(0.35) ? dice.pick(NUMERALS) : String(drawNumber(dice, lexicon, ''));

const segments: Format = (dice, lexicon) =>
  times(dice.int(1, 3), () => (dice.chance(0.15) ? dice.pick(['.', '..', '', 'a b', '1']) : word(dice, lexicon))).join(
    '/',
  );

const query: Format = (dice, lexicon) => {
  const value = () => dice.pick([word(dice, lexicon), '1', '', 'a/b', 'a%20b', 'a+b', 'a,b', 'é', '%']);
  return times(dice.int(1, 3), () => `${word(dice, lexicon)}${dice.chance(0.1) ? '[]' : ''}=${value()}`).join('&');
};

const url: Format = (dice, lexicon) =>
  dice.pick(['https://', 'https://', 'https://', 'http://', 'ftp://', '//', '']) +
  dice.pick(HOSTS) +
  dice.pick(['', '/', `/${segments(dice, lexicon)}`, `/${segments(dice, lexicon)}/`]) +
  (dice.chance(0.5) ? `?${query(dice, lexicon)}` : '') +
  (dice.chance(0.15) ? `#${word(dice, lexicon)}` : '');

function jsonValue(dice: Dice, lexicon: Lexicon, depth: number): unknown {
  const child = () => jsonValue(dice, lexicon, depth + 1);
  if (dice.chance(0.65 / (1 + 4 * depth))) {
    return Object.fromEntries(times(dice.int(0, 3), () => [word(dice, lexicon), child()]));
  }
  if (dice.chance(0.4 / (1 + 4 * depth))) return times(dice.int(0, 3), child);
  if (dice.chance(0.2)) return dice.pick([true, false, null]);
  return dice.chance(0.5) ? drawNumber(dice, lexicon, '') : dice.pickOr(lexicon.strings, 'a');
}

const lines: Format = (dice, lexicon) => {
  const indent = dice.pick(['', ' ', '  ', '  ', '\t']);
  const line = () => indent.repeat(dice.int(0, 3)) + (dice.chance(0.1) ? '' : word(dice, lexicon));
  return times(dice.int(2, 9), line).join(dice.pick(['\n', '\n', '\n', '\r\n', '\r'])) + dice.pick(['', '', '\n']);
};

const identifier: Format = (dice) => {
  const part = () => dice.pick(['foo', 'Bar', 'a', 'A', 'AB', 'XML', 'id', '1', '2d', 'É']);
  return times(dice.int(2, 4), part).join(dice.pick(['', '', '', '_', '-', ' ', '.']));
};

const glob: Format = (dice, lexicon) => {
  const part = () => dice.pick([word(dice, lexicon), '*', '**', '?', '/', '[ab]', '[!a]', '[^a]', '{a,b}', '.txt']);
  return dice.pick(['', '', '', '!', '/']) + times(dice.int(1, 3), part).join('');
};

const assignments: Format = (dice, lexicon) => {
  const quote = dice.pick(['"', '"', "'", '"""', '']);
  const text = () => quote + word(dice, lexicon) + dice.pick(['', '', ' b', '\n', '\r', '\\n', '\t']) + quote;
  const value = () => dice.pick([text(), text(), numeral(dice, lexicon), 'true', '[1, 2]']);
  const sign = dice.pick([' = ', ' = ', '=', ': ']);
  const rows = times(dice.int(1, 3), () => word(dice, lexicon) + sign + value());
  return dice.pick(['', '', '', '[a]\n', '# a\n']) + rows.join(dice.pick(['\n', '\n', '; ']));
};

const ranges: Format = (dice, lexicon) => {
  const end = () => (dice.chance(0.12) ? '' : String(dice.int(0, dice.pick([9, 9, 300]))));
  const unit = dice.chance(0.6) ? `${word(dice, lexicon)}=` : '';
  return unit + times(dice.int(1, 3), () => `${end()}-${end()}`).join(',');
};

export const FORMATS = {
  url,
  query,
  day,
  time,
  numeral,
  lines,
  identifier,
  glob,
  assignments,
  ranges,
  instant: (dice, lexicon) => `${day(dice, lexicon)}T${time(dice, lexicon)}${dice.pick(['Z', '.500Z', '', '+02:00'])}`,
  path: (dice, lexicon) =>
    dice.pick(['', '', '/', './', '../']) + segments(dice, lexicon) + dice.pick(['', '', '/', '.txt', '.tar.gz', '.']),
  email: (dice) =>
    `${dice.pick(['ann', 'Ann', 'a.b', 'a+tag', 'é'])}@${dice.pick(['example.com', 'Example.ORG', 'a'])}`,
  host: (dice) => dice.pick(HOSTS),
  version: (dice) =>
    dice.pick(['', '', '', 'v']) +
    times(dice.pick([3, 3, 3, 2, 4]), () => dice.int(0, 12)).join('.') +
    dice.pick(['', '', '', '-beta', '-rc.1', '+1']),
  ip: (dice) =>
    dice.chance(0.2)
      ? anyIpV6(dice)
      : dice.pick([anyIpV4(dice), anyIpV4(dice), '127.0.0.1', '10.0.0.1', '192.168.1.1']) +
        dice.pick(['', '', '', '/24']),
  uuid: (dice) => anyUuid(dice),
  base64: (dice) => anyBase64(dice),
  json: (dice, lexicon) => JSON.stringify(jsonValue(dice, lexicon, 0)),
  csv: (dice, lexicon) => {
    const field = () => dice.pick([word(dice, lexicon), word(dice, lexicon), String(dice.int(0, 99)), '', '"a,b"']);
    return times(dice.int(2, 6), field).join(dice.pick([',', ',', ', ', ';', '\t']));
  },
  markup: (dice, lexicon) =>
    dice
      .pick(['<b>#</b>', '<a href="#">', '&amp;#', '**#**', '{#}', '{{#}}', '${#}', '%s #', '(#)', '"#"', '--#', '$&#'])
      .replace('#', () => word(dice, lexicon)),
  quantity: (dice) => dice.int(0, 120) + dice.pick(['ms', 's', 'm', 'h', 'd', 'px', 'kb', ' MB', '%']),
  colour: (dice) => `#${times(dice.pick([3, 6]), () => dice.pick([...'09afF'])).join('')}`,
} satisfies Record<string, Format>;

/** For the names that suggest a format: the format, and a plain value in it. */
const SUGGESTIONS: readonly (readonly [names: string, format: Format, plain: string])[] = [
  ['url uri href link endpoint origin', FORMATS.url, 'https://example.com/a?b=1'],
  ['email mail mailbox address recipient', FORMATS.email, 'ann@example.com'],
  ['date day iso', FORMATS.day, '2024-03-15'],
  ['timestamp datetime at', FORMATS.instant, '2024-03-15T09:30:00Z'],
  ['time', FORMATS.time, '09:30:00'],
  ['path file filename dir directory folder pathname', FORMATS.path, 'a/b.txt'],
  ['version semver', FORMATS.version, '1.2.3'],
  ['ip cidr', FORMATS.ip, '192.0.2.1'],
  ['host hostname domain', FORMATS.host, 'example.com'],
  ['uuid guid', FORMATS.uuid, '00000000-0000-4000-8000-000000000001'],
  ['json body payload', FORMATS.json, '{"a":1}'],
  ['query qs search', FORMATS.query, 'a=1&b=2'],
  ['pattern glob', FORMATS.glob, '*.txt'],
  ['csv row line', FORMATS.csv, 'a,b,c'],
  ['text content source document', FORMATS.lines, 'hello world'],
  ['amount price number', FORMATS.numeral, '12'],
  ['range', FORMATS.ranges, '1-5'],
  ['color colour', FORMATS.colour, '#ff0000'],
];
const BY_WORD = new Map(
  SUGGESTIONS.flatMap(([names, format, plain]) => names.split(' ').map((name) => [name, { format, plain }] as const)),
);

export function suggestedBy(name: string): { readonly format: Format; readonly plain: string } | undefined {
  for (const part of wordsOf(name).toReversed()) {
    const found = BY_WORD.get(part) ?? BY_WORD.get(part.replace(/s$/, ''));
    if (found) return found;
  }
  return undefined;
}
