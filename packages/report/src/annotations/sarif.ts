import { encodePath, type Place } from '../places.js';
import type { Report } from '../schema.js';
import { annotationsOf, RULES } from './annotations.js';

/** As many as GitHub shows. */
const MAX_RESULTS = 5000;

export function toSarif(report: Report): object {
  const rules = Object.entries(RULES).map(([id, { level, title, help }]) => ({
    id,
    shortDescription: { text: title },
    fullDescription: { text: help },
    help: { text: help },
    defaultConfiguration: { level },
  }));
  const results = annotationsOf(report)
    .slice(0, MAX_RESULTS)
    .map(({ rule, level, message, related, ...place }) => ({
      ruleId: rule,
      level,
      message: { text: literal(message) },
      locations: [locationOf(place)],
      ...(related && { relatedLocations: related.map((lines, id) => ({ id, ...locationOf(lines) })) }),
    }));
  const driver = { name: 'confidence-score', semanticVersion: report.run.toolVersion, rules };
  const { score, verdict, gate } = report;
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver }, results, properties: { score, verdict, gate } }],
  };
}

function locationOf({ file, line, endLine = line }: Place & { readonly endLine?: number }): object {
  return { physicalLocation: { artifactLocation: { uri: encodePath(file) }, region: { startLine: line, endLine } } };
}

/** Even in SARIF's plain text, braces are placeholders and `[text](target)` is a link. */
function literal(message: string): string {
  const text = message.replace(/[{}]/g, '$&$&');
  return text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text;
}
