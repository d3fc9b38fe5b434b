export {
  labelAnnouncements,
  type Announcement,
  type Announcements,
  type DifferenceToLabel,
} from './checks/announcements.js';
export type { Change, ChangedDefinition, ChangedFunction, FilePatch, FunctionSource } from './checks/change.js';
export type { Finding, Severity } from './checks/findings.js';
export type { CheckResult, Opinion } from './checks/opinion.js';
export type { CheckOptions } from './checks/options.js';
export type { AuthorText } from './checks/quotation.js';
export { reviewPanel, type PanelResult } from './checks/review-panel.js';
export { semanticDiff } from './checks/semantic-diff.js';
export { suggestInputs, type InputHints, type InputNeed, type Suggestions } from './checks/suggest-inputs.js';
export type { CacheOptions } from './client/cache.js';
export { createModelClient, type ModelClient, type ModelClientOptions } from './client/model-client.js';
export type { Question, Reply, Usage } from './client/question.js';
export { readAnswer } from './client/read-answer.js';
export {
  planChecks,
  type PanelMemberSettings,
  type Plan,
  type PlannedCheck,
  type PlannedModel,
  type ProvidersSettings,
} from './plan.js';
export { PROVIDER_NAMES, type ProviderName } from './providers/catalog.js';
export type { Environment, ProviderSettings } from './providers/endpoint.js';
export type { Fault, FaultKind } from './providers/provider.js';
