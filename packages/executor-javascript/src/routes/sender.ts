/** Who sends the current request, for the adapters that sign users in. */
import type { Input, Route } from '@confidence-scorer/input-generation';
import type { Members } from '../realm/kinds.js';
import { onRelease } from '../realm/reuse.js';

const USERS = /^(\w+\.)?(\w+_)?(users?|accounts?|members?|customers?)$/i;

export const sender: {
  /** The key in the rows' pool of the user whose session it carries. */
  user?: number;
  input?: Input;
  /** How the schema writes a user's id. */
  key: 'integer' | 'text' | 'uuid';
  /** A token's `sub` is the id itself, and not its text. */
  rawSubject?: boolean;
  /** The ways in which the loaded libraries sign users in. */
  readonly ways: Set<NonNullable<Route['signsIn']>[number]>;
} = { key: 'integer', ways: new Set() };

onRelease(() => {
  Object.assign(sender, { user: undefined, input: undefined, key: 'integer' });
  sender.ways.clear();
});

/** A user as a token or a session holds one: the row's own values, where the input has that row. */
export function userOf(key: number): Members & { readonly id: unknown } {
  const id = { integer: key, text: String(key), uuid: `00000000-0000-4000-8000-00000000000${key}` }[sender.key];
  const rows = sender.input?.database?.tables.find(({ name }) => USERS.test(name))?.rows ?? [];
  const row = rows.find((one) => String(one.id) === String(id)) ?? {};
  const shown = Object.entries(row).filter(([column]) => !/password|hash|secret|token/i.test(column));
  // With no row to say otherwise, the two users are of both common kinds.
  const role = key === 1 ? 'admin' : 'user';
  return { email: `user${key}@example.com`, name: `user${key}`, role, ...Object.fromEntries(shown), id };
}
