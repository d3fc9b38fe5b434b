import { BROWSER_GAP, HAS_OWN } from '@confidence-scorer/executor-api';
import { afterInput, recordCall, recordGap } from '../observe/scene.js';

const own = new Set<string>();

/** The code is about to use a name that only browsers have, and `typeof` gives `type` for it there. */
export function noteBrowserName(name: string, type: string): void {
  if (name in globalThis) return;
  if (type === 'undefined') return recordGap(BROWSER_GAP + name);
  own.add(name);
  afterInput(report);
}

function report(): void {
  for (const name of own) recordCall({ name: HAS_OWN, role: 'log', args: [name] });
  own.clear();
}
