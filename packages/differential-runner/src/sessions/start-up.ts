/** Gets a module past the check of its environment, as a deployment would. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Obstacle, type Probe } from '@confidence-scorer/executor-api';
import { type Circumstance, guessVariable, overlaid } from '@confidence-scorer/input-generation';
import type { RunnerOptions } from '../contract.js';
import { SIDES, type Sides } from '../sides.js';
import type { Comparable } from './comparable.js';
import { exampleVariables } from './example-variables.js';
import { isServed } from './exposed.js';
import type { SessionPair } from './session-pair.js';

/** Most modules tell of one missing variable at a time, and each try starts both sides. */
const MAX_TRIES = 6;
/** In capitals, as the key that was not found, or as the field that a settings class requires. */
const NAMED = /\b(?!ERR_)[A-Z][A-Z\d]*(?:_[A-Z\d]+)+\b|(?<=KeyError: ')[A-Z]\w*(?=')|\b\w+(?= [Ff]ield required)/g;
const ABOUT_THE_CODE =
  /^(?:Syntax|Reference|Name|Import|ModuleNotFound|Attribute)Error|cannot find (?:module|package)|did not finish in time/i;

export interface Started {
  readonly pair: SessionPair;
  readonly probes: Sides<readonly Probe[]>;
}

/**
 * Starts the pair. If a module does not load, both sides get the variables of the repository's example files, and then
 * a value for each that the error names. Where that does not help, the failure is one that no guess had a part in.
 */
export async function startUp(usual: SessionPair, target: Comparable, options: RunnerOptions): Promise<Started> {
  let given = isServed(target) ? deployed(target, options) : [];
  let certain: Obstacle | undefined;
  let hasGuessed = false;
  let baseFailed = false;
  for (let tries = 0; tries <= MAX_TRIES; tries++) {
    const pair = given.length === 0 ? usual : usual.startingIn(given);
    try {
      return { pair, probes: await pair.start() };
    } catch (error) {
      if (!(error instanceof Obstacle) || error.stage !== 'load') throw error;
      // A head that broke stays at fault, even if the base cannot use the examples.
      if (!hasGuessed && (error.side === 'head' || certain?.side !== 'head')) certain = error;
      baseFailed ||= error.side === 'base';
      if (ABOUT_THE_CODE.test(error.message)) break;
      const isOpen = (name: string): boolean =>
        !Object.hasOwn(options.env ?? {}, name) && !given.some((one) => 'name' in one && one.name === name);
      const examples = [...examplesOf(target, options)].filter(([name]) => isOpen(name));
      let more = examples.filter(([, value]) => value !== '');
      // A run that only asks whether a module loads wants to know that it does not.
      if (more.length === 0 && options.maxExamples !== 0) {
        const words = error.message.split(/\W+/);
        const named = [
          ...(error.message.match(NAMED) ?? []).map((name) => name.toUpperCase()),
          ...examples.map(([name]) => name).filter((name) => words.includes(name)),
        ];
        // A variable that only the head needs is a change. One that the base reads later has only moved.
        const missing = named.filter((name) => isOpen(name) && (baseFailed || baseNames(name, target, options)));
        more = missing.map((name) => [name, guessVariable(name)]);
        hasGuessed = true;
      }
      if (more.length === 0) break;
      given = overlaid(
        given,
        more.map(([name, value]) => ({ kind: 'variable', name, value })),
      );
    }
  }
  throw certain;
}

/** An application is never started without its example variables. A secret that they leave blank gets a value. */
function deployed(target: Comparable, options: RunnerOptions): Circumstance[] {
  return [...examplesOf(target, options)].flatMap(([name, example]): Circumstance[] => {
    const value = example || (/SECRET$/.test(name) ? guessVariable(name) : '');
    // Nothing listens, so a port would only be one more thing for each counterexample to name.
    return value === '' || name === 'PORT' || Object.hasOwn(options.env ?? {}, name)
      ? []
      : [{ kind: 'variable', name, value }];
  });
}

/** Of both revisions. The base's value counts where they differ. */
export function examplesOf(target: Comparable, options: RunnerOptions): Map<string, string> {
  const all = SIDES.toReversed().flatMap((side) => [...exampleVariables(options[side].root, target[side].file)]);
  return new Map([...all, ...all.filter(([, value]) => value !== '')]);
}

function baseNames(name: string, { base }: Comparable, options: RunnerOptions): boolean {
  return readFileSync(join(options.base.root, base.file), 'latin1').split(/\W+/).includes(name);
}
