export type { Report } from '@confidence-scorer/report';
export type { CheckAnswer, CheckContext, CustomCheck } from './checks.js';
export type { Settings } from './config/config.js';
export { isUserError, UsageError } from './errors.js';
export type { GateOptions, Progress, ScoreOptions, Shard } from './options.js';
export { scoreChange } from './score-change.js';
