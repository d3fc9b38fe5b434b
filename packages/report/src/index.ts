export { annotationsOf, type Annotation } from './annotations/annotations.js';
export { renderBacktest, type Backtest, type BacktestCommit, type Reach, type ReasonCount } from './backtest.js';
export { renderDiagnosis, type Diagnosis } from './diagnosis.js';
export { editedWithoutVerdict, hasVerdict } from './gaps.js';
export { parseReport, ReportError, reportJsonSchema } from './parse-report.js';
export { plainLine } from './plain-text.js';
export { FORMATS, renderReport, type Format, type RenderOptions } from './render.js';
export type {
  CheckReport,
  Counterexample,
  FileReport,
  Finding,
  FunctionReport,
  Report,
  Reviewer,
  Spending,
  Status,
} from './schema.js';
