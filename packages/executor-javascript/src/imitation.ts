import {
  BROWSER_GAP,
  HAS_OWN,
  hasTag,
  type Imitation,
  type Outcome,
  PAGE_GAP,
  type Result,
} from '@confidence-scorer/executor-api';
import { BROWSER_ONLY } from './browser-only.js';

/** The browser and the page that code under test gets are not real ones. */
export const imitation: Imitation = {
  fellShort: ({ gaps }) => gaps?.includes(PAGE_GAP) === true,
  explainShortfall: (call) =>
    `perhaps for want of a real page, in ${call} Try that in a browser, or provide what it lacks under \`setup:\`.`,
  endsOnAbsentName: (result) => BROWSER_ONLY.test(undefinedName(result) ?? ''),
  explainAbsentName({ gaps }) {
    const name = gaps?.find((gap) => gap.startsWith(BROWSER_GAP))?.slice(BROWSER_GAP.length);
    return name && `it uses ${name}, which only browsers have. Provide it under \`setup:\`.`;
  },
  explainUnprovided: ({ gaps }) =>
    gaps?.includes('context')
      ? 'it reads a React context that nothing provides. Export a provider that needs no props from a module under `setup:`.'
      : undefined,
  withoutFalseGaps,
};

function undefinedName(result: Result): string | undefined {
  if (result.kind !== 'threw' || !hasTag(result.error, 'error')) return undefined;
  return /^(\w+) is not defined$/.exec(result.error.message)?.[1];
}

/** A name that only browsers have is no excuse for the head where the base had a thing of its own by that name. */
function withoutFalseGaps({ calls }: Outcome, head: Outcome): Outcome {
  const own = calls?.flatMap(({ name, args: [what] }) => (name === HAS_OWN && typeof what === 'string' ? [what] : []));
  if (!own?.length) return head;
  const gaps = head.gaps?.filter((gap) => !own.some((name) => gap === BROWSER_GAP + name));
  return { ...head, result: explained(head.result, own), gaps: gaps?.length ? gaps : undefined };
}

function explained(result: Result, own: readonly string[]): Result {
  if (result.kind !== 'threw' || !hasTag(result.error, 'error')) return result;
  if (!own.includes(undefinedName(result) ?? '')) return result;
  return { ...result, error: { ...result.error, message: `${result.error.message} (the old version had its own)` } };
}
