import { type Dialect, hasTag, type Outcome, type Snapshot, type StandInCall } from '@confidence-scorer/executor-api';
import type { Choice } from '@confidence-scorer/input-generation';
import type { Sides } from '../sides.js';

type Answered = StandInCall & { readonly answer: number };
type Key = Omit<Extract<Choice, { cases: unknown }>, 'name' | 'cases'>;

export interface Choices {
  readonly choices: readonly Choice[];
  /** Stand-ins whose answers follow no rule that can be written down. */
  readonly unexplained: readonly string[];
}

/** An executor picks among answers by a hash. This finds a plain rule that gives both sides the answers they got. */
export function choicesIn({ base, head }: Sides<Outcome>, dialect: Dialect): Choices {
  const [old, now] = [answeredIn(base), answeredIn(head)];
  const names = [...new Set([...old, ...now].map(({ name }) => name))];
  const rules = names.map((name) => {
    const own = (calls: Answered[]): Answered[] => calls.filter((call) => call.name === name);
    return ruleFor(name, own(old), own(now), dialect);
  });
  return {
    choices: rules.filter((rule) => rule !== undefined),
    unexplained: names.filter((_, index) => rules[index] === undefined),
  };
}

function answeredIn({ earlierCalls = [], calls = [] }: Outcome): Answered[] {
  return [...earlierCalls, ...calls].filter((call): call is Answered => call.answer !== undefined);
}

function ruleFor(name: string, base: Answered[], head: Answered[], dialect: Dialect): Choice | undefined {
  const calls = [...base, ...head];
  const answers = [...new Set(calls.map(({ answer }) => answer))];
  if (answers.length === 1) return { name, turns: answers };
  for (const key of keysIn(calls[0]?.args ?? [], dialect)) {
    const cases = casesBy(key, calls);
    if (cases) return { name, ...key, cases };
  }
  const [shorter, longer] = base.length < head.length ? [base, head] : [head, base];
  const inStep = shorter.every(({ answer }, turn) => answer === longer[turn]?.answer);
  return inStep ? { name, turns: longer.map(({ answer }) => answer) } : undefined;
}

/** The arguments, and then their fields. */
function keysIn(args: readonly Snapshot[], dialect: Dialect): Key[] {
  const inner = args.flatMap((value, argument): Key[] => {
    if (hasTag(value, 'instance')) return value.entries.map(([field]) => ({ argument, field }));
    if (!hasTag(value, 'object')) return [];
    return value.entries.map(([key]) => (dialect.keysAreFields ? { argument, field: key } : { argument, item: key }));
  });
  return [...args.map((_, argument) => ({ argument })), ...inner];
}

/** Undefined unless each call has a primitive there, which settles its answer. */
function casesBy(
  { argument, field, item }: Key,
  calls: Answered[],
): Extract<Choice, { cases: unknown }>['cases'] | undefined {
  const member = field ?? item;
  const cases = new Map<string | number | boolean | null, number>();
  for (const { args, answer } of calls) {
    const whole = args[argument];
    const entries = hasTag(whole, 'object') || hasTag(whole, 'instance') ? whole.entries : [];
    const found = member === undefined ? whole : entries.find(([key]) => key === member)?.[1];
    const value = hasTag(found, 'float') && typeof found.value === 'number' ? found.value : found;
    if (value === undefined || (typeof value === 'object' && value !== null)) return undefined;
    if ((cases.get(value) ?? answer) !== answer) return undefined;
    cases.set(value, answer);
  }
  return [...cases].map(([value, answer]) => ({ value, answer }));
}
