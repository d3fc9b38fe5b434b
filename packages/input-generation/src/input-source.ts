import type { Input } from './recipe.js';
import type { Comparison } from './spec.js';

/** Runs inputs and gives, for each, the comparisons that the code made, in order. */
export type Tracer = (inputs: readonly Input[]) => Promise<readonly (readonly Comparison[])[]>;

/** The inputs of one function. With the same signature, seed and calls, it gives the same inputs. */
export interface InputSource {
  /** Examples, then edge values and the code's constants, one place at a time. Finite, simplest first, never exotic. */
  sweep(): Iterable<Input>;
  /** The part of the sweep that fills what the code keeps to its limit, and goes one past it. */
  stories(): Iterable<Input>;
  /** Exotic values, one place at a time, in otherwise ordinary inputs. Finite. */
  exotics(around: readonly Input[]): Iterable<Input>;
  /** A fresh ordinary input. */
  draw(): Input;
  /** An ordinary input near this one; it may borrow parts of `other`. */
  mutate(input: Input, other: Input): Input;
  /**
   * Inputs that put this one's comparisons on, just below and just above their boundaries, or satisfy them. It may
   * trace nearby inputs to learn how operands follow from the input. Sites with a higher `priority` come first, and
   * those at 0 are left alone. It traces and returns about `budget` inputs at the most.
   */
  steer(input: Input, trace: Tracer, priority: (site: number) => number, budget: number): Promise<Input[]>;
  /** The hosts, each time with one text or number put in: of another function's inputs, or one that the change names. Finite. */
  splice(hosts: readonly Input[], donors: readonly Input[]): Iterable<Input>;
  /** For each of a few lists and dictionaries in the input, the emptiest first: the input with more items there. */
  fillings(input: Input): Input[][];
  /** Strictly simpler inputs that the signature admits, boldest first. Never exotic unless the input was. */
  shrink(input: Input): Iterable<Input>;
  isExotic(input: Input): boolean;
  /** Whether the signature admits it. */
  admits(input: Input): boolean;
}
