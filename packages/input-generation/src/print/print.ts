import type { Call, Circumstance, Input, Language, Recipe } from '../recipe.js';
import { printRequest } from '../routes/print-request.js';
import { actionOf, requestOf } from '../routes/route.js';
import { givingStep, withHandle } from './handed-on.js';
import { JavaScriptPrinter } from './javascript.js';
import type { PrintOptions, Style } from './options.js';
import type { Printer } from './printer.js';
import { PythonPrinter } from './python.js';

const PRINTERS = { javascript: JavaScriptPrinter, python: PythonPrinter };
const MAX_ROWS_SHOWN = 6;
const CONSTRUCTOR = /\.(?:constructor|__init__|__new__|__post_init__)$/;

/** How source names and uses the function under test. */
interface Callee {
  /** What it is a member of, where the input has no receiver. */
  readonly owner: string;
  readonly resultName: string;
  use(owner: string, call: Call): string;
}

export function printerFor(options: PrintOptions, script: string[]): Printer {
  return new PRINTERS[options.language](options, script);
}

export function calleeOf(printer: Printer, { access = 'call' }: Input, { name, kind }: PrintOptions): Callee {
  const [root = '', ...path] = printer
    .name(kind === 'constructor' ? name.replace(CONSTRUCTOR, '') : name)
    .split(/\.(?![^[]*\])|(?<!\.)(?=\[Symbol\.)/);
  const qualified = (parts: readonly string[]) => parts.reduce((owner, part) => printer.member(owner, part), root);
  return {
    owner: qualified(path.slice(0, -1)),
    resultName: kind === 'constructor' ? (path.at(-1) ?? root) : 'Result',
    use(owner, call) {
      if (kind === 'constructor') return printer.construct(qualified(path), call);
      if (access === 'apply') return printer.call(`${qualified(path)}.call`, call);
      return printer.step(owner, { args: call.args, kwargs: call.kwargs, member: path.at(-1) ?? '', access });
    },
  };
}

/** The value as one expression. */
export function printRecipe(recipe: Recipe, language: Language, style: Style = {}): string {
  return new PRINTERS[language](style).value(recipe);
}

/** In words and not as code, since it holds before any import, and a pasted line must remove nobody's file. */
function describeCircumstance(one: Circumstance, language: Language): string {
  const value = printRecipe(one.value, language);
  switch (one.kind) {
    case 'variable':
      return `given ${one.name}${one.value === null ? ' unset' : `=${value}`} in the environment`;
    case 'zone':
      return `given TZ=${one.value}`;
    case 'instant':
      return `given the clock at ${one.value}`;
    case 'argv':
      return `given the command line ${value}`;
    case 'file': {
      const name = printRecipe(one.name, language);
      if (one.value === null) return `given no file ${name}`;
      return one.unreadable ? `given a file ${name} that may not be read` : `given a file ${name} that holds ${value}`;
    }
  }
}

function describeRows({ database }: Input, language: Language): string[] {
  return (database?.tables ?? []).flatMap(({ name, rows }) => {
    const shown = rows
      .slice(0, MAX_ROWS_SHOWN)
      .map((row) => printRecipe({ $: 'object', entries: Object.entries(row) }, language));
    const more = rows.length > MAX_ROWS_SHOWN ? [`${rows.length - MAX_ROWS_SHOWN} more rows`] : [];
    return [...shown, ...more].map((row) => `given in ${name}: ${row}`);
  });
}

/** A call to paste, or a script where something has to happen before or after it. */
export function printInput(input: Input, options: PrintOptions): string {
  const script: string[] = [];
  const printer = printerFor(options, script);
  const { receiver, access, earlier = [], later = [], onResult = [], reply } = input;
  const callee = calleeOf(printer, input, options);
  const isUsedOnce = later.length === 0 && earlier.length === 0;
  if (options.language === 'javascript') printer.standInForClients(input);
  const giving = givingStep(input);
  const step = receiver?.steps[giving];
  let [owner, given] = [callee.owner, input];
  if (receiver && step) {
    owner = printer.variable({ ...receiver, steps: receiver.steps.slice(0, giving) });
    given = withHandle(input, printer.declare('Handle', printer.step(owner, step)), printer, options.language);
    printer.steps(owner, receiver.steps.slice(giving + 1));
  } else if (receiver) owner = isUsedOnce ? printer.value(receiver) : printer.variable(receiver);

  const request = requestOf(input);
  const written = (call: Call): string => {
    const sent = requestOf(call);
    const action = actionOf(call);
    if (action?.user) printer.remark(`given user ${printRecipe(action.user, options.language)} signed in`);
    return sent ? printRequest(sent) : callee.use(owner, action?.call ?? call);
  };
  const line = (text: string): void => (request ? void script.push(text) : printer.line(text));
  for (const call of earlier) line(written(call));
  const main = written(given);
  if (reply) {
    const body = printRecipe(reply.body, options.language);
    printer.remark(
      `every request ${reply.status === 0 ? 'fails' : `is answered with status ${reply.status} and ${body}`}`,
    );
  }
  for (const line of describeRows(input, options.language).toReversed()) printer.remark(line);
  for (const one of input.surroundings?.toReversed() ?? []) printer.remark(describeCircumstance(one, options.language));
  if (script.length === 0 && later.length === 0 && onResult.length === 0) return main;
  if (onResult.length === 0 || access === 'set') line(main);
  else printer.steps(printer.declare(callee.resultName, main), onResult);
  printer.steps(owner, later);
  return script.join('\n');
}
