import type { Effort, Logger } from '@confidence-scorer/differential-runner';
import type { CustomCheck } from './checks.js';
import type { ConfigOptions } from './config/load-config.js';
import type { Environment } from './host.js';

export interface GateOptions {
  /** The gate also fails on a lower score. */
  readonly failUnder?: number;
  /** The gate also fails when functions were affected and nothing could be checked. */
  readonly failOnUnknown?: boolean;
}

/** A maintainer's acceptance of one difference on a pull request. */
export interface Approval {
  readonly id: string;
  readonly by: string;
}

/** Counted from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

export type Progress =
  | { readonly stage: 'extracting' | 'checking-out' }
  | { readonly stage: 'asking'; readonly answered: number }
  | { readonly stage: 'comparing'; readonly done: number; readonly total: number; readonly id: string };

export interface ScoreOptions extends ConfigOptions, GateOptions {
  /** Any folder inside the repository. */
  readonly repo: string;
  /** By default the default branch. It is taken at its merge base with the head. */
  readonly base?: string;
  /** By default the working tree. */
  readonly head?: string;
  /** Takes the index as the head. */
  readonly staged?: boolean;
  /** What is intended: a difference's id, a cause as `path::name`, a `path`, or `all`. */
  readonly accept?: readonly string[];
  /** The differences that maintainers accepted on the pull request. The caller vouches for them. */
  readonly approvals?: readonly Approval[];
  /** The pull request's title and text. A model reads them, as data, for the differences that they announce. */
  readonly description?: string;
  readonly seed?: number;
  readonly effort?: Effort;
  readonly workers?: number;
  /** Bounds the whole run. What has not finished by then is `skipped`. */
  readonly timeoutSeconds?: number;
  readonly shard?: Shard;
  /** Checks of your own, which run beside the differential check; of a sharded run, in the first shard. */
  readonly checks?: readonly CustomCheck[];
  /** False asks no model, whatever the keys and the configuration. */
  readonly models?: boolean;
  /** False neither reads nor stores models' answers. */
  readonly cache?: boolean;
  /**
   * Where git, Python, the sandbox and the providers' keys are looked for; the code under test never gets it. By default
   * `PATH`, the home folder and version managers' variables, from `process.env`, and so no key.
   */
  readonly env?: Environment;
  /** Rejects the run, after its processes and folders are gone. */
  readonly signal?: AbortSignal;
  readonly logger?: Logger;
  readonly onProgress?: (progress: Progress) => void;
}
