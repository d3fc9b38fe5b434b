export { compareFunctions } from './compare-functions.js';
export type {
  Counterexample,
  Difference,
  Edit,
  EditPlace,
  Effort,
  FunctionResult,
  InputHints,
  Isolation,
  Logger,
  Revision,
  RunnerOptions,
  RunnerResult,
  Strength,
  Target,
  TargetVersion,
} from './contract.js';
export type { Claim, Ending, Expectation, ExpectedResponse, Hop, Untestable } from './expected.js';
export { RunnerError } from './errors.js';
export { detectIsolation } from './sandbox/find-sandbox.js';
export { type Replayed, replayInputs, type ReplayOptions } from './replay-inputs.js';
export { lookAtRoutes, type RouteLook } from './look-at-routes.js';
