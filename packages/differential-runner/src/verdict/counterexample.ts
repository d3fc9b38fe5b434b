import type { Dialect, Result, Snapshot } from '@confidence-scorer/executor-api';
import { type Choice, type Input, printInput, requestOf, type Step } from '@confidence-scorer/input-generation';
import type { Aspect, Difference, Place, ValueDifference } from '../compare/difference.js';
import { Renderer, shorten } from '../compare/render.js';
import type { Finding } from '../confirm/finding.js';
import type { Counterexample } from '../contract.js';
import { idOf, originOf } from '../differences/identity.js';
import { choicesIn } from '../expectation/choices.js';
import { expectationOf } from '../expectation/expectation-of.js';
import { dialectOf } from '../languages.js';
import type { Comparable } from '../sessions/comparable.js';
import { withAllItNeeds } from '../surroundings/needs.js';
import { describeResponses } from './responses.js';

type Described = Pick<Counterexample, 'before' | 'after' | 'reason' | 'where'>;

/** A value this short is shown whole; of a longer one, the place where the two differ. */
const WHOLE_VALUE_CHARACTERS = 100;

export function printCall(input: Input, { language, base }: Comparable, choices?: readonly Choice[]): string {
  return printInput(input, { language, name: base.name, kind: base.kind, choices });
}

export function toCounterexample(finding: Finding, target: Comparable): Counterexample {
  const { trial, difference } = finding;
  const input = withAllItNeeds(trial);
  const dialect = dialectOf(target.language);
  const answered = choicesIn(trial, dialect);
  const expected = expectationOf(finding, answered, dialect);
  const renamed = target.refactoring && oldNameIn(JSON.stringify([trial.input, expected]), target);
  return {
    call: printCall(input, target, answered.unexplained.length === 0 ? answered.choices : undefined),
    ...describeDifference(difference, trial.input, dialect),
    input,
    difference: idOf(originOf(finding, target)),
    expected: renamed ? { untestable: `it names ${renamed}, which the change renamed` } : expected,
  };
}

/** A test is written in the words of the recipe, and has to run on the head. */
function oldNameIn(recipe: string, { refactoring }: Comparable): string | undefined {
  const { definitions = [], members = [], parameters = [], fields = [] } = refactoring ?? {};
  const names = [
    ...definitions.map(({ base }) => base.name),
    ...[...members, ...parameters, ...fields].map(({ base }) => base),
  ];
  return names.find((name) => recipe.includes(`"${name}"`) || recipe.includes(`"${name}.`));
}

/** A finding in one line, for a notice. */
export function summarise(finding: Finding, target: Comparable): string {
  const { call, before, after, where } = toCounterexample(finding, target);
  return `${inline(call)}${where ? ` (${where})` : ''}: before ${shorten(before, 120)}, after ${shorten(after, 120)}`;
}

export function inline(call: string): string {
  const code = call.replace(/^(?:\/\/|#) .*\n/gm, '');
  const given = call.match(/(?<=^(?:\/\/|#) )given .*/gm) ?? [];
  return shorten([code.replace(/;?\n\s*/g, '; ').replace(/;$/, ''), ...given].join(', '), 200);
}

export function describeDifference(difference: Difference, input: Input, dialect: Dialect): Described {
  const render = new Renderer(dialect);
  const responses = describeResponses(difference, render);
  if (responses) return responses;
  switch (difference.kind) {
    case 'ending': {
      const { base, head, area } = difference;
      const shown = { before: render.result(base), after: render.result(head) };
      const reason = howEndingsDiffer(base, head, dialect);
      if (area === 'result') return { ...shown, reason };
      const where = nameOf(difference, input);
      return { ...shown, reason: `afterwards, in ${where}, ${reason}`, where };
    }
    case 'value': {
      const { whole, at, area, aspect } = difference;
      if (aspect) return describeAspect(difference, aspect, input, render);
      const [before, after] = [render.value(whole[0]), render.value(whole[1])];
      const reason = whatDiffers(difference, input);
      const fits = before !== after && Math.max(before.length, after.length) <= WHOLE_VALUE_CHARACTERS;
      if (fits)
        return area === 'result'
          ? { before, after, reason }
          : { before, after, reason, where: nameOf(difference, input) };
      const where = `${nameOf(difference, input)}${at.path}`;
      const [old, now] = aroundMismatch(at.base, at.head) ?? [render.value(at.base), render.value(at.head)];
      return { before: old, after: now, reason, ...(where !== 'result' && { where }) };
    }
    case 'call': {
      const { base, head, name } = difference;
      const [before, after] = [base, head].map((call) => (call ? `calls ${render.call(call)}` : 'makes no such call'));
      return interaction(difference, `a call of ${name}`, before, after, render);
    }
    case 'effect': {
      const { base, head, name } = difference;
      if (name.startsWith('table ')) return describeRow(difference, render);
      const [before, after] = [base, head].map((effect) => (effect ? render.effect(effect) : 'does not'));
      const what = name.startsWith('file ')
        ? `a write to ${name.slice('file '.length)}`
        : name === 'refused'
          ? 'an outside access'
          : `a ${name}`;
      return interaction(difference, what, before, after, render);
    }
  }
}

function describeRow({ name, base, head, at }: Extract<Difference, { kind: 'effect' }>, render: Renderer): Described {
  const reason = `the ${name} is left with other rows`;
  const [before = '', after = ''] = [base, head].map((row) => (row ? render.effect(row) : 'leaves no such row'));
  if (!at || (before !== after && before.length <= WHOLE_VALUE_CHARACTERS))
    return { before, after, reason, where: name };
  return { before: render.value(at.base), after: render.value(at.head), reason, where: `${name}${at.path}` };
}

function describeAspect(difference: ValueDifference, aspect: Aspect, input: Input, render: Renderer): Described {
  const { whole, at, area } = difference;
  const [before, after] = [render.value(at.base), render.value(at.head)];
  const name = nameOf(difference, input);
  switch (aspect.of) {
    case 'error': {
      const show = (error: Snapshot, part: string): string =>
        `${render.result({ kind: 'threw', error })} (${at.path.replace(/^\./, '')}: ${part})`;
      const shown = { before: show(whole[0], before), after: show(whole[1], after) };
      const reason = `the errors differ in ${at.path.replace(/^\./, '')}`;
      return area === 'result'
        ? { ...shown, reason }
        : { ...shown, reason: `afterwards, in ${name}, ${reason}`, where: name };
    }
    case 'sharing':
      return { before, after, reason: 'the result is no longer a deep copy', where: `result${at.path}` };
    case 'aftermath':
      return { before, after, reason: `${name} is left in another state in the end`, where: `${name}${at.path}` };
    case 'given': {
      const reason = 'what the object was built from is left in another state';
      return { before, after, reason, where: `its constructor's arguments${at.path}` };
    }
    case 'listeners':
      return { before, after, reason: 'an emitter is left with other listeners', where: 'the events listened to' };
    case 'module': {
      const reason = `afterwards, the module's ${aspect.view} shows another state`;
      return { before, after, reason, where: `${aspect.view}${at.path}` };
    }
  }
}

function interaction(
  { base, head, at }: Extract<Difference, { kind: 'call' | 'effect' }>,
  what: string,
  before = '',
  after = '',
  render: Renderer,
): Described {
  const reason = `${what} is ${!head ? 'dropped' : !base ? 'added' : 'altered'}`;
  if (before !== after || !at) return { before, after, reason };
  return { before: render.value(at.base), after: render.value(at.head), reason, where: `${what}, at ${at.path}` };
}

/** Long texts, from shortly before the first character in which they differ. */
function aroundMismatch(base: unknown, head: unknown): [string, string] | undefined {
  if (typeof base !== 'string' || typeof head !== 'string') return undefined;
  let index = 0;
  while (index < base.length && base[index] === head[index]) index++;
  const from = index - WHOLE_VALUE_CHARACTERS / 4;
  if (index < WHOLE_VALUE_CHARACTERS) return undefined;
  const cut = (text: string): string => JSON.stringify(`…${shorten(text.slice(from), WHOLE_VALUE_CHARACTERS)}`);
  return [cut(base), cut(head)];
}

function nameOf({ area, index }: Place, input: Input): string {
  const step = (steps: readonly Step[] = []): string => {
    const { member = '', access = 'call' } = steps[index] ?? {};
    return access === 'call' ? `${member}()` : member;
  };
  switch (area) {
    case 'result':
      return requestOf(input) ? 'response' : 'result';
    case 'argument':
      return index < input.args.length
        ? `argument ${index + 1}`
        : `argument ${input.kwargs?.[index - input.args.length]?.[0] ?? index + 1}`;
    case 'onResult':
      return `result${step(input.onResult).replace(/^(?=[^([])/, '.')}`;
    case 'later':
      return step(input.later);
    case 'state':
      return 'the object';
  }
}

function whatDiffers(place: Place, input: Input): string {
  switch (place.area) {
    case 'result':
      return requestOf(input) ? 'the responses differ' : 'the results differ';
    case 'argument':
      return `${nameOf(place, input)} is left in another state`;
    case 'onResult':
    case 'later':
      return `afterwards, ${nameOf(place, input)} answers differently`;
    case 'state':
      return "the object's public state differs afterwards";
  }
}

function howEndingsDiffer(base: Result, head: Result, dialect: Dialect): string {
  const only = (test: (result: Result) => boolean, does: string): string | undefined =>
    test(base) === test(head) ? undefined : `only the ${test(base) ? 'old' : 'new'} version ${does}`;
  const isPromise = (result: Result): boolean => 'promise' in result && result.promise === true;
  const { words } = dialect.printing;
  return (
    only(({ kind }) => kind === 'hung', 'never ends') ??
    only(({ kind }) => kind === 'exited', 'exits the process') ??
    only(({ kind }) => kind === 'threw', isPromise(base) && isPromise(head) ? words.rejects : words.throws) ??
    only(isPromise, `returns ${words.promise}`) ??
    (base.kind === 'exited' ? 'the exit codes differ' : 'the errors differ in class')
  );
}
