import type { Language } from '@confidence-scorer/executor-api';
import { javascript } from '@confidence-scorer/executor-javascript';
import { python } from '@confidence-scorer/executor-python';
import type { RunnerOptions } from './contract.js';

/** The one place where the runner names a language. */
export const LANGUAGES: Readonly<Record<Language['name'], Language>> = { javascript, python };

export function interpreterOf({ name }: Language, options: RunnerOptions): string | undefined {
  return name === 'python' ? options.python : undefined;
}
