import type { CallbackRecipe, Language, Reference, Side } from '../recipe.js';
import type { SignatureRequest } from '../spec.js';

/**
 * Which of its answers a stand-in gave in one trial: in turn and then the last again, or by an argument or a part of
 * it. Answers count from 0.
 */
export type Choice =
  | { readonly name: string; readonly turns: readonly number[] }
  | {
      readonly name: string;
      readonly argument: number;
      readonly field?: string;
      /** A key of a Python dict. */
      readonly item?: string;
      readonly cases: readonly { readonly value: null | boolean | number | string; readonly answer: number }[];
    };

export interface Style {
  /** Whose constructors the source is for, where the two sides' differ. The head's by default. */
  readonly side?: Side;
  /** Without one, a stand-in with several answers gives them in turn, and a comment says so. */
  readonly choices?: readonly Choice[];
  /** What the source calls something that it has to import. An empty `name` is the module itself. */
  readonly nameOf?: (reference: Reference) => string;
  /** Names that no variable may take. */
  readonly isTaken?: (name: string) => boolean;
  /** Wraps the source of a stand-in's function. */
  readonly wrap?: (standIn: CallbackRecipe, source: string) => string;
}

export interface PrintOptions extends Style, Pick<SignatureRequest, 'name' | 'kind'> {
  readonly language: Language;
}
