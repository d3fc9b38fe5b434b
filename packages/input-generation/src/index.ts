export type { InputSource, Tracer } from './input-source.js';
export { contains, partsOfInput } from './model/recipes.js';
export { PYTHON_DESCRIBER } from './python-describer.js';
export type {
  Access,
  Answer,
  Call,
  CallbackRecipe,
  Cell,
  Circumstance,
  CollaboratorRecipe,
  Database,
  HandedOn,
  Input,
  InstanceRecipe,
  Language,
  Recipe,
  Reference,
  Reply,
  Role,
  Row,
  ScalarType,
  Side,
  Step,
  TaggedRecipe,
} from './recipe.js';
export type { Comparison, Member, Operand, Parameter, Signature, SignatureRequest, Spec } from './spec.js';
export {
  createSignatureReader,
  type SignatureReader,
  type SignatureReaderOptions,
} from './javascript/signature-reader.js';
export { mayMakeClient } from './javascript/clients/packages.js';
export { createInputSource, type InputSourceOptions } from './create-input-source.js';
export {
  type Column,
  COLUMN_TYPES,
  type ForeignKey,
  isTouchedBy,
  shortNameOf,
  type Table,
} from './database/catalogue.js';
export { Population } from './database/population.js';
export { factsOf, splitStatements, tokensOf } from './database/sql.js';
export { keyOf, type Matter, overlaid, withSurroundings } from './surroundings/circumstances.js';
export type { Usage, UsageWord } from './surroundings/command-lines.js';
export { guessVariable } from './surroundings/variables.js';
export { type Topic, Variations } from './surroundings/variations.js';
export type { Choice, PrintOptions, Style } from './print/options.js';
export { printInput, printRecipe } from './print/print.js';
export { printUses, type Use, type UsesOptions } from './print/uses.js';
export { readInput } from './read/recipes.js';
export { readSignature } from './read/specs.js';
export { readSpec } from './read/written-spec.js';
export type { Renames } from './renames/renames.js';
export { Translator } from './renames/translator.js';
export { applyHints, type Hinted } from './signature/hints.js';
export type { HintOptions, Hints } from './signature/read-hints.js';
export { mergeSignatures } from './signature/merge.js';
export { referencesOf } from './signature/references.js';
export { takesOtherShapes } from './signature/reshaped.js';
export { Wiring, type WiringOptions } from './signature/wiring.js';
export { guessedLeaves } from './routes/guesses.js';
export { type Intakes, withIntakes, withWant } from './routes/intake.js';
export { type Message, messageOf } from './routes/print-request.js';
export type { Endpoint, Exposure, JsonSchema, Request, Route, RouteSite, Want } from './routes/route.js';
export { withCaller, withCredentials } from './routes/credentials.js';
export { ACTION, actionOf, requestOf, withRequestPart } from './routes/route.js';
