export { parseReport, ReportError } from './parse-report.js';
export { FORMATS, renderReport, type Format } from './render.js';
export type { CheckReport, Counterexample, Finding, FunctionReport, Report, Reviewer, Status } from './schema.js';
