import { Dice } from '../generate/dice.js';
import { lexiconOf } from '../generate/lexicon.js';
import type { InputSource } from '../input-source.js';
import { take, times } from '../model/lists.js';
import type { Input, Language } from '../recipe.js';
import type { Signature } from '../spec.js';
import { argvParameter } from './argv-parameter.js';
import { type Choice, choicesOf, type Chooser, drawChoice, type Topic } from './choices.js';
import { keyOf, overlaid, plainerSurroundings, within, withSurroundings } from './circumstances.js';
import { drawCommandLine, type Usage } from './command-lines.js';

export type { Topic };

/** For each matter, the inputs that are tried in all its states. Files share theirs, since arguments name ever new ones. */
const MAX_HOSTS = { variable: 4, zone: 12, instant: 6, argv: 2, file: 16 };
/** How often a chance input leaves the usual state. A file's state follows from the input that names it. */
const ODDS = { variable: 0.6, zone: 0.5, instant: 0.4, argv: 0.8, file: 0 };
/** Each start in other surroundings costs two processes, and then gets this many inputs of each origin. */
const STARTS = { all: 12, ofOne: 6, inputs: 12 };
/** The search goes on from inputs in this many of them, whose processes stay. */
const STARTS_TO_GO_ON_IN = 2;
const COMMAND_LINE_ODDS = 0.6;
/** What stands before the arguments in Node's own list. */
const NODE_PROGRAM = ['node', 'cli.js'];

/** Varies the surroundings of one function's inputs, as far as its runs have been seen to read them. */
export class Variations {
  readonly #topics = new Map<string, Topic>();
  readonly #hostCounts = new Map<string, number>();
  readonly #hosts: Input[] = [];
  readonly #followUps: Input[] = [];
  readonly #unstarted: Topic[] = [];
  readonly #starts: Choice[] = [];
  readonly #goneOnIn = new Set<string>();
  readonly #dice: Dice;
  readonly #giveArgv: ReturnType<typeof argvParameter>;
  #startsLeft = STARTS.all;
  #usages: readonly Usage[] = [];
  #lexicon: Chooser['lexicon'] | undefined;

  constructor(
    private readonly signature: Signature,
    private readonly language: Language,
    seed: number,
  ) {
    this.#dice = new Dice(seed + 2);
    this.#giveArgv = argvParameter(signature, language);
  }

  /** `host` is an input on which the code read it. */
  learn(topic: Topic, host: Input): void {
    const known = this.#topics.get(keyOf(topic));
    this.#topics.set(keyOf(topic), topic);
    if (topic.atStart) {
      if (!known?.atStart) this.#unstarted.push(topic);
      return this.noteHost(host);
    }
    const counted = topic.kind === 'file' ? topic.kind : keyOf(topic);
    const count = this.#hostCounts.get(counted) ?? 0;
    if (count >= MAX_HOSTS[topic.kind]) return;
    this.#hostCounts.set(counted, count + 1);
    this.#followUps.push(...choicesOf(topic, this.#chooser).map((choice) => within(host, choice)));
  }

  /** An input that is worth running again after each start in other surroundings. */
  noteHost(host: Input): void {
    if (this.#hosts.length < STARTS.inputs && !this.#hosts.includes(host)) this.#hosts.push(host);
  }

  learnUsages(usages: readonly Usage[]): void {
    if (usages.length > this.#usages.length) this.#usages = usages;
  }

  /** Until something is learned, it gives the very inputs that `source` gives. */
  around(source: InputSource): InputSource {
    const isIdle = (): boolean => this.#topics.size === 0 && !this.#giveArgv;
    return {
      ...source,
      draw: () => (isIdle() ? source.draw() : (this.#due(source) ?? this.#varied(source.draw(), source, 1))),
      mutate: (input, other) =>
        isIdle() ? source.mutate(input, other) : (this.#due(source) ?? this.#mutated(input, other, source)),
      *splice(hosts, donors) {
        for (const { surroundings } of donors) if (surroundings) yield* hosts.map((host) => within(host, surroundings));
        yield* source.splice(hosts, donors);
      },
      *shrink(input) {
        yield* plainerSurroundings(input);
        yield* source.shrink(input);
      },
    };
  }

  get #chooser(): Chooser {
    return { dice: this.#dice, lexicon: (this.#lexicon ??= lexiconOf(this.signature)), usages: this.#usages };
  }

  #due(source: InputSource): Input | undefined {
    if (this.#followUps.length === 0) this.#planStart(source);
    return this.#followUps.shift();
  }

  /** The inputs of one start follow each other. */
  #planStart(source: InputSource): void {
    if (this.#starts.length === 0 && this.#unstarted.length > 0) {
      const lanes = this.#unstarted.splice(0).map((topic) => choicesOf(topic, this.#chooser).slice(0, STARTS.ofOne));
      if (lanes.length > 1) this.#starts.push(lanes.flatMap(([first = []]) => first));
      for (let rank = 0; rank < STARTS.ofOne; rank++)
        this.#starts.push(...lanes.flatMap((lane) => lane.slice(rank, rank + 1)));
    }
    const start = this.#starts.shift();
    if (!start || this.#startsLeft-- <= 0) return;
    const drawn = times(STARTS.inputs, () => this.#varied(source.draw(), source, 1));
    const inputs = [...this.#hosts, ...take(source.sweep(), STARTS.inputs), ...drawn];
    this.#followUps.push(...inputs.map((input) => within(this.#usualAtStart(input), start)));
  }

  #isAtStart = (matter: Pick<Topic, 'kind' | 'name'>): boolean => this.#topics.get(keyOf(matter))?.atStart === true;

  #usualAtStart(input: Input): Input {
    return withSurroundings(input, input.surroundings?.filter((one) => !this.#isAtStart(one)) ?? []);
  }

  #mutated(input: Input, other: Input, source: InputSource): Input {
    const start = JSON.stringify(input.surroundings?.filter(this.#isAtStart) ?? []);
    if (start !== '[]' && this.#goneOnIn.size < STARTS_TO_GO_ON_IN) this.#goneOnIn.add(start);
    const changed = source.mutate(input, other);
    // A mutation may draw a whole new input.
    const kept = changed.surroundings ? changed : withSurroundings(changed, input.surroundings ?? []);
    const mutant = this.#goneOnIn.has(start) ? kept : this.#usualAtStart(kept);
    const files = (mutant.surroundings ?? []).flatMap((one) => this.#topics.get(keyOf(one)) ?? []);
    const refilled = files.filter(({ kind, atStart }) => kind === 'file' && !atStart && this.#dice.chance(0.3));
    const contents = refilled.flatMap((topic) => drawChoice(topic, this.#chooser));
    return this.#varied(within(mutant, contents), source, 0.3);
  }

  /** `share` scales the odds of each change. */
  #varied(input: Input, source: InputSource, share: number): Input {
    const dice = this.#dice;
    const chosen = [...this.#topics.values()]
      .filter(({ kind, atStart }) => !atStart && dice.chance(ODDS[kind] * share))
      .flatMap((topic) => drawChoice(topic, this.#chooser));
    const varied = withSurroundings(input, overlaid(input.surroundings, chosen));
    if (!this.#giveArgv || !dice.chance(COMMAND_LINE_ODDS * share)) return varied;
    const words = drawCommandLine(dice, this.#chooser.lexicon, this.#usages);
    const isWhole = this.language === 'javascript' && dice.chance(0.25);
    const command = this.#giveArgv(varied, isWhole ? [...NODE_PROGRAM, ...words] : words);
    return source.admits(command) && !source.isExotic(command) ? command : varied;
  }
}
