/** What no sandbox holds and nothing can stand in for is not run. */
import { quit, send } from '../channel.js';
import { budget } from '../instrument/counting/budget.js';
import { isDeliberate } from '../observe/endings.js';
import { scene, systemError } from '../observe/scene.js';
import { isError } from '../realm/kinds.js';
import { onRelease } from '../realm/reuse.js';

const NEEDS_SANDBOX = 'needs a sandbox';

let refusedWhileLoading: string | undefined;
onRelease(() => (refusedWhileLoading = undefined));

function giveUp(what: string): never {
  send({ type: 'uncontained', what });
  return quit();
}

/** A module that is loading gets an error, since many fall back on plain JavaScript. A call ends the function's check. */
export function refuseUncontained(what: string): never {
  if (!scene.loading) giveUp(what);
  refusedWhileLoading = what;
  throw systemError('ERR_ACCESS_DENIED', `${what} ${NEEDS_SANDBOX}`);
}

const quotesRefusal = (error: unknown): boolean =>
  isError(error) && [error.message, error.cause].some((part) => String(part).includes(NEEDS_SANDBOX));

/** What no missing addon explains: source that does not compile, a name or file that is not there, a plain `throw`. */
function isProjectsFault(error: unknown): boolean {
  if (budget.ending || quotesRefusal(error)) return false;
  if (!isError(error)) return true;
  const [importer] = (error as { requireStack?: string[] }).requireStack ?? [];
  if (importer !== undefined) return !importer.includes('node_modules');
  return isDeliberate(error) || error instanceof SyntaxError || error instanceof ReferenceError;
}

/** For a load that failed. Packages reword a refusal, so any other error that followed one is put down to it. */
export function giveUpIfRefused(error: unknown): void {
  if (refusedWhileLoading !== undefined && !isProjectsFault(error)) giveUp(refusedWhileLoading);
}
