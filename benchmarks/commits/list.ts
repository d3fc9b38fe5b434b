import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BENCHMARKS } from '../shared/folders.js';

export const HALVES = ['first', 'second'] as const;
export type Half = (typeof HALVES)[number];

/** A model's reading of a commit that was blocked. */
export interface Reading {
  /** `change`: the two versions were run outside the check, and differ on an input that a caller could give. */
  readonly is: 'change' | 'false-alarm';
  readonly why: string;
}

export interface Entry {
  /** `owner/name` on GitHub. */
  readonly repo: string;
  readonly commit: string;
  readonly half: Half;
  /** The base's test files that gave the same results on both sides, and how many of their tests passed. */
  readonly tests: { readonly files: readonly string[]; readonly only?: string; readonly passed: number };
  readonly block?: Reading;
}

export function readList(): Entry[] {
  return JSON.parse(readFileSync(join(BENCHMARKS, 'commits', 'list.json'), 'utf8')) as Entry[];
}

export function idOf({ repo, commit }: Entry): string {
  return `${repo} ${commit.slice(0, 8)}`;
}
