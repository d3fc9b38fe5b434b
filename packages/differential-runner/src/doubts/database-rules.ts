/** The rules about what the throw-away database did. */
import { hasTag, type Outcome } from '@confidence-scorer/executor-api';
import type { Sides } from '../sides.js';
import type { Rule } from './doubt.js';

/** The SQLSTATEs for a table, column, function, type or schema that is not there, and for what is not supported. */
const MISSING = /^(?:42P01|42703|42883|42704|3F000|0A000)$/;
const BAD_VALUE = /^22/;

const failuresOf = ({ database }: Outcome): string[] => database?.queries.flatMap(({ failed }) => failed ?? []) ?? [];

/** A head that lacks a migration is at fault, but not one whose migration could not be run here. */
export function lacksSchema({ base, head }: Sides<Outcome>): boolean {
  const lacks = (outcome: Outcome): boolean => failuresOf(outcome).some((code) => MISSING.test(code));
  return lacks(base) || (lacks(head) && (head.database?.problem !== undefined || !base.database));
}

export function whatTheSchemaLacks({ base, head }: Sides<Outcome>): string {
  const problem = base.database?.problem ?? head.database?.problem;
  if (problem !== undefined) return `a migration failed here (${problem})`;
  const query = [base, head]
    .flatMap(({ database }) => database?.queries ?? [])
    .find(({ failed }) => MISSING.test(failed ?? ''));
  return `its schema lacks what this needs: ${query?.sql.replace(/\s+/g, ' ').slice(0, 120)}`;
}

export function startsWithOtherRows({ base: { database: base }, head: { database: head } }: Sides<Outcome>): boolean {
  return base !== undefined && head !== undefined && String(base.refused) !== String(head.refused);
}

/** The base fails on a value that its column cannot hold, or both fail alike and the driver's error quotes the SQL. */
export const restsOnDriverError: Rule<'afterComparing'> = ({ base, head }, { comparison: { differences } }) => {
  const old = failuresOf(base);
  if (old.length === 0 || differences.length === 0) return false;
  const failAlike = String(old) === String(failuresOf(head));
  const isInErrorData = differences.every((part) => part.kind === 'value' && part.aspect?.of === 'error');
  if (old.some((code) => BAD_VALUE.test(code))) return !failAlike || isInErrorData;
  const { result } = base;
  return (
    failAlike && isInErrorData && result.kind === 'threw' && hasTag(result.error, 'error') && !!result.error.foreign
  );
};
