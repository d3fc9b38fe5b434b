import type { Answer, CallbackRecipe } from '../recipe.js';
import type { Choice } from './options.js';

export type ByArgument = Extract<Choice, { cases: unknown }>;

/** How printed source picks a stand-in's answer. */
export type Answering =
  | { readonly kind: 'always'; readonly answer: Answer | undefined }
  /** `cursor` repeats the last answer. `cycle` starts again, and is only a guess. */
  | { readonly kind: 'cursor' | 'cycle'; readonly answers: readonly Answer[] }
  | {
      readonly kind: 'cases';
      readonly by: ByArgument;
      readonly cases: readonly { readonly value: ByArgument['cases'][number]['value']; readonly answer: Answer }[];
      readonly otherwise: Answer;
    };

/** An executor chooses among several answers by a hash, which no short literal can repeat; `choices` say what it chose. */
export function answeringOf({ name, answers, cursor }: CallbackRecipe, choices?: readonly Choice[]): Answering {
  const [first] = answers;
  if (!first || answers.length === 1) return { kind: 'always', answer: first };
  if (cursor || !choices) return { kind: cursor ? 'cursor' : 'cycle', answers };
  const at = (index = 0): Answer => answers[index] ?? first;
  const choice = choices.find((one) => one.name === name) ?? { turns: [] };
  if ('turns' in choice) {
    const { turns } = choice;
    return turns.length > 1 ? { kind: 'cursor', answers: turns.map(at) } : { kind: 'always', answer: at(turns[0]) };
  }
  const usual = choice.cases.at(-1)?.answer;
  const cases = choice.cases.flatMap(({ value, answer }) => (answer === usual ? [] : { value, answer: at(answer) }));
  return { kind: 'cases', by: choice, cases, otherwise: at(usual) };
}
