import { readCheckbox } from '@confidence-scorer/report';
import { isAmong } from '../api/people.js';
import { MARKER } from '../comment.js';
import type { Event } from '../event.js';
import type { Decision } from './receipts.js';

export const COMMAND = '/confidence';

const DIFFERENCE_ID = /^[0-9a-f]{6,16}$/;
const MAX_IDS = 500;

/** What the event's sender asks for, whoever that is. A command that names no difference gives a decision with no ids. */
export function decisionsOf({ action, comment, changes, sender }: Event, authors: readonly string[]): Decision[] {
  const body = comment?.body ?? '';
  if (action === 'created') return body.toLowerCase().startsWith(`${COMMAND} `) ? [fromReply(body)] : [];
  const isReport = body.startsWith(MARKER) && isAmong(comment?.user, authors);
  // Under a personal token the job's own updates come from a maintainer, with ticks that a fork's report may have set.
  const isUpdate = isAmong(sender, [comment?.user?.login ?? '']);
  return action === 'edited' && isReport && !isUpdate ? fromTicks(changes?.body?.from ?? '', body) : [];
}

/** Only the comment's first words count, so that quoting a command gives none. After the ids, the rest is a remark. */
function fromReply(body: string): Decision {
  const [line = ''] = body.toLowerCase().split(/\r?\n/);
  const [, verb, ...words] = line.split(/[\s,`]+/).map((word) => word.replace(/[.:;]$/, ''));
  if (verb !== 'accept' && verb !== 'revoke') return { verb: 'accept', ids: [] };
  const end = words.findIndex((word) => !DIFFERENCE_ID.test(word));
  return { verb, ids: [...new Set(end === -1 ? words : words.slice(0, end))].slice(0, MAX_IDS) };
}

function fromTicks(before: string, after: string): Decision[] {
  const boxesOf = (text: string) => text.split(/\r?\n/).flatMap((line) => readCheckbox(line) ?? []);
  const earlier = new Map(boxesOf(before).map(({ id, isTicked }) => [id, isTicked]));
  const toggled = boxesOf(after).filter(({ id, isTicked }) => earlier.get(id) === !isTicked);
  return (['accept', 'revoke'] as const)
    .map((verb) => ({
      verb,
      ids: toggled.filter(({ isTicked }) => isTicked === (verb === 'accept')).map(({ id }) => id),
    }))
    .filter(({ ids }) => ids.length > 0);
}
