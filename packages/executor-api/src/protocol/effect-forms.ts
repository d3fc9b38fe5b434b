/** How executors word what has no field of its own in an outcome. The Python executor repeats these. */

/** Ends the `path` of a file's effect where the code removed what was not there. */
export const IF_THERE = ', if it is there';

/** The name of a call that is no call: the code listed the folder in its argument, or found nothing at that path. */
export const LOOKS_AT = '<looks at>';
/** The path that stands for more looks than are listed. */
export const EVERYWHERE = '/';

/**
 * A subprocess's `command` reads as a shell's would: `env -C FOLDER -i NAME=VALUE PROGRAM ARGUMENT <<< INPUT`, without
 * the parts that are inherited or empty.
 */
export const INPUT_FOLLOWS = '<<<';

/** Starts what was refused where the code handed its own work to a thread or a process. */
export const START_WORKER = 'start a worker';

/** Starts a gap that names what only browsers have. */
export const BROWSER_GAP = 'browser ';
/** The name of a call that is no call: the code used a thing of its own, named like one that only browsers have. */
export const HAS_OWN = '<has its own>';

/** An outcome lists no more calls than this, and no more effects. */
export const MAX_RECORDS = 1000;
