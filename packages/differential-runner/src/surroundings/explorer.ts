import type { Ask } from '@confidence-scorer/executor-api';
import {
  type Circumstance,
  type Input,
  keyOf,
  type Matter,
  type Topic,
  type Variations,
} from '@confidence-scorer/input-generation';
import type { Trial } from '../sessions/session-pair.js';
import { SIDES } from '../sides.js';
import type { Sources } from './sources.js';

/** Arguments can name ever new variables and files. */
const MAX_TOPICS = { variable: 12, file: 24, zone: 1, instant: 1, argv: 1 };

type Rerun = (input: Input) => Promise<Trial | undefined>;

/** Learns from one function's trials what it reads of its surroundings, and when. */
export class Explorer {
  /** Null for a matter that is left as it is. */
  private readonly topics = new Map<string, Topic | null>();
  private readonly traced = new Set<string>();
  private readonly readAtLoad = new Set<string>();
  private readonly paths = new Set<string>();
  private needsHosts = false;

  constructor(
    readonly sources: Sources,
    private readonly variations: Variations,
    /** What both sides were started in. */
    private readonly usual: readonly Circumstance[],
  ) {}

  /** Whether a running process sees it change. A file that a folder's listing shows is no topic of its own. */
  isLive(matter: Matter): boolean {
    const topic = this.topics.get(keyOf(matter));
    return topic ? !topic.atStart : matter.kind === 'file' && !this.readAtLoad.has(keyOf(matter));
  }

  /** Whether `hear` has anything to do with it. */
  heeds({ base, head }: Trial): boolean {
    return this.needsHosts || base.asked !== undefined || head.asked !== undefined;
  }

  async hear(trial: Trial, rerun: Rerun): Promise<void> {
    const { base, head, input } = trial;
    const asked = [...(base.asked ?? []), ...(head.asked ?? [])];
    const trail = `${base.path} ${head.path} ${base.result.kind} ${asked.length}`;
    const isNewPath = !this.paths.has(trail);
    this.paths.add(trail);
    if (isNewPath) this.variations.noteHost(input);
    for (const { usages } of asked) if (usages) this.variations.learnUsages(usages);
    const matters = asked.filter((ask) => !ask.usages && !this.sources.isFixed(ask));
    for (const ask of matters.filter(({ atLoad }) => atLoad)) this.hearOfLoad(ask, input);

    const inCall = new Map(matters.filter(({ atLoad }) => !atLoad).map((ask) => [keyOf(ask), ask]));
    let again: Trial | undefined;
    for (const [key, ask] of inCall) {
      const known = this.topics.get(key);
      if (known === null || (known && !isNewPath)) continue;
      // A file follows from the arguments, and a new name on an old path shows nothing new.
      if (!known && ask.kind === 'file' && !isNewPath) continue;
      const isListed = asked.some(({ name, use }) => name === ask.name && use === 'list');
      let topic = known ? { ...known, isFolder: known.isFolder || isListed } : this.topicOf(ask, trial);
      if (topic && !known && !topic.atStart) {
        again ??= await rerun(input);
        topic = { ...topic, atStart: again !== undefined && isKept(ask, trial, again) };
      }
      this.take(key, topic, input);
    }
  }

  private hearOfLoad(ask: Ask, host: Input): void {
    const key = keyOf(ask);
    if (this.traced.has(key)) return;
    this.traced.add(key);
    // An application reads dozens of settings as it loads, and each start is dear.
    if (!this.sources.trace(ask, ask.by ?? []).matters) return;
    this.readAtLoad.add(key);
    const known = this.topics.get(key);
    this.take(key, known ? { ...known, atStart: true } : this.topicOf(ask), host);
  }

  private take(key: string, topic: Topic | null, host: Input): void {
    this.topics.set(key, topic);
    if (topic) this.variations.learn(topic, host);
    this.needsHosts ||= topic?.atStart === true;
  }

  private topicOf(ask: Ask, trial?: Trial): Topic | null {
    const { kind, name, by = [] } = ask;
    const { sources } = this;
    if ([...this.topics.values()].filter((topic) => topic?.kind === kind).length >= MAX_TOPICS[kind]) return null;
    const topic = { kind, name, atStart: this.readAtLoad.has(keyOf(ask)), code: '' };
    if (name === undefined) return topic;
    if (kind === 'variable') {
      const example = sources.exampleOf(name);
      const isPresent = this.usual.some((one) => keyOf(one) === keyOf(ask));
      return { ...topic, code: sources.trace(ask, by).code, examples: example ? [example] : [], isPresent };
    }
    const uses = SIDES.map((side) =>
      (trial?.[side].asked ?? [ask]).filter((one) => one.name === name).map(({ use }) => use),
    );
    const committed = sources.committed(name);
    const isFolder = uses.flat().includes('list');
    if (committed === 'other' || (!isFolder && uses.flat().includes('folder'))) return null;
    if (committed && !sources.handlesFailure) return null;
    // Where one version puts its unfinished work is its own affair.
    const isScratch = uses.some((own) => own.length === 0) && uses.flat().includes('write');
    return isScratch ? null : { ...topic, code: sources.code, isPresent: committed === 'file', isFolder };
  }
}

/** Whether a version that read it the first time did without the second time. */
function isKept(matter: Matter, first: Trial, second: Trial): boolean {
  const reads = (asked: readonly Ask[] = []): boolean =>
    asked.some((ask) => !ask.atLoad && !ask.usages && keyOf(ask) === keyOf(matter));
  return SIDES.some((side) => reads(first[side].asked) && !reads(second[side].asked));
}
