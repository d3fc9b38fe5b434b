import { sumUsage, type Usage } from '../client/question.js';
import type { Change } from './change.js';
import { describeFunction } from './describe-function.js';
import { DEFAULT_MAX_FUNCTIONS, roomForCode, type CheckOptions } from './options.js';
import { asData, DATA_RULE } from './prompt.js';

const INSTRUCTIONS = `You suggest inputs for a tool that runs the old and the new version of a function on the same \
arguments. Suggest only what real callers could pass. Each line of source starts with its number.

${DATA_RULE}

In "parameters", give each parameter's "name" and its "spec": the text of a JSON object in one of these forms, where \
S is another spec and bounds are optional. Leave out self, this, and any parameter that no form fits.
{"kind":"integers","min_value":0,"max_value":9} {"kind":"floats","min_value":0,"max_value":1} {"kind":"text","max_size":9}
{"kind":"booleans"} {"kind":"none"} {"kind":"binary"} {"kind":"sampled_from","values":["a",1]}
{"kind":"lists","elements":S,"max_size":9} {"kind":"tuples","elements":[S,S]} {"kind":"one_of","options":[S,S]}
{"kind":"dictionaries","keys":S,"values":S} {"kind":"records","fields":{"id":S}}

In "examples", give a few calls that reach the changed lines, each the text of a JSON array of positional arguments. \
Plain data only, never code.`;

/** A function that the search needs help with. */
export interface InputNeed {
  readonly id: string;
  /** Changed lines that no input has reached. */
  readonly unreached?: { readonly base: readonly number[]; readonly head: readonly number[] };
}

/** A model's JSON as it came. It has to pass a whitelist before anything is built from it. */
export interface InputHints {
  /** By parameter name. */
  readonly specs: Readonly<Record<string, unknown>>;
  readonly examples: readonly (readonly unknown[])[];
}

export interface Suggestions {
  /** By function id. */
  readonly hints: Readonly<Record<string, InputHints>>;
  readonly usage: Usage;
  readonly notes: readonly string[];
}

/** Asks for specs and examples for functions that have no types, or changed lines that never ran. */
export async function suggestInputs(
  change: Change,
  needs: readonly InputNeed[],
  options: CheckOptions,
): Promise<Suggestions> {
  const { plan, client, maxFunctions = DEFAULT_MAX_FUNCTIONS } = options;
  const [model] = plan.strategy_generation.models;
  const nothing = { hints: {}, usage: sumUsage([]), notes: [] };
  if (!model || needs.length === 0) return nothing;
  const note = (reason: string) => `Input suggestions: ${model.label}: ${reason}`;
  if (model.problem) return { ...nothing, notes: [note(model.problem)] };

  const { SUGGESTION } = await import('./answers.js');
  const questions = needs.slice(0, maxFunctions).flatMap((need) => {
    const subject = change.functions.find(({ id }) => id === need.id);
    const description = subject && describeFunction(subject, change, roomForCode(model, options));
    return description ? { id: need.id, prompt: [asData(description.text), ...unreachedLines(need)].join('\n') } : [];
  });
  const asked = await Promise.all(
    questions.map(async ({ id, prompt }) => {
      const question = { ...SUGGESTION, name: 'strategy_generation', instructions: INSTRUCTIONS, prompt };
      return { id, reply: await client.ask(model.settings, question) };
    }),
  );
  return {
    hints: Object.fromEntries(asked.flatMap(({ id, reply }) => (reply.ok ? [[id, reply.value]] : []))),
    usage: sumUsage(asked.map(({ reply }) => reply.usage)),
    notes: [...new Set(asked.flatMap(({ reply }) => (reply.ok ? [] : note(reply.fault.reason))))],
  };
}

function unreachedLines({ unreached }: InputNeed): string[] {
  const sentence = (version: string, lines: readonly number[] = []) =>
    lines.length > 0 ? [`No input has reached these lines of the ${version} version: ${lines.join(', ')}.`] : [];
  return [...sentence('old', unreached?.base), ...sentence('new', unreached?.head)];
}
