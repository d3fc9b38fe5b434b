import type { Ending, Expectation, Hop } from '@confidence-scorer/differential-runner';
import { printUses, type Input, type Language, type Use } from '@confidence-scorer/input-generation';
import type { FunctionReport } from '@confidence-scorer/report';
import { freeName, Unwritable, type TestFile } from './test-file.js';

export interface TestCase {
  readonly language: Language;
  readonly called: NonNullable<FunctionReport['head']>;
  readonly input: Input;
  readonly expected: Expectation;
}

const AWAITED: Hop = { to: 'awaited' };
const VARIABLES = ['actual', 'pending', 'settled'];

/** The lines of one test: the trial as far as the place that differs, and what the base had there. */
export function testBody(test: TestCase, file: TestFile): string[] {
  const { now } = test.expected;
  const surroundings = test.input.surroundings?.filter(({ kind }) => kind !== 'instant') ?? [];
  const clock = now ? file.pinClock(now) : [];
  const trial = trialOf(test, file);
  return [...clock, ...(surroundings.length > 0 ? file.surround(surroundings, trial) : trial)];
}

function trialOf({ language, called, input, expected }: TestCase, file: TestFile): string[] {
  const { area, index, standIn, choices } = expected;
  const log = standIn === undefined ? undefined : file.logName(standIn.split('.').at(-1) ?? '');
  const { uses, argument } = printUses(input, {
    language,
    kind: called.kind,
    name: file.nameOf({ module: called.file, name: called.name }),
    choices,
    nameOf: (reference) => file.nameOf(reference),
    isTaken: (name) => file.isTaken(name) || VARIABLES.includes(name),
    wrap: (recipe, source) => (log && recipe.name === standIn ? file.record(log, recipe, source) : source),
    namesReceiver: area === 'state' || area === 'calls',
    namesInstances: area === 'calls',
    ...(area === 'argument' && { namesArgument: index }),
  });

  const lines = log ? [file.declare(log, '[]')] : [];
  for (const [position, use] of uses.entries()) {
    lines.push(...use.preparation);
    // What building the input did is not the call's doing.
    if (log && use.area === 'result' && position + use.preparation.length > 0) lines.push(file.clearLog(log));
    if (use.area === area && use.index === index) return [...lines, ...assertions(use, expected, file)];
    if (use.area === 'receiver') {
      lines.push(
        file.declare(use.variable ?? '', input.receiver?.factory ? file.settled(use.expression) : use.expression),
      );
      continue;
    }
    const ending = expected.endings[use.area][use.index];
    if (ending) lines.push(...getPast(use, ending, file));
    if (use.area === 'result' && area === 'argument') break;
  }
  const subjects = { argument, calls: log, state: uses.find((use) => use.area === 'receiver')?.variable };
  const subject = area === 'argument' || area === 'calls' || area === 'state' ? subjects[area] : undefined;
  if (subject === undefined) throw new Unwritable('its input does not lead to the place that differs');
  const mayLag = log !== undefined && /"(async|promise)":true/.test(JSON.stringify([input, expected.endings]));
  return [...lines, ...(mayLag ? file.flush() : []), ...assertions({ expression: subject }, expected, file)];
}

function getPast({ expression, variable }: Use, { promise, threw, read }: Ending, file: TestFile): string[] {
  const value = promise ? file.hop(expression, AWAITED) : expression;
  const used = (source: string): string[] => {
    const whole = read ? file.hop(source, { to: 'first', ...read }) : source;
    return threw ? file.tolerate(whole) : [file.statement(whole)];
  };
  if (variable === undefined || (threw && !read)) return used(value);
  return [file.declare(variable, value), ...(read ? used(variable) : [])];
}

function assertions(
  subject: Pick<Use, 'expression' | 'isAssignment'>,
  expected: Expectation,
  file: TestFile,
): string[] {
  const lines: string[] = [];
  const names = new Set<string>();
  let { expression } = subject;
  const keepAs = (wanted: string): void => {
    const name = freeName(wanted, (one) => names.has(one) || file.isTaken(one));
    names.add(name);
    lines.push(file.declare(name, expression));
    expression = name;
  };
  // An assignment has no value of the setter's: all that can differ is whether it throws.
  const claims = expected.claims.filter((claim) => !subject.isAssignment || claim.is === 'thrown');
  if (subject.isAssignment && expected.path.some(({ to }) => to === 'error'))
    throw new Unwritable('it shows in the error of an assignment');
  if (expected.onlyBasePromises) {
    keepAs('pending');
    lines.push(file.assertPromise(expression));
  }
  for (const [position, hop] of expected.path.entries()) {
    expression = file.hop(expression, hop);
    const waits = hop.to === 'awaited' || (hop.to === 'first' && hop.async);
    const next = expected.path[position + 1];
    if (next && next.to !== 'error' && (waits || expression.startsWith('await '))) keepAs('settled');
  }
  if (claims.length === 0) return [...lines, file.statement(expression)];
  if (claims.length > 1) keepAs('actual');
  return [...lines, ...claims.flatMap((claim) => file.assert(expression, claim))];
}
