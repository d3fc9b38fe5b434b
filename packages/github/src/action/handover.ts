import { join } from 'node:path';
import type { Approval } from '@confidence-scorer/pipeline';
import { jobVariable, type Environment } from '../environment.js';
import type { Acceptance } from './label.js';
import type { Revisions } from './revisions.js';

/** What the step with the token settles for the step that runs code. */
export interface Plan extends Revisions {
  readonly acceptance?: Acceptance;
  /** Absent where ticks and replies do not count. */
  readonly approvals?: readonly Approval[];
  /** Why they could not be read. */
  readonly approvalsFault?: string;
  readonly description?: string;
}

/** The files through which the steps of one use of the Action hand their work on. */
export function handoverFile(env: Environment, name: 'plan.json' | 'report.json' | 'report.sarif'): string {
  return join(jobVariable(env, 'CONFIDENCE_FOLDER'), name);
}
