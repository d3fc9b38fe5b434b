/**
 * A maintainer's decision is kept as a comment of the job's, written once the maintainer's access was checked. The
 * report's comment cannot be that record: a fork's run shapes it, and a fork's token may not look up anyone's access.
 */
import type { Approval } from '@confidence-scorer/pipeline';
import { z } from 'zod';
import type { Api } from '../api/client.js';
import { isAmong } from '../api/people.js';
import { comment, time } from '../api/shapes.js';

export interface Decision {
  readonly verb: 'accept' | 'revoke';
  readonly ids: readonly string[];
}

export interface Receipt extends Decision {
  readonly by: string;
  /** When the maintainer acted, in milliseconds. Jobs that run side by side can write their receipts in any order. */
  readonly at: number;
}

const RECEIPT = /^<!-- confidence-score (accept|revoke) ([0-9a-f,]+) by ([\w-]+) at (\d+) -->/;

/** Gives GitHub's own time of the receipt. */
export async function writeReceipt(number: number, { verb, ids, by, at }: Receipt, api: Api): Promise<number> {
  const names = ids.map((id) => `\`${id}\``).join(', ');
  const words =
    verb === 'accept'
      ? `\`${by}\` accepted ${names}. That holds through later pushes, while the difference stays the same.`
      : `\`${by}\` took back the acceptance of ${names}.`;
  const body = `<!-- confidence-score ${verb} ${ids.join(',')} by ${by} at ${at} -->\n${words}\n`;
  return (await api.create(`issues/${number}/comments`, { body }, z.object({ created_at: time }))).created_at;
}

/** What stands after the last decision on each difference. `authors` are the logins that the jobs write as. */
export async function readApprovals(number: number, authors: readonly string[], api: Api): Promise<Approval[]> {
  const receipts: Receipt[] = [];
  for await (const { body, user } of api.list(`issues/${number}/comments`, z.array(comment))) {
    const [, verb, ids = '', by = '', at] = RECEIPT.exec(body ?? '') ?? [];
    if ((verb === 'accept' || verb === 'revoke') && isAmong(user, authors)) {
      receipts.push({ verb, ids: ids.split(','), by, at: Number(at) });
    }
  }
  const standing = new Map<string, string>();
  for (const { verb, ids, by } of receipts.sort((one, other) => one.at - other.at)) {
    for (const id of ids) {
      if (verb === 'accept') standing.set(id, by);
      else standing.delete(id);
    }
  }
  return [...standing].map(([id, by]) => ({ id, by }));
}
