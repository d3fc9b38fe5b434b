import type { Report } from './schema.js';
import { align, painter, paragraphs, section, VERDICT_TONES, type Paint } from './terminal/style.js';
import { describeScore, percentage } from './wording.js';

interface Prospect {
  readonly name: string;
  readonly weight: number;
  /** The highest that it can reach. At 0 it does not run. */
  readonly completeness: number;
  readonly models: readonly string[];
  /** Why that is below 1, with the remedy. */
  readonly reason?: string;
}

/** What a run would use on this machine, with the present keys and configuration. */
export interface Diagnosis {
  readonly schemaVersion: 1;
  readonly toolVersion: string;
  readonly node: string;
  readonly python: { readonly path: string; readonly version: string } | { readonly fault: string };
  readonly isolation: NonNullable<Report['run']['isolation']>;
  /** Where the settings come from; null for the defaults. */
  readonly configuration: string | null;
  /** Of the working tree, where it has routes: what starting it and asking one route showed, or what stops that. */
  readonly application?: { readonly routes: number } & (
    | {
        readonly framework: string;
        readonly endpoint: string;
        readonly database?: { readonly tables: number; readonly problem?: string };
      }
    | { readonly obstacle: string }
  );
  readonly checks: readonly Prospect[];
  readonly highest: Pick<Report, 'score' | 'verdict'>;
  readonly notes: readonly string[];
}

export function renderDiagnosis(diagnosis: Diagnosis, format: 'terminal' | 'json', { color = false } = {}): string {
  if (format === 'json') return `${JSON.stringify(diagnosis, undefined, 2)}\n`;
  const paint = painter(color);
  const { checks, highest, notes } = diagnosis;
  const titled = (title: string, lines: readonly string[]): string[] => section(paint(title, 'bold'), lines);
  const scored = checks.filter(({ weight }) => weight > 0);
  const wanted = checks.filter(({ weight, models }) => weight === 0 && models.length > 0);
  const reasons = (of: readonly Prospect[]): string[] =>
    of.flatMap(({ name, reason }) => (reason ? `${name}: ${reason}` : []));
  const items = (texts: readonly string[]): string[] => texts.map((text) => paint(`- ${text}`));
  const best = paint(`${describeScore(highest)} (${highest.verdict})`, 'bold', VERDICT_TONES[highest.verdict]);
  const lines = paragraphs([
    [`Highest score possible: ${best}`],
    titled('Checks', checkLines(checks, paint)),
    titled('To raise the score', items(reasons(scored))),
    titled('Found', foundLines(diagnosis)),
    titled(
      'Application',
      applicationLines(diagnosis).map((line) => paint(line)),
    ),
    titled('Notes', items([...notes, ...reasons(wanted)])),
    [paint('Nothing was sent, so no key, address or model name has been tried.', 'dim')],
  ]);
  return `${lines.join('\n')}\n`;
}

function checkLines(checks: readonly Prospect[], paint: Paint): string[] {
  const rows = checks.map(({ name, weight, completeness, models }) => [
    completeness === 0 ? '- off' : completeness === 1 ? '✓ runs' : `? ${percentage(completeness)}`,
    name,
    [weight > 0 ? `weight ${weight}` : 'not scored', ...models].join(' · '),
  ]);
  return align(rows).map(([state = '', name = '', facts = ''], index) => {
    const tone = checks[index]?.completeness === 1 ? 'green' : 'yellow';
    return `${paint(state, tone)}  ${name}  ${paint(facts, 'dim')}`;
  });
}

function foundLines({ toolVersion, node, python, isolation, configuration }: Diagnosis): string[] {
  return align([
    ['confidence-score', toolVersion],
    ['Node', node],
    ['Python', 'fault' in python ? python.fault : `${python.version} (${python.path})`],
    ['isolation', isolation],
    ['configuration', configuration ?? 'the defaults'],
  ]).map((row) => row.join('  '));
}

function applicationLines({ application }: Diagnosis): string[] {
  if (!application) return [];
  if ('obstacle' in application)
    return [`Routes found: ${application.routes}. None could be asked: ${application.obstacle}`];
  const { framework, routes, endpoint, database } = application;
  const problem = database?.problem === undefined ? '' : `; a statement of its schema failed: ${database.problem}`;
  return align([
    ['framework', framework],
    ['routes', `${routes}, such as ${endpoint}`],
    [
      'database',
      database
        ? `a throw-away one, with ${database.tables} tables${problem}`
        : 'the routes that were asked made no query',
    ],
  ]).map((row) => row.join('  '));
}
