/** What no sandbox holds and nothing can stand in for is not run. */
import { quit, send } from '../channel.js';
import { scene, systemError } from '../observe/scene.js';

let refusedWhileLoading: string | undefined;

function giveUp(what: string): never {
  send({ type: 'uncontained', what });
  return quit();
}

/** A module that is loading gets an error, since many fall back on plain JavaScript. A call ends the function's check. */
export function refuseUncontained(what: string): never {
  if (!scene.loading) giveUp(what);
  refusedWhileLoading = what;
  throw systemError('ERR_ACCESS_DENIED', `${what} needs a sandbox`);
}

/** For a load that failed. Packages reword such an error, so one that followed a refusal is put down to it. */
export function giveUpIfRefused(): void {
  if (refusedWhileLoading !== undefined) giveUp(refusedWhileLoading);
}
