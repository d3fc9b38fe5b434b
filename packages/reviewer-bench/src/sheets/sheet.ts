import { UsageError } from '@confidence-scorer/pipeline';
import { parse } from 'csv-parse/sync';
import { readText } from '../store/files.js';

const DELIMITERS = [',', ';', '\t', '|'];
const SAVE_AS_UTF8 = 'Save the sheet as "CSV UTF-8"';
const LONGEST_CELL = 2000;
// Also after a semicolon: where that is the list separator, a spreadsheet starts a new cell there.
const FORMULA = /(^|;)(?=[\s"']*[=+\-@＝＋－＠])/g;
const GUARD = /(^|;)'(?=[\s"']*[=+\-@＝＋－＠])/g;

/** CSV with a byte order mark, without which Excel misreads UTF-8. No cell can be taken for a formula. */
export function formatSheet(rows: readonly (readonly string[])[]): string {
  const cell = (text: string) => `"${oneLine(text).replace(FORMULA, "$1'").replaceAll('"', '""')}"`;
  return `\ufeff${rows.map((row) => `${row.map(cell).join(',')}\r\n`).join('')}`;
}

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

export function clipped(text: string): string {
  return text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL)}…` : text;
}

export interface SheetForm<Value> {
  /** The column that the user fills in. */
  readonly column: string;
  /** What may stand there, in lower case with hyphens. */
  readonly values: ReadonlyMap<string, Value>;
  readonly ids: ReadonlySet<string>;
}

export interface Filled<Value> {
  /** Undefined for an empty cell. */
  readonly value?: Value;
  /** Undefined where the sheet has no such column. */
  readonly note?: string;
}

/** Reads what the user filled in, by id. Columns and rows may have been moved, added or dropped. */
export async function readSheet<Value>(path: string, form: SheetForm<Value>): Promise<Map<string, Filled<Value>>> {
  const { header, rows } = findTable(await readText(path), path, form.column);
  const filled = new Map<string, Filled<Value>>();
  for (const { cells, line } of rows) {
    const refusal = (problem: string) => new UsageError(`Line ${line} of ${path}: ${problem}. Nothing was imported.`);
    const cell = (name: string) => cells[header.indexOf(name)] ?? '';
    const [id, typed] = [word(cell('id')), word(cell(form.column))];
    const isKnown = form.ids.has(id);
    // Blank rows, totals, remarks and a repeated header.
    if (id === 'id' || (!isKnown && !form.values.has(typed) && !/^\w+-[\da-f]{8,}$/.test(id))) continue;
    if (!isKnown) throw refusal(`the id ${JSON.stringify(cell('id'))} is not of this bench. Export the sheet again`);
    if (cells.slice(header.length).some(Boolean)) throw refusal('it has more cells than the header. Quote its text');
    const value = form.values.get(typed);
    if (typed && value === undefined) {
      const choices = [...form.values.keys()].join(', ');
      throw refusal(`${JSON.stringify(cell(form.column))} is no ${form.column}. Use one of ${choices}`);
    }
    if (filled.has(id) && filled.get(id)?.value !== value)
      throw refusal(`${id} has another ${form.column} above. Keep one`);
    filled.set(id, { value, note: header.includes('note') ? cell('note').replace(GUARD, '$1') : undefined });
  }
  if (filled.size === 0) throw new UsageError(`${path} has no row of this bench. Export the sheet again.`);
  return filled;
}

function word(text: string): string {
  const plain = text.normalize('NFKC').replace(/\p{Cf}|^["']+|["']+$/gu, '');
  return plain
    .trim()
    .toLowerCase()
    .replace(/[\s_\p{Pd}]+/gu, '-');
}

/** The delimiter is the one under which some row is the header; titles and a `sep=` line may stand above it. */
function findTable(text: string, path: string, column: string) {
  if (text.startsWith('PK\u0003\u0004')) throw new UsageError(`${path} is a workbook. Save the sheet as CSV.`);
  if (text.includes('\0')) throw new UsageError(`${path} is not UTF-8 text. ${SAVE_AS_UTF8}.`);
  const lines = text.split(/\r\n|\r|\n/);
  for (const [index, line] of lines.entries()) {
    for (const delimiter of DELIMITERS) {
      const header = line.split(delimiter).map((name) => word(name.trim()));
      if (!header.includes('id') || !header.includes(column)) continue;
      const twice = ['id', column].find((name) => header.indexOf(name) !== header.lastIndexOf(name));
      if (twice) throw new UsageError(`${path} has two columns named "${twice}". Rename one.`);
      const [names, ...rows] = parseRows(lines.slice(index).join('\n'), delimiter, index, path);
      return { header: names?.cells.map(word) ?? [], rows };
    }
  }
  throw new UsageError(`${path} has no header row with "id" and "${column}". Keep the exported header.`);
}

function parseRows(
  text: string,
  delimiter: string,
  skipped: number,
  path: string,
): { cells: string[]; line: number }[] {
  const rows: { cells: string[]; line: number }[] = [];
  try {
    parse(text, {
      delimiter,
      relax_column_count: true,
      relax_quotes: true,
      ltrim: delimiter !== '\t',
      on_record: (cells, { lines }) => void rows.push({ cells: cells.map(oneLine), line: skipped + lines }),
    });
  } catch (cause) {
    const line = (rows.at(-1)?.line ?? skipped) + 1;
    throw new UsageError(`Line ${line} of ${path} opens a quote that never closes. Save it as CSV again.`, { cause });
  }
  return rows;
}
