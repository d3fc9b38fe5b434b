import type { Definition, ModuleSummary } from './summary.js';

export interface Heading {
  readonly name: string;
  readonly kind: Definition['kind'];
  readonly public: boolean;
}

/**
 * Cuts text that cannot be parsed into definitions. Each runs from its heading to the next line that is indented no
 * deeper, and is compared as text. `owner` is the class that a line is in.
 */
export function scanLines(
  text: string,
  headingOf: (line: string, owner?: string) => Heading | undefined,
): ModuleSummary {
  const found = new Map<string, Heading & { line: number; lines: string[] }>();
  let owner: string | undefined;
  let open: { indent: number; lines: string[] } | undefined;
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    const indent = line.search(/\S/);
    if (indent < 0 || /^\s*(#\s|\/\/)/.test(line)) continue;
    if (open && (indent > open.indent || /^\s*[)\]}]/.test(line))) {
      open.lines.push(line);
      continue;
    }
    if (indent === 0) owner = undefined;
    open = undefined;
    const heading = headingOf(line, owner);
    if (!heading) continue;
    const entry = found.get(heading.name) ?? { ...heading, line: index + 1, lines: [] };
    found.set(heading.name, entry);
    entry.lines.push(line);
    if (heading.kind === 'constant') owner = heading.name;
    else open = { indent, lines: entry.lines };
  }
  const definitions = [...found.values()].map(({ name, kind, line, lines, public: isPublic }): Definition => {
    const source = lines.join('\n');
    const syntax = { label: source, line, column: 0, children: [] };
    const nothingKnown = { uses: [], memberUses: [], types: [], bases: [] };
    return { name, kind, hidden: !isPublic, line, endLine: line + lines.length - 1, source, syntax, ...nothingKnown };
  });
  const exported = definitions.filter(({ name, hidden }) => !hidden && !name.includes('.'));
  const exports = new Map(exported.map(({ name }) => [name, { path: [name] }]));
  return { definitions, links: new Map(), exports, stars: [] };
}
