import type { Input, Language } from '../recipe.js';
import type { Printer } from './printer.js';

/** Which of the receiver's steps gives an argument of the call; -1 if none does. */
export function givingStep({ receiver, handedOn }: Input): number {
  return receiver?.steps.findLastIndex(({ member }) => member === handedOn?.member) ?? -1;
}

/** The input, with that argument read from the variable that holds the step's result. */
export function withHandle(input: Input, variable: string, printer: Printer, language: Language): Input {
  const { field, isKey, argument = -1 } = input.handedOn ?? {};
  const read = (key: string) =>
    isKey && language === 'python' ? `${variable}[${printer.value(key)}]` : printer.member(variable, key);
  const handle = printer.alias(field === undefined ? variable : read(field));
  return { ...input, args: input.args.map((value, index) => (index === argument ? handle : value)) };
}
