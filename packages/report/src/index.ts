export { annotationsOf, type Annotation } from './annotations/annotations.js';
export { renderBacktest, type Backtest, type BacktestCommit, type Reach, type ReasonCount } from './backtest.js';
export { renderDiagnosis, type Diagnosis } from './diagnosis.js';
export { counterexamplesOf, listDifferences, type ListedDifference } from './differences.js';
export { editedWithoutVerdict, hasVerdict } from './gaps.js';
export { readCheckbox } from './markdown/differences.js';
export { parseReport, ReportError, reportJsonSchema } from './parse-report.js';
export { plainJson, plainLine } from './plain-text.js';
export { FORMATS, renderReport, type Format, type RenderOptions } from './render.js';
export { renderDifference, type DifferenceOptions } from './terminal/differences.js';
export { renderHeading } from './terminal/terminal.js';
export type {
  CheckReport,
  Counterexample,
  Difference,
  FileReport,
  Finding,
  FunctionReport,
  Report,
  Reviewer,
  Spending,
  Status,
} from './schema.js';
