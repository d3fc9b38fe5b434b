import type { Call, Input, Language, Recipe, Side } from '../recipe.js';
import type { SignatureRequest } from '../spec.js';
import { JavaScriptPrinter } from './javascript.js';
import { PythonPrinter } from './python.js';

export interface PrintOptions extends Pick<SignatureRequest, 'name' | 'kind'> {
  readonly language: Language;
  /** Whose constructors the source is for, where the two sides' differ. The head's by default. */
  readonly side?: Side;
}

const PRINTERS = { javascript: JavaScriptPrinter, python: PythonPrinter };
const CONSTRUCTOR = /\.(?:constructor|__init__|__new__|__post_init__)$/;

/** The value as one expression. */
export function printRecipe(recipe: Recipe, language: Language): string {
  return new PRINTERS[language]('head').value(recipe);
}

/** A call to paste, or a script where something has to happen before or after it. */
export function printInput(input: Input, { language, name, kind, side = 'head' }: PrintOptions): string {
  const script: string[] = [];
  const printer = new PRINTERS[language](side, script);
  const { receiver, access = 'call', earlier = [], later = [], onResult = [], reply } = input;
  const [root = '', ...path] = printer
    .name(kind === 'constructor' ? name.replace(CONSTRUCTOR, '') : name)
    .split(/\.(?![^[]*\])/);
  const qualified = (parts: readonly string[]) => parts.reduce((owner, part) => printer.member(owner, part), root);
  const isUsedOnce = later.length === 0 && earlier.length === 0;
  const owner = receiver
    ? isUsedOnce
      ? printer.value(receiver)
      : printer.variable(receiver)
    : qualified(path.slice(0, -1));
  const use = (call: Call) =>
    kind === 'constructor'
      ? printer.construct(qualified(path), call)
      : access === 'apply'
        ? printer.call(`${qualified(path)}.call`, call)
        : printer.step(owner, { args: call.args, kwargs: call.kwargs, member: path.at(-1) ?? '', access });

  for (const call of earlier) printer.line(use(call));
  const main = use(input);
  if (reply) {
    const answer =
      reply.status === 0 ? 'fails' : `is answered with status ${reply.status} and ${printRecipe(reply.body, language)}`;
    printer.remark(`every request ${answer}`);
  }
  if (script.length === 0 && later.length === 0 && onResult.length === 0) return main;
  if (onResult.length === 0 || access === 'set') printer.line(main);
  else printer.steps(printer.declare(kind === 'constructor' ? (path.at(-1) ?? root) : 'Result', main), onResult);
  printer.steps(owner, later);
  return script.join('\n');
}
