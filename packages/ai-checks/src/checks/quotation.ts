/** What the author wrote about a change, and whether a quotation is really in it. */
import type { Change, FilePatch } from './change.js';
import { withholding } from './withheld.js';

const TEST_FILE = /(^|\/)(tests?|__tests__|specs?)\/|(^|\/)tests?(_[^/]*)?\.\w+$|[._](test|spec)\.\w+$/;
/** "Fix" is in most messages, and announces nothing. */
const MIN_QUOTE_LENGTH = 10;
const MAX_QUOTE_LENGTH = 1000;
const MAX_SOURCE_BYTES = 20_000;

export interface AuthorText {
  /** Where it stands, such as "the pull request" or "a commit message". */
  readonly source: string;
  readonly text: string;
}

/** The texts, and then the lines added to tests, as far as there is room. */
export function sourcesOf(texts: readonly AuthorText[], { files }: Change, maxBytes: number): AuthorText[] {
  const tests = files.filter((file) => TEST_FILE.test(file.path) && !withholding(file));
  let room = maxBytes;
  return [...texts, ...tests.map(addedLines)].flatMap(({ source, text }) => {
    // A reader of the pull request never sees a comment in its Markdown.
    const visible = text.replace(/<!--[^]*?(-->|$)/g, '').trim();
    const kept = Buffer.from(visible).toString('utf8', 0, Math.max(0, Math.min(room, MAX_SOURCE_BYTES)));
    if (kept.length < MIN_QUOTE_LENGTH) return [];
    room -= Buffer.byteLength(`[${source}]\n${kept}\n\n`);
    return { source, text: kept };
  });
}

function addedLines({ path, patch }: FilePatch): AuthorText {
  const lines = patch.slice(patch.search(/^@@/m)).split('\n');
  return { source: path, text: lines.flatMap((line) => (line.startsWith('+') ? line.slice(1) : [])).join('\n') };
}

/** The author's own words, where they are the claimed ones but for spacing, letter case and quotation marks around them. */
export function findQuotation(
  claim: string,
  sources: readonly AuthorText[],
): { quote: string; source: string } | undefined {
  const words = claim
    .trim()
    .replace(/^["“'`](.*)["”'`]$/s, '$1')
    .trim()
    .split(/\s+/);
  const { length } = words.join(' ');
  if (length < MIN_QUOTE_LENGTH || length > MAX_QUOTE_LENGTH) return undefined;
  const pattern = new RegExp(words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('\\s+'), 'i');
  for (const { source, text } of sources) {
    const [found] = pattern.exec(text) ?? [];
    if (found !== undefined) return { quote: found.replace(/\s+/g, ' '), source };
  }
  return undefined;
}
