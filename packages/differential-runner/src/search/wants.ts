/** Learns from running the code what it reads of a request, and which schemas it checks its input against. */
import { statusIn } from '@confidence-scorer/executor-api';
import {
  guessedLeaves,
  type Input,
  type Intakes,
  requestOf,
  type Signature,
  withCredentials,
  withIntakes,
  withRequestPart,
  withWant,
} from '@confidence-scorer/input-generation';
import type { Trial } from '../sessions/session-pair.js';
import { forSides } from '../sides.js';

const MAX_PROBES = 60;
/** Each starts the sweep again. */
const MAX_REVISIONS = 10;

export class Wants {
  private intakes: Intakes;
  private known: string;
  /** The ways through the code, and the statuses, that a probe has followed. */
  private readonly followed = new Set<string>();
  private wasRefused = false;
  private readonly opened = new Set<string>();
  private probes = MAX_PROBES;
  private revisions = MAX_REVISIONS;

  constructor(signature: Signature) {
    this.intakes = signature.intakes ?? { base: {}, head: {} };
    this.known = JSON.stringify(this.intakes);
  }

  /** `run` is for probes, whose outcomes are never compared. */
  async hear(trials: readonly Trial[], run: (inputs: readonly Input[]) => Promise<Trial[]>): Promise<void> {
    for (const trial of trials) {
      this.note(trial);
      if (!this.intakes.base.route) continue;
      const status = statusIn(trial.base.result) ?? 0;
      const isRefused = status === 401 || status === 403;
      if (this.wasRefused && !isRefused && !trial.input.database) this.keepCredentials(trial.input);
      this.wasRefused ||= isRefused;
      const way = `${trial.base.path} ${status}`;
      if (!this.intakes.base.route.probed || this.followed.has(way)) continue;
      this.followed.add(way);
      await this.probe(withRequestPart(trial.input, ['probe'], true), run);
    }
  }

  /** Undefined where nothing was learned since it was last asked. */
  revise(signature: Signature): Signature | undefined {
    if (this.known !== '' || this.revisions-- <= 0) return undefined;
    this.known = JSON.stringify(this.intakes);
    this.followed.clear();
    return withIntakes(signature, this.intakes);
  }

  /** An empty object in the place of a new field shows whether the code takes it for an object, a list or a text. */
  private async probe(input: Input, run: (inputs: readonly Input[]) => Promise<Trial[]>): Promise<void> {
    const [trial] = this.probes-- > 0 ? await run([input]) : [];
    if (!trial) return;
    this.note(trial);
    const asked = requestOf(input)?.route;
    const { body = {} } =
      this.intakes.base.route?.endpoints.find(({ method, path }) => `${method} ${path}` === asked) ?? {};
    const fresh = guessedLeaves(body, ['body']).filter((at) => !this.opened.has(`${asked} ${at.join()}`));
    for (const at of fresh) this.opened.add(`${asked} ${at.join()}`);
    const opened = fresh.reduce((one, at) => withRequestPart(one, at, { $: 'object', entries: [] }), input);
    if (fresh.length > 0) await this.probe(opened, run);
  }

  /** Those that the search came upon, so that every later sweep gets past the guard. */
  private keepCredentials(input: Input): void {
    const base = withCredentials(this.intakes.base, input);
    if (base === this.intakes.base) return;
    this.intakes = { ...this.intakes, base };
    this.known = '';
  }

  private note(trial: Trial): void {
    if (!trial.base.wants && !trial.head.wants) return;
    const asked = requestOf(trial.input)?.route;
    this.intakes = forSides((side) =>
      (trial[side].wants ?? []).reduce((intake, want) => withWant(intake, want, asked), this.intakes[side]),
    );
    if (JSON.stringify(this.intakes) !== this.known) this.known = '';
  }
}
