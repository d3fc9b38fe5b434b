/** What the name of a stand-in says about it. */
import type { Role } from '../recipe.js';
import type { CallbackSpec, CollaboratorSpec } from '../spec.js';
import type { Slot } from './draw.js';
import { wordsOf } from './lexicon.js';

const words = (text: string) => new Set(text.split(' '));

const LOGGERS = words('logger logging tracer tracing span metric metrics telemetry statsd histogram');
const LEVELS = words('log debug info warn warning trace verbose');
const GRAVE_LEVELS = words('error fatal critical exception child');
const WRITES = words(
  'save send charge insert delete emit write update upsert create remove put post patch publish push add set store ' +
    'persist commit rollback dispatch notify enqueue append refund pay transfer cancel destroy drop upload submit ' +
    'register unregister increment decrement record mark place reserve release revoke schedule flush clear',
);
const CURSORS =
  /^(?:next|anext|read|readline|recv|receive|poll|shift|pop|take|dequeue|fetchone|fetchmany|(?:has|get|move|fetch|read)(?:next|more)\w*|next\w+|readchunk)$/;

function namesLogger(name: string): boolean {
  const parts = wordsOf(name);
  return LOGGERS.has(parts.at(-1) ?? '') || (parts.length === 1 && (parts[0] === 'log' || parts[0] === 'console'));
}

export function isLogger({ name, members }: CollaboratorSpec, slot: Slot): boolean {
  if (slot.log || namesLogger(name) || namesLogger(slot.name)) return true;
  const names = Object.keys(members);
  return names.some((one) => LEVELS.has(one)) && names.every((one) => LEVELS.has(one) || GRAVE_LEVELS.has(one));
}

export function roleOf({ role, returns }: CallbackSpec, slot: Slot): Role {
  if (role && role !== 'link') return role;
  const [verb = ''] = wordsOf(slot.name);
  const inLogger = slot.log || slot.path.split('.').slice(0, -1).some(namesLogger);
  if (inLogger || (returns === undefined && (LEVELS.has(verb) || namesLogger(slot.name)))) return 'log';
  return returns === undefined || WRITES.has(verb) ? 'effect' : (role ?? 'read');
}

/** Whether code is likely to call it until it runs out. */
export function namesCursor(name: string): boolean {
  return CURSORS.test(wordsOf(name).join(''));
}
