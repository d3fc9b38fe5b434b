/** Whether the process can serve another function, and what the executor's own parts must forget before it does. */
const resets: (() => void)[] = [];
let spoiled = false;

/** Something has happened that cannot be undone, so the process ends with its function. */
export function spoil(): void {
  spoiled = true;
}

export const isSpoiled = (): boolean => spoiled;

/** For state that belongs to one function. `reset` may also find that the process is spoiled. */
export function onRelease(reset: () => void): void {
  resets.push(reset);
}

export function runResets(): void {
  for (const reset of resets) reset();
}
