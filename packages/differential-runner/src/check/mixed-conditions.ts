/** Finds conditions such as `newOption || rare(x)`, which an old call can meet although the search never saw one. */
import type { Signature } from '@confidence-scorer/input-generation';
import type { Dialect, Point, Probe } from '@confidence-scorer/executor-api';

export interface HeadCode {
  readonly dialect: Dialect;
  /** A character for each byte. */
  readonly lines: readonly string[];
  /** Those of the function. */
  readonly probes: readonly Probe[];
}

const OPERATOR = /(\|\||&&|\bor|\band)[\s(]*$/;
const KEYWORD = /^(if|elif|while|return|const|let|not|null|undefined|None|[tT]rue|[fF]alse)$/;
const TESTS_SOMETHING = /[(<>]|[=!]=|\bin\b/;
const LEAVES = /\b(return|throw|raise|continue|break)\b/;

const wordsOf = (text: string): string[] => text.match(/[A-Za-z_]\w*/g) ?? [];
const isBefore = (one: Point, other: Point): boolean => (one[0] - other[0] || one[1] - other[1]) <= 0;
const holds = (outer: Probe, inner: Probe): boolean =>
  isBefore(outer.start, inner.start) && isBefore(inner.end, outer.end);

/** The names of the parameters, fields and members of unions that only the head takes. */
export function newWords(shared: Signature, head: Signature): Set<string> {
  const withoutNew = (_key: string, part: unknown): unknown =>
    (part as { only?: unknown } | null)?.only === 'head' ? undefined : part;
  const old = new Set(wordsOf(JSON.stringify([shared.forms, shared.definitions, shared.receiver], withoutNew)));
  return new Set(wordsOf(JSON.stringify([head.forms, head.definitions, head.receiver])).filter((it) => !old.has(it)));
}

export function liesBehindMixedCondition(goal: Probe, code: HeadCode, fresh: ReadonlySet<string>): boolean {
  const { probes } = code;
  const isNew = (text: string): boolean => wordsOf(text).some((word) => fresh.has(word));
  return probes.some((operand) => {
    if (operand.kind !== 'operand' || !isBefore(operand.end, goal.start)) return false;
    const [statement] = probes
      .filter((probe) => probe.kind === 'statement' && holds(probe, operand))
      .sort((a, b) => (holds(a, b) ? 1 : -1));
    if (!statement) return false;
    const [left, right] = [textOf(code, statement.start, operand.start), textOf(code, operand.start, operand.end)];
    const operator = OPERATOR.exec(left);
    if (!operator || isNew(left) === isNew(right)) return false;
    const first = left.slice(0, operator.index);
    const [option, old] = isNew(right) ? [right, first] : [first, right];
    if (wordsOf(old).every((word) => KEYWORD.test(word))) return false;
    const isNegated =
      /!|\bnot\b|===? ?(undefined|null)|\bis None/.test(option) && !/!==? ?(undefined|null)|is not None/.test(option);
    // With `option && old` and with `!option || old`, no old call gets to the other side.
    if (/\|\||or/.test(operator[0]) === isNegated) return false;
    if (holds(statement, goal)) return true;
    if (!/^(el)?if\b/.test(left)) return TESTS_SOMETHING.test(old);
    return isNegated && LEAVES.test(textOf(code, operand.end, statement.end));
  });
}

function textOf({ lines, dialect }: HeadCode, from: Point, to: Point): string {
  const decode = (line: string): string => (dialect.columnsAreBytes ? line : Buffer.from(line, 'latin1').toString());
  const within = lines.slice(from[0] - 1, to[0]).map(decode);
  within.push((within.pop() ?? '').slice(0, to[1]));
  return within.join('\n').slice(from[1]);
}
