import { arrange, bind, isRest, withCall } from '../model/arguments.js';
import type { Input, Language } from '../recipe.js';
import type { Signature } from '../spec.js';
import { flagsIn } from './command-lines.js';

const SURELY = /^(argv|(cli|raw|command_?line)_?arg(s|v|uments))$/i;
const PERHAPS = /^arg(s|uments)$/;

/** Gives a command line to the parameter that takes one, if there is such a parameter. */
export function argvParameter(
  { forms, constants }: Signature,
  language: Language,
): ((input: Input, words: readonly string[]) => Input) | undefined {
  const parameters = forms[0]?.parameters ?? [];
  const parameter = parameters.find(
    (one) => !isRest(one) && (SURELY.test(one.name) || (PERHAPS.test(one.name) && flagsIn(constants).length > 0)),
  );
  if (!parameter) return undefined;
  return (input, value) => {
    const others = bind(parameters, input)?.filter((argument) => argument.parameter !== parameter);
    return others ? withCall(input, arrange(parameters, [...others, { parameter, value }], language)) : input;
  };
}
