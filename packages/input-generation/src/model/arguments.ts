import type { Call, Language, Recipe } from '../recipe.js';
import type { Parameter } from '../spec.js';
import { is, UNDEFINED } from './recipes.js';

/** A value given for a parameter. `key` is the keyword of one that `named-rest` collects. */
export interface Argument {
  readonly parameter: Parameter;
  readonly value: Recipe;
  readonly key?: string;
}

export function isRest({ passing }: Parameter): boolean {
  return passing === 'rest' || passing === 'named-rest';
}

export function isRequired(parameter: Parameter): boolean {
  return !parameter.optional && !isRest(parameter);
}

export function isPositional({ passing }: Parameter): boolean {
  return passing === 'position' || passing === 'either';
}

/** Says which parameter each value of a call is for, or gives nothing where the call does not fit. */
export function bind(parameters: readonly Parameter[], call: Call): Argument[] | undefined {
  const bound: Argument[] = [];
  let keywords = call.kwargs ?? [];
  let position = 0;
  for (const parameter of parameters) {
    const positional = isPositional(parameter) ? call.args[position] : undefined;
    if (positional !== undefined) {
      position++;
      const value = unwrap(positional);
      // In JavaScript, `undefined` is the way to leave out a parameter that is not the last.
      const skipped = parameter.optional && is('undefined', value) && position < call.args.length;
      if (!skipped) bound.push({ parameter, value });
    } else if (parameter.passing === 'rest') {
      for (const value of call.args.slice(position)) bound.push({ parameter, value: unwrap(value) });
      position = call.args.length;
    } else if (parameter.passing !== 'named-rest') {
      const keyword = parameter.passing === 'position' ? undefined : keywords.find(([key]) => key === parameter.name);
      if (keyword) {
        bound.push({ parameter, value: unwrap(keyword[1]) });
        keywords = keywords.filter((other) => other !== keyword);
      } else if (!parameter.optional) return undefined;
    }
  }
  if (position < call.args.length) return undefined;
  for (const [key, value] of keywords) {
    const parameter = parameters.find(({ passing }) => passing === 'named-rest');
    if (!parameter || parameters.some(({ name }) => name === key)) return undefined;
    bound.push({ parameter, value: unwrap(value), key });
  }
  return bound;
}

/** The reverse of `bind`. In Python, what can only go by position is dropped after a parameter that is left out. */
export function arrange(parameters: readonly Parameter[], given: readonly Argument[], language: Language): Call {
  const args: Recipe[] = [];
  const kwargs: [string, Recipe][] = [];
  let gap: Parameter[] = [];
  for (const parameter of parameters) {
    const { name, passing } = parameter;
    let found = false;
    for (const argument of given) {
      if (argument.parameter !== parameter) continue;
      found = true;
      const value = wrap(parameter, argument.value);
      if (passing === 'name' || passing === 'named-rest' || (passing === 'either' && gap.length > 0)) {
        kwargs.push([argument.key ?? name, value]);
      } else if (language === 'javascript' || gap.length === 0) {
        for (const skipped of gap) args.push(wrap(skipped, UNDEFINED));
        args.push(value);
        gap = [];
      }
    }
    if (!found && isPositional(parameter)) gap.push(parameter);
  }
  return kwargs.length > 0 ? { args, kwargs } : { args };
}

/** A step, instance or input with other arguments. */
export function withCall<Owner extends Call>(owner: Owner, call: Call): Owner {
  if (!owner.kwargs) return { ...owner, ...call };
  const { kwargs: _replaced, ...rest } = owner;
  return { ...rest, ...call } as Owner;
}

function wrap({ only }: Parameter, value: Recipe): Recipe {
  return only ? { $: 'only', side: only, value } : value;
}

function unwrap(recipe: Recipe): Recipe {
  return is('only', recipe) ? recipe.value : recipe;
}
