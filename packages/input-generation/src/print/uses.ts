import { argumentsOf, contains, is } from '../model/recipes.js';
import type { Input, Step } from '../recipe.js';
import { givingStep, withHandle } from './handed-on.js';
import type { PrintOptions } from './options.js';
import { calleeOf, printerFor } from './print.js';

/** One expression of a trial, for a caller that wraps each in statements of its own, as a test does. */
export interface Use {
  /** `receiver` makes the object, `before` is its steps and the earlier calls, and `result` is the call under test. */
  readonly area: 'receiver' | 'before' | 'result' | 'onResult' | 'later';
  readonly index: number;
  /** Lines that have to come first. */
  readonly preparation: readonly string[];
  readonly expression: string;
  /** The name by which later uses know its value. */
  readonly variable?: string;
  readonly isAssignment?: boolean;
}

export interface UsesOptions extends PrintOptions {
  /** Gives the receiver a variable even where it is used once. */
  readonly namesReceiver?: boolean;
  /** Builds this argument ahead of the call, in a variable. Keywords count last. */
  readonly namesArgument?: number;
  /** Likewise each argument whose building runs a constructor. */
  readonly namesInstances?: boolean;
}

/** The trial step by step, and the variable of the argument that was asked for. */
export function printUses(input: Input, options: UsesOptions): { uses: Use[]; argument?: string } {
  const script: string[] = [];
  const printer = printerFor(options, script);
  const { receiver, access, earlier = [], later = [], onResult = [] } = input;
  const callee = calleeOf(printer, input, options);
  const giving = givingStep(input);
  const handle = giving === -1 ? undefined : printer.freshName('Handle');
  const uses: Use[] = [];
  const add = (area: Use['area'], expression: string, more: Partial<Use>): void => {
    const index = uses.filter((use) => use.area === area).length;
    uses.push({ area, index, preparation: script.splice(0), expression, ...more });
  };
  const addSteps = (area: Use['area'], owner: string, steps: readonly Step[]): void => {
    for (const [index, step] of steps.entries()) {
      const variable = area === 'before' && index === giving ? handle : undefined;
      add(area, printer.step(owner, step), { isAssignment: step.access === 'set', ...(variable && { variable }) });
    }
  };

  let owner = receiver ? printer.made(receiver) : callee.owner;
  if (
    receiver &&
    (options.namesReceiver || receiver.factory || receiver.steps.length + earlier.length + later.length > 0)
  ) {
    const variable = printer.freshName(printer.classOf(receiver));
    add('receiver', owner, { variable });
    addSteps('before', (owner = variable), receiver.steps);
  }
  const isAssignment = access === 'set';
  for (const call of earlier) add('before', callee.use(owner, call), { isAssignment });
  const names = argumentsOf(input).map((value, index) => {
    const isWanted =
      index === options.namesArgument || (options.namesInstances && contains(value, (part) => is('instance', part)));
    return isWanted && typeof value === 'object' && value !== null ? printer.hoist(value) : undefined;
  });
  const variable = onResult.length > 0 && !isAssignment ? printer.freshName(callee.resultName) : undefined;
  const given = handle ? withHandle(input, handle, printer, options.language) : input;
  add('result', callee.use(owner, given), { variable, isAssignment });
  if (variable) addSteps('onResult', variable, onResult);
  addSteps('later', owner, later);
  return { uses, argument: names[options.namesArgument ?? -1] };
}
