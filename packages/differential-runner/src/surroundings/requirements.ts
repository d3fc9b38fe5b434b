/** What the base's text says that it needs of its surroundings, on paths that a trial did not take. */

const COMMENT = /^\s*(?:#|\/\/|\/?\*)/;
const DECLARED = /^(?:(?:export|default|async|def|function|class|const|let|var)\s+)*([\w$]+)/;
const READS_ENVIRONMENT = /env/i;
const CONDITION = /\b(?:if|elif|while)\b|\s\?\s|[=!]=|&&/;
const STOPS = /\b(?:throw|raise|exit|assert|invariant)\b/;
/** A check of a value stands within this many lines of its reading. */
const CHECK_LINES = 3;
const KIND_TEST =
  /\bisinstance\(|\bisArray\(|\btypeof\b|\bis_?(?:Plain)?(?:Object|Record)\(|\bexcept\b.*\b(?:Type|Attribute)Error\b/;
const OR_EMPTY = /(?:JSON\.parse|json\.loads?)\(.*(?:\|\||\?\?|\bor)\s*[{[]/;

const wordsIn = (text: string): string[] => text.match(/[\w$]+/g) ?? [];

/** The top-level definitions of a file that hold these lines, and those that they name, directly or not. */
export function reachedFrom(lines: readonly string[], starts: readonly number[]): string[] {
  const blocks: { name?: string; from: number; lines: string[] }[] = [];
  lines.forEach((line, index) => {
    if (index === 0 || /^[\w$@]/.test(line))
      blocks.push({ name: DECLARED.exec(line)?.[1], from: index + 1, lines: [] });
    blocks.at(-1)?.lines.push(line);
  });
  const reached = new Set(starts.flatMap((start) => blocks.findLast(({ from }) => from <= start) ?? []));
  for (const block of reached) {
    const words = new Set(wordsIn(block.lines.join('\n')));
    for (const other of blocks) if (other.name !== undefined && words.has(other.name)) reached.add(other);
  }
  return [...reached].flatMap((block) => block.lines);
}

/** Whether the code reads the variable with no way to do without it. */
export function requiresVariable(lines: readonly string[], name: string): boolean {
  return lines.some((line, index) => {
    if (COMMENT.test(line) || !wordsIn(line).includes(name)) return false;
    const check = lines.slice(index, index + 1 + CHECK_LINES);
    if (check.some((one) => STOPS.test(one))) return true;
    const rest = line.slice(line.indexOf(name) + name.length);
    if (/^["']\]/.test(rest) && line.includes('environ['))
      return !check.some((one) => /\bexcept\b/.test(one)) && !isAsked(lines, name);
    const hasFallback = /^["']\s*,|^["']?[\])]?\s*(?:\|\||\?\?|\?\.|or\b)/.test(rest);
    const holder = /([\w$]+)\s*=(?!=)/.exec(line)?.[1] ?? name;
    const isTested = check.some(
      (one) => CONDITION.test(one) && wordsIn(one).some((word) => word === name || word === holder),
    );
    return READS_ENVIRONMENT.test(line) && !hasFallback && !isTested && !isAsked(lines, name);
  });
}

/** As in `if "NAME" in os.environ`, where what follows reads it as if it were required. */
function isAsked(lines: readonly string[], name: string): boolean {
  return lines.some((line) => /^\s*(?:if|elif)\b/.test(line) && wordsIn(line).includes(name));
}

/** Whether the code is ready for parsed JSON of another kind than it hopes for. */
export function testsKind(lines: readonly string[]): boolean {
  return lines.some((line) => KIND_TEST.test(line) || OR_EMPTY.test(line));
}
