import { writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Attempt } from '../../row.js';
import { attempt, type Request } from './property.js';

function answer(request: Request): Attempt {
  try {
    return attempt(request);
  } catch (error) {
    return { killed: false, fault: String(error) };
  }
}

// Promises are not looked into, so what they reject with must not end the process.
process.on('unhandledRejection', () => undefined);
for await (const line of createInterface(process.stdin)) {
  writeSync(3, `${JSON.stringify(answer(JSON.parse(line) as Request))}\n`);
}
