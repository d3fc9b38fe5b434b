import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import {
  type Language,
  type Launch,
  Obstacle,
  type Overlay,
  type Probe,
  type Runtime,
  type RuntimeSettings,
} from '@confidence-scorer/executor-api';
import {
  mergeSignatures,
  readSignature,
  type Side,
  type Signature,
  type SignatureRequest,
} from '@confidence-scorer/input-generation';
import type { RunnerOptions } from '../contract.js';
import { interpreterOf } from '../languages.js';
import { DEFAULT_SEED } from '../seeds.js';
import { forSides, onBothSides, SIDES, type Sides } from '../sides.js';
import type { Comparable } from './comparable.js';
import { isServed, requireServed, servedOrCalled } from './exposed.js';
import { Mediator } from './mediator.js';
import type { Pool } from './pool.js';
import { processSeed, SessionPair } from './session-pair.js';
import { type LoadHistory, Session, type Subject } from './session.js';
import { slipLinesByFile } from './slip-lines.js';
import { startUp } from './start-up.js';
import { describeWired } from './wiring.js';

export interface Loaded {
  /** Started, and the caller's to stop. */
  readonly pair: SessionPair;
  /** What both versions take. */
  readonly signature: Signature;
  readonly baseSignature: Signature;
  readonly headSignature: Signature;
  /** Whether an old call still fits the head's parameters. */
  readonly fits: boolean;
  readonly probes: Sides<readonly Probe[]>;
  /** The head's. They are not among `probes`. */
  readonly slips: readonly Probe[];
  /** The code may iterate over a collection whose order follows the process's hash seed. */
  readonly hashOrder: boolean;
  /** How to launch the head with other text in some of its files. */
  launchWith(overlay: Overlay): Promise<Launch>;
}

type Merged = Omit<Loaded, 'pair' | 'probes' | 'slips' | 'hashOrder' | 'launchWith'> & Pick<Subject, 'mediator'>;

const NOTHING: Sides<readonly string[]> = { base: [], head: [] };

/** Loads the functions of one language from both revisions. */
export class Loader {
  private readonly histories = forSides(() => new Map<string, LoadHistory>());

  private constructor(
    private readonly pool: Pool,
    private readonly options: RunnerOptions,
    private readonly runtimes: Sides<Runtime>,
  ) {}

  static async open(language: Language, pool: Pool, options: RunnerOptions): Promise<Loader> {
    const { workingTree, setup = [] } = options;
    const { folder, memoryMegabytes, sandbox } = pool.host;
    const contain: RuntimeSettings['contain'] = (command, view) =>
      sandbox.wrap(command(sandbox.level === 'none' ? view.writable : undefined), view);
    const own = options.functions.filter((target) => target.language === language.name);
    const shared = { workingTree, setup, memoryMegabytes, contain, interpreter: interpreterOf(language, options) };
    const runtimes = await onBothSides(async (side) => {
      const files = [...new Set(own.flatMap((target) => target[side]?.file ?? []))];
      const settings = {
        ...shared,
        side,
        files,
        slipLines: side === 'head' ? slipLinesByFile(own, options) : undefined,
      };
      return language.open(options[side], { ...settings, folder: await mkdtemp(join(folder, `${side}-`)) });
    });
    return new Loader(pool, options, runtimes);
  }

  /** `watch` names the files whose probes are wanted. Throws an `Obstacle` if the function cannot be loaded. */
  load(target: Comparable, watch = NOTHING): Promise<Loaded> {
    return servedOrCalled(target, (one) => this.loadAsGiven(one, watch));
  }

  private async loadAsGiven(target: Comparable, watch: Sides<readonly string[]>): Promise<Loaded> {
    const { runtimes } = this;
    if (target.loadOnly) await this.refuseIfHeadLoads(target);
    const read = await describeWired(target, async (side, request) => runtimes[side].describe?.(request));
    const known = read.base && read.head && merge(target, { base: read.base, head: read.head });
    const subjects = await this.prepare(target, watch, known);
    const { pair, probes } = await startUp(new SessionPair(this.pool, subjects, this.seed), target, this.options);
    try {
      const askBoth = () =>
        describeWired(target, async (side, request) => {
          const [signature, imported] = [
            await ask(pair, side, request),
            await runtimes[side].describeClients?.(request),
          ];
          const definitions = { ...imported?.definitions, ...signature.definitions };
          return imported?.clients ? { ...signature, clients: imported.clients, definitions } : signature;
        });
      const { mediator, ...signatures } = known ?? merge(target, await askBoth());
      for (const side of SIDES) pair.subjects[side].mediator = mediator;
      pair.subjects.base.signature = signatures.baseSignature;
      const hashOrder = SIDES.some((side) => runtimes[side].followsHashOrder?.(target[side]));
      const needs = known?.mediator?.needs('head', known.signature) ?? known?.signature;
      const launchWith = (overlay: Overlay) => runtimes.head.prepare(target.head, [], needs, overlay);
      return { pair, ...apartFromSlips(probes), hashOrder, launchWith, ...signatures };
    } catch (error) {
      await pair.stop();
      throw error;
    }
  }

  async close(): Promise<void> {
    await onBothSides((side) => this.runtimes[side].close());
  }

  private get seed(): number {
    return this.options.seed ?? DEFAULT_SEED;
  }

  /** The base matters only once the head has failed, and that failure is remembered. */
  private async refuseIfHeadLoads(target: Comparable): Promise<void> {
    const failure = await this.subjectOn('head', target, [])
      .then((subject) => requireLoading(new Session(this.pool, subject, processSeed(this.seed))))
      .catch((error: unknown) => error);
    if (failure === undefined) throw new Obstacle('reach', 'head', 'it is a module, and loads');
    if (!(failure instanceof Obstacle)) throw failure;
  }

  private async subjectOn(
    side: Side,
    target: Comparable,
    watch: readonly string[],
    signature?: Signature,
  ): Promise<Subject> {
    const launch = await this.runtimes[side].prepare(target[side], watch, signature);
    // A route's application may fail to start where its module loads.
    const file = `${target[side].file}${isServed(target) ? ' served' : ''}`;
    const history = this.histories[side].get(file) ?? { failures: new Map<string, Obstacle>() };
    this.histories[side].set(file, history);
    return { side, root: this.options[side].root, launch, history };
  }

  private async prepare(
    target: Comparable,
    watch: Sides<readonly string[]>,
    known: Merged | undefined,
  ): Promise<Sides<Subject>> {
    const subjects = forSides((side) =>
      this.subjectOn(side, target, watch[side], known?.mediator?.needs(side, known.signature) ?? known?.signature),
    );
    const prepared = await onBothSides((side) => subjects[side]).catch(async (error: unknown) => {
      // A head that cannot be prepared is at fault only if the base loads.
      await requireLoading(new Session(this.pool, await subjects.base, processSeed(this.seed)));
      throw error;
    });
    const hostGlobals = prepared.base.launch.hostGlobals || prepared.head.launch.hostGlobals;
    return hostGlobals ? forSides((side) => ({ ...prepared[side], hostGlobals })) : prepared;
  }
}

function apartFromSlips({ base, head }: Loaded['probes']): Pick<Loaded, 'probes' | 'slips'> {
  return { probes: { base, head: head.filter(({ slip }) => !slip) }, slips: head.filter(({ slip }) => slip) };
}

function merge(target: Comparable, described: Sides<Signature>): Merged {
  requireServed(described);
  const mediator = target.refactoring && new Mediator(target, described, target.refactoring);
  const { base, head } = mediator?.signatures ?? described;
  const headSignature = head.route || head.schema ? mergeSignatures(head, head).signature : head;
  return { mediator, baseSignature: base, headSignature, ...mergeSignatures(base, head) };
}

async function requireLoading(session: Session): Promise<void> {
  try {
    await session.start();
  } catch (error) {
    if (!(error instanceof Obstacle) || error.stage === 'load') throw error;
  } finally {
    await session.stop();
  }
}

async function ask(pair: SessionPair, side: Side, request: SignatureRequest): Promise<Signature> {
  const signature = readSignature(await pair.sessions[side].describe(request));
  if (!signature) throw new Obstacle('describe', side, 'its description is not valid');
  return signature;
}
