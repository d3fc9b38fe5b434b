/** What the current input has done to the world. An input that touches nothing pays for no clean-up. */
import {
  type Effect,
  MAX_RECORDS,
  type Outcome,
  type Snapshot,
  type StandInCall,
} from '@confidence-scorer/executor-api';
import type { Reply, Side } from '@confidence-scorer/input-generation';
import { budget } from '../instrument/counting/budget.js';
import { scrub } from './text.js';

export type Draft = { -readonly [Field in keyof Outcome]: Outcome[Field] };

// The global is a getter, and this file reads it several times for each input.
const { process } = globalThis;

export const DEFAULT_REPLY: Reply = { status: 200, body: '{}' };

/** Nothing can watch assignments to these two members of `process`, so they are compared. */
export const asLoaded = {
  env: process.env,
  exitCode: process.exitCode,
  get holds(): boolean {
    return process.env === this.env && process.exitCode === this.exitCode;
  },
};

let touched = false;

export const scene = {
  side: 'base' as Side,
  loading: true,
  reply: DEFAULT_REPLY,
  /** There is something to report or to put back. */
  get touched(): boolean {
    return touched || !asLoaded.holds;
  },
  set touched(value: boolean) {
    touched = value;
  },
  /** Real work may still be under way. */
  busy: false,
  /** Above zero while the executor itself makes the code run, as when it reads a getter. */
  muted: 0,
  calls: [] as StandInCall[],
  earlierCalls: [] as StandInCall[],
  effects: [] as Effect[],
  gaps: new Set<string>(),
  /** Each runs once, after the input. */
  cleanUps: new Set<() => void>(),
};

/** Nothing happens after the process has exited, although `finally` blocks still run here. */
export function isRecording(): boolean {
  scene.touched = true;
  return scene.muted === 0 && !budget.ending;
}

export function recordCall(call: StandInCall): void {
  if (isRecording() && scene.calls.length < MAX_RECORDS) scene.calls.push(call);
}

export function recordEffect(effect: Effect): void {
  if (isRecording() && scene.effects.length < MAX_RECORDS) scene.effects.push(effect);
}

/** A file, or whatever else holds a value, is left other than it was found. Null stands for its absence. */
export function recordLeft(place: string, content: Snapshot): void {
  recordEffect({ kind: 'file', path: place, content });
}

export function recordGap(member: string): void {
  if (isRecording() && scene.gaps.size < MAX_RECORDS) scene.gaps.add(member);
}

export function afterInput(cleanUp: () => void): void {
  scene.touched = true;
  scene.cleanUps.add(cleanUp);
}

export function systemError(code: string, message: string): Error {
  return Object.assign(new Error(`${code}: ${message}`), { code });
}

/** Records the attempt, and gives the error with which the system would refuse it. */
export function refuse(what: string, code = 'EACCES'): Error {
  recordEffect({ kind: 'refused', what: scrub(what) });
  return systemError(code, `permission denied, ${what}`);
}
