import { fileOf, type Change, type ChangedDefinition, type ChangedFunction } from './change.js';
import { numbered } from './prompt.js';
import { isPrivate } from './withheld.js';

export interface Description {
  readonly text: string;
  /** The ids of the function and of the definitions that the text holds. */
  readonly shown: readonly string[];
}

/**
 * Both versions of a function, then as many of the changed constants and helpers behind it as fit in `maxBytes`.
 * Undefined where the function itself cannot be sent.
 */
export function describeFunction(subject: ChangedFunction, change: Change, maxBytes: number): Description | undefined {
  const { id, language, base, head, causes = [] } = subject;
  if (!base || !head || isPrivate(base.file, change) || isPrivate(head.file, change)) return undefined;
  let text = `Function: ${id} (${language})\n\nOld version:\n${numbered(base)}\n\nNew version:\n${numbered(head)}`;
  if (Buffer.byteLength(text) > maxBytes) return undefined;

  const shown = [id];
  for (const cause of change.causes) {
    if (cause.id === id || !causes.includes(cause.id) || isPrivate(fileOf(cause.id), change)) continue;
    const longer = `${text}\n\n${describeDefinition(cause)}`;
    if (Buffer.byteLength(longer) > maxBytes) continue;
    text = longer;
    shown.push(cause.id);
  }
  return { text, shown };
}

function describeDefinition({ id, baseSource = '(none)', headSource = '(none)' }: ChangedDefinition): string {
  return `It uses ${id}, which changed too.\nOld:\n${baseSource}\nNew:\n${headSource}`;
}
