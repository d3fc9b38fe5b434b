import type { Dialect, Language } from '@confidence-scorer/executor-api';
import { javascript } from '@confidence-scorer/executor-javascript';
import { python } from '@confidence-scorer/executor-python';

/** The one place where the runner names a language. */
export const LANGUAGES: Readonly<Record<Language['name'], Language>> = { javascript, python };

export interface Interpreters {
  /** The interpreter's absolute path. Without it Python functions are `error`. */
  readonly python?: string;
}

export function dialectOf(name: Language['name']): Dialect {
  return LANGUAGES[name].dialect;
}

export function interpreterOf({ name }: Language, options: Interpreters): string | undefined {
  return name === 'python' ? options.python : undefined;
}
