import type { Adapter } from '../adapter.js';
import { giveWorkingState } from './class-components.js';
import { elementSnapshot, markingRuntime } from './elements.js';
import { asRendered, componentFunction } from './render.js';
import { viewStage } from './view.js';

export const react: Adapter = {
  values: [elementSnapshot],
  stage: viewStage,
  provide: markingRuntime,
  unwrap: componentFunction,
  around: asRendered,
  adopt: giveWorkingState,
};
