import { Dice } from './generate/dice.js';
import type { Kit } from './generate/draw.js';
import { makeInput } from './generate/inputs.js';
import { lexiconOf } from './generate/lexicon.js';
import { makeShape, makeValue } from './generate/values.js';
import type { InputSource } from './input-source.js';
import { admitsInput } from './model/admits.js';
import { Definitions } from './model/definitions.js';
import { exoticTest } from './model/exotic.js';
import { filtered, take, unseen } from './model/lists.js';
import type { Input, Language } from './recipe.js';
import { complexity } from './search/complexity.js';
import { exotics } from './search/exotics.js';
import { fillings } from './search/fillings.js';
import { Mutator } from './search/mutate.js';
import { shrink } from './search/shrink.js';
import { splice } from './search/splice.js';
import { stories } from './search/stories.js';
import { sweep } from './search/sweep.js';
import { conformInput, spreadExamples } from './signature/examples.js';
import type { Signature } from './spec.js';
import { Echoes } from './steer/echo.js';
import { steer } from './steer/steer.js';

export interface InputSourceOptions {
  readonly language: Language;
  readonly seed: number;
  /** Also vary what requests and subprocesses are answered with. */
  readonly replies?: boolean;
}

const MAX_SWEEP = 600;
const MAX_EXOTICS = 200;
const MAX_SPLICES = 3000;
/** How often a draw or a mutation is made again when it comes out exotic, or breaks a rule such as a size. */
const TRIES = 12;
/** The share of fresh inputs in which one stand-in throws. */
const FAILURE_ODDS = 0.12;
/** A mutation that makes an input larger than this, and larger than it was, is dropped. Corpora only ever grow. */
const MAX_COMPLEXITY = 40_000;

export function createInputSource(given: Signature, options: InputSourceOptions): InputSource {
  const kit = kitOf(given, options);
  const { signature, definitions, dice } = kit;
  const mutator = new Mutator(kit);
  const echoes = new Echoes(kit);
  const isExotic = exoticTest(signature.constants, options.language);
  const admits = (input: Input) => admitsInput(definitions, signature, input);
  const isOrdinary = (input: Input) => !isExotic(input) && admits(input);
  // The finite lists have dice of their own, so that it does not matter how far or when they are read.
  const apart = (): Kit => ({ ...kit, dice: new Dice(options.seed + 1) });

  function firstOrdinary(make: () => Input): Input | undefined {
    for (let tries = 0; tries < TRIES; tries++) {
      const input = make();
      if (isOrdinary(input)) return input;
    }
    return undefined;
  }

  function fresh(): Input {
    const input = makeInput(kit, 'random');
    return dice.chance(FAILURE_ODDS) ? mutator.withFailure(input) : input;
  }

  function mutated(input: Input, other: Input): Input {
    const changed = mutator.mutate(input, other);
    const size = complexity(changed);
    return size > MAX_COMPLEXITY && size > complexity(input) ? input : changed;
  }

  const draw = () => firstOrdinary(fresh) ?? makeInput(kit, 'plain');

  return {
    admits,
    isExotic,
    draw,
    mutate: (input, other) => firstOrdinary(() => mutated(input, other)) ?? draw(),
    sweep: () => take(unseen(filtered(sweep(apart()), isOrdinary)), MAX_SWEEP),
    stories: () => unseen(filtered(stories(apart()), isOrdinary)),
    exotics: (around) =>
      take(unseen(filtered(exotics(apart(), around), (input) => isExotic(input) && admits(input))), MAX_EXOTICS),
    splice: (hosts, donors) => take(unseen(filtered(splice(kit, hosts, donors), isOrdinary)), MAX_SPLICES),
    fillings: (input) => fillings(apart(), input).map((inputs) => inputs.filter(admits)),
    steer: (input, trace, priority, budget) => steer(kit, input, { trace, priority, budget, isOrdinary, echoes }),
    shrink(input) {
      const limit = complexity(input);
      const isAllowed = isExotic(input) ? admits : isOrdinary;
      return unseen(filtered(shrink(apart(), input), (simpler) => complexity(simpler) < limit && isAllowed(simpler)));
    },
  };
}

export function kitOf(given: Signature, { language, seed, replies = false }: InputSourceOptions): Kit {
  const definitions = new Definitions(given.definitions, language, given.sentinels);
  const signature = withClients(spreadExamples(given, language));
  const kit = {
    signature,
    definitions,
    lexicon: lexiconOf(given),
    dice: new Dice(seed),
    replies,
    makeValue,
    makeShape,
  };
  // An example of a method may show only its arguments.
  const receiver = signature.receiver && makeInput(kit, 'plain').receiver;
  const clients = signature.clients && { kwargs: makeInput(kit, 'plain').kwargs };
  const examples = signature.examples.flatMap(
    (example) => conformInput(definitions, signature, { ...(receiver && { receiver }), ...clients, ...example }) ?? [],
  );
  return { ...kit, signature: { ...signature, examples } };
}

function withClients(signature: Signature): Signature {
  const { clients, forms } = signature;
  if (!clients) return signature;
  return { ...signature, forms: forms.map((form) => ({ ...form, parameters: [...form.parameters, ...clients] })) };
}
