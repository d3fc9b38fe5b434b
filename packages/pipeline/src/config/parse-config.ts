// Loads zod and yaml: import it lazily.
import { isAlias, isMap, isNode, isScalar, LineCounter, parseDocument, visit, type Document } from 'yaml';
import { messageOf, UsageError } from '../errors.js';
import { applySettings, DEFAULT_CONFIG, type Config } from './config.js';
import { explain, type Problem } from './explain.js';
import { settingsSchema } from './schema.js';
import { tidy, type Path } from './tidy.js';

const MAX_ALIASES = 1000;
const MAX_DEPTH = 64;
const NOT_UTF8 = 'this is not UTF-8 text. Save the file as UTF-8.';
// A line up to its value. Text copied from a web page has no-break spaces there, which YAML takes for letters.
const LAYOUT = /^[ \u00A0-]*(?:\w+:[ \u00A0]+)?/gm;

/** `source` names the text in errors. */
export function parseConfig(saved: string, source: string): Config {
  const text = saved.replace(LAYOUT, (layout) => layout.replaceAll('\u00A0', ' '));
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false });
  const refuse = (offset: number, message: string): never => {
    throw new UsageError(`${source}, line ${lineCounter.linePos(offset).line}: ${message}`);
  };
  if (text.includes('\0')) refuse(text.indexOf('\0'), NOT_UTF8);
  const [error] = [...document.errors, ...document.warnings];
  if (error) refuse(error.pos[0], `${syntaxProblem(error, text)}.`);
  const anchors = new Set<string | undefined>();
  visit(document, {
    Node(_key, node, ancestors) {
      if (!isAlias(node)) anchors.add(node.anchor);
      else if (!anchors.has(node.source))
        refuse(node.range?.[0] ?? 0, 'YAML reads * as an alias. Put the value in quotes.');
      if (ancestors.length > 2 * MAX_DEPTH)
        refuse(node.range?.[0] ?? 0, `nested past the limit of ${MAX_DEPTH} levels.`);
    },
  });
  const typed = (path: Path): string | undefined => {
    const node = document.getIn(path, true);
    return isScalar(node) ? node.source : undefined;
  };
  const result = check(DEFAULT_CONFIG, tidy(expand(document, source), settingsSchema, typed));
  return 'message' in result ? refuse(offsetOf(document, result.path), result.message) : result;
}

/** For settings that a program gives, on top of the file's. */
export function overrideConfig(config: Config, settings: unknown): Config {
  const result = check(config, settings);
  if ('message' in result) throw new UsageError(`The "settings" option: ${result.message}`);
  return result;
}

function check(under: Config, settings: unknown): Config | Problem {
  const { data, error } = settingsSchema.safeParse(settings, { reportInput: true });
  if (error) return explain(error.issues[0] as (typeof error.issues)[number], settingsSchema);
  const config = applySettings(under, data);
  const { pass_at, warn_below, fail_below } = config.thresholds;
  if (fail_below > warn_below || warn_below > pass_at) {
    const order = `fail_below (${fail_below}) <= warn_below (${warn_below}) <= pass_at (${pass_at})`;
    return { path: ['thresholds'], message: `the thresholds are out of order. Keep ${order}.` };
  }
  if (Object.values(config.weights).every((weight) => weight === 0)) {
    return { path: ['weights'], message: 'every weight is 0. Give at least one check a weight.' };
  }
  return config;
}

function syntaxProblem({ code, message, pos }: Document['errors'][number], text: string): string {
  if (code === 'TAB_AS_INDENT') return 'YAML does not allow tabs as indentation. Use spaces';
  if (text.startsWith('```', pos[0])) return 'this is a Markdown fence. Remove the lines with backticks';
  if (code === 'DUPLICATE_KEY') return 'this key is given twice. Keep one';
  if (code === 'MULTIPLE_DOCS') return 'a second document starts here. Remove the "---" line';
  if (code === 'RESOURCE_EXHAUSTION') return `nested past the limit of ${MAX_DEPTH} levels`;
  const remedy = /[*!@%`]/.test(text.charAt(pos[0]))
    ? 'Put the value in quotes'
    : 'Check the indentation and the quotes';
  return `this is not valid YAML (${message}). ${remedy}`;
}

function expand(document: Document, source: string): unknown {
  try {
    const value: unknown = document.toJS({ maxAliasCount: MAX_ALIASES });
    // An alias inside its own anchor makes a cycle, which this refuses.
    JSON.stringify(value);
    return value;
  } catch (cause) {
    const rule = `aliases may not refer to themselves, or expand past the limit of ${MAX_ALIASES}`;
    throw new UsageError(`${source}: ${messageOf(cause).split('\n')[0]}. In particular, ${rule}.`, { cause });
  }
}

/** Where the last key of the path is written, or else the nearest one above it. */
function offsetOf(document: Document, path: Path): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}
