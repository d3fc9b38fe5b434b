/** Tells an application that is broken from one that lacks what only a deployment has. */
import { scene } from '../observe/scene.js';

const ABOUT_THE_CODE = /\b(Reference|Syntax|Range)Error|\bTypeError(?!: fetch failed)|cannot find (module|package)/i;
/** Clients word a refusal in many ways, or retry for ever, and start-up code may log it and exit. */
const ABOUT_A_SERVICE = /permission denied|connect|reach|retries|timed? ?out|never|not finish|exits the process/i;

/** It would start with a real service, or with its factory's real argument. */
export class NotServed extends Error {}

export const followsRefusal = (trouble: string): boolean =>
  scene.effects.some(({ kind }) => kind === 'refused') &&
  ABOUT_A_SERVICE.test(trouble) &&
  !ABOUT_THE_CODE.test(trouble);
