/**
 * Lays each input that differs at the door of the smallest set of edits that reproduces it. A set is only ever narrowed
 * on the evidence of a run, so where mixtures do not load or run out, it is too large and never too small.
 */
import { newlyFails, type Way } from '../compare/way.js';
import type { Edit } from '../contract.js';
import { type EditSet, isWithin, without } from './edit-set.js';
import { keyOf } from './identity.js';
import { type Effect, UNKNOWN } from './mixture.js';

/** More suspects are halved, and not tried one by one. */
const MAX_TRIED_ALONE = 8;

/** One input. */
export interface Case {
  /** Absent where the versions agree on it. */
  readonly way?: Way;
  readonly suspects: readonly Edit[];
}

export interface Charge {
  readonly edits: readonly Edit[];
  readonly way: Way;
  /** No other edit shows on the input, as far as is known. */
  readonly isAlone: boolean;
  /** None of its edits stands alone: they are a rewrite, or a part of one. */
  readonly isJoint?: boolean;
  /** The edits are merely all that may be behind it. */
  readonly isRough?: boolean;
}

/** What each case gives when, of the suspects, only these edits are made. */
export type Mixer = (kept: readonly Edit[]) => Promise<readonly Effect[]>;

interface Differing extends Required<Case> {
  readonly index: number;
}

export class Attribution {
  private readonly tried = new Map<string, { kept: readonly Edit[]; effects: readonly Effect[] }>();
  private readonly charges: Charge[][];
  /** Edits that show alone, though in another way than all together do. */
  private readonly outdone: { index: number; charge: Charge }[] = [];

  constructor(
    private readonly edits: EditSet,
    /** All the suspects. */
    private readonly among: readonly Edit[],
    private readonly cases: readonly Case[],
    private readonly mix: Mixer,
    private mixturesLeft: number,
  ) {
    this.charges = cases.map(() => []);
  }

  /** For each case. The `known` sets were told apart elsewhere, so it is enough to show that no other edit has a part. */
  async chargeAll(known: readonly (readonly Edit[])[] = []): Promise<Charge[][]> {
    const differing = this.cases
      .flatMap(({ way, suspects }, index) => (way ? [{ way, suspects: this.edits.closed(suspects), index }] : []))
      .sort((one, other) => one.suspects.length - other.suspects.length);
    const joint: Differing[] = [];
    for (const one of differing) {
      if (await this.isPassedOn(one, known)) continue;
      const open = await this.apartFromFixed(one);
      if (open && !(await this.chargeOneEdit(open))) joint.push(open);
    }
    for (const one of joint) await this.chargeJointly(one);
    for (const { index, charge } of this.outdone) {
      if (!isWithin(charge.edits, this.charged())) this.charges[index]?.push(charge);
    }
    return withRewritesJoined(this.charges);
  }

  private async isPassedOn(one: Differing, known: readonly (readonly Edit[])[]): Promise<boolean> {
    const all = known.flat();
    const ran = one.suspects.filter((edit) => all.includes(edit));
    const others = without(one.suspects, all);
    if (ran.length === 0 || others.some(({ undo }) => !undo)) return false;
    if (others.length > 0 && !(await this.effectOf(all, one)).isHead) return false;
    let edits: readonly Edit[] = ran;
    for (const set of known.filter((other) => other.length < ran.length && isWithin(other, ran))) {
      if (edits === ran && (await this.effectOf(set, one)).isHead) edits = set;
    }
    this.charge(one, { edits, isAlone: true });
    return true;
  }

  /** Edits that cannot be undone are in every mixture. Gives the case without them, if there is more to it. */
  private async apartFromFixed(one: Differing): Promise<Differing | undefined> {
    const fixed = this.edits.closed(one.suspects.filter(({ undo }) => !undo));
    if (fixed.length === 0) return one;
    const suspects = without(one.suspects, fixed);
    const effect = suspects.length === 0 ? { ...UNKNOWN, isHead: true } : await this.effectOf([], one);
    if (effect.isBase) return { ...one, suspects };
    if (effect.isHead) this.charge(one, { edits: fixed, isAlone: true });
    else this.charge(one, { edits: one.suspects, isAlone: false, isRough: true });
    return undefined;
  }

  private async chargeOneEdit(one: Differing): Promise<boolean> {
    const units = this.unitsOf(one.suspects);
    if (units.length === 1) {
      this.charge(one, { edits: one.suspects, isAlone: true });
      return true;
    }
    if (units.length > Math.min(MAX_TRIED_ALONE, this.mixturesLeft + this.tried.size)) return false;
    for (const unit of units) await this.effectOf(unit, one);
    const exact = smallest(units.filter((unit) => this.known(unit, one).isHead && this.standsAlone(unit)));
    for (const edits of exact) this.charge(one, { edits, isAlone: this.isAlone(edits, one) });
    return exact.length > 0;
  }

  private async chargeJointly(one: Differing): Promise<void> {
    const { way, suspects, index } = one;
    const shown = smallest(
      this.unitsOf(suspects).filter((unit) => this.known(unit, one).way && this.standsAlone(unit)),
    );
    const alike = shown.filter((unit) => this.known(unit, one).way?.key === way.key);
    for (const edits of shown) {
      const charge = { edits, way: this.known(edits, one).way ?? way, isAlone: shown.length === 1 };
      if (alike.includes(edits)) this.charges[index]?.push(charge);
      else this.outdone.push({ index, charge });
    }
    const explains = shown.length > 0 && (!newlyFails(way) || alike.length > 0);
    if (!explains) return this.chargeSmallest(one);

    const held = this.edits.closed([...this.charged(), ...shown.flat()]);
    if (isWithin(suspects, held) || (await this.effectOf(held, one)).isHead) return;
    const rest = this.edits.closed(without(await this.narrow(one, held), held));
    const own = (await this.effectOf(rest, one)).way;
    const isItsOwn = own && (!newlyFails(own) || own.key === way.key);
    if (isItsOwn) this.charge({ ...one, way: own }, { edits: rest, isAlone: false, isRough: this.mixturesLeft <= 0 });
    else await this.chargeSmallest(one);
  }

  private async chargeSmallest(one: Differing): Promise<void> {
    const sets = this.charges.flat().flatMap(({ edits, isRough }) => (isRough ? [] : [edits]));
    const earlier = sets.find((edits) => isWithin(edits, one.suspects) && this.known(edits, one).isHead);
    const edits = earlier ?? (await this.narrow(one, []));
    // Two edits that each show in this way make no third difference where it takes both.
    const parts = this.charges
      .flat()
      .filter((other) => !other.isJoint && !other.isRough && other.edits.length < edits.length);
    const hasWay = parts.some((part) => part.way.key === one.way.key && isWithin(part.edits, edits));
    if (
      hasWay &&
      isWithin(
        edits,
        parts.flatMap((part) => part.edits),
      )
    )
      return;
    const isRough = !earlier && edits.length === one.suspects.length && this.mixturesLeft <= 0;
    this.charge(one, {
      edits,
      isAlone: this.isAlone(edits, one),
      isRough,
      isJoint: !this.standsAlone(edits) || this.unitsOf(edits).every((unit) => unit.length < edits.length),
    });
  }

  /** Takes out ever smaller runs of the suspects, for as long as the rest, with those `held`, gives what the head does. */
  private async narrow(one: Differing, held: readonly Edit[]): Promise<readonly Edit[]> {
    const enough = [...this.tried.values()].filter(({ effects }) => effects[one.index]?.isHead);
    let edits = enough
      .map(({ kept }) => one.suspects.filter((edit) => kept.includes(edit)))
      .reduce((best, other) => (other.length > 0 && other.length < best.length ? other : best), one.suspects);
    for (let size = edits.length; size > 1;) {
      size = Math.ceil(size / 2);
      const free = without(edits, held);
      for (let start = 0; start < free.length; start += size) {
        const fewer = this.edits.less(edits, free.slice(start, start + size));
        if (fewer.length === 0 || fewer.length === edits.length) continue;
        if ((await this.effectOf([...fewer, ...held], one)).isHead) edits = fewer;
      }
    }
    return edits;
  }

  /** Each suspect with what it requires. */
  private unitsOf(suspects: readonly Edit[]): Edit[][] {
    const units = suspects.map((edit) => this.edits.closed([edit]).filter((needed) => suspects.includes(needed)));
    return [...new Map(units.map((unit) => [keyOf(unit), unit])).values()];
  }

  /** Half of a refactor differs too, but also where the whole agrees, or it fails where the whole does not. */
  private standsAlone(edits: readonly Edit[]): boolean {
    const effects = this.tried.get(this.keyFor(edits))?.effects ?? [];
    return this.cases.every(({ way }, index) => {
      const own = effects[index]?.way;
      return !own || (way !== undefined && (!newlyFails(own) || newlyFails(way)));
    });
  }

  private isAlone(edits: readonly Edit[], one: Differing): boolean {
    const others = this.unitsOf(one.suspects).filter((unit) => !isWithin(unit, edits) && !isWithin(edits, unit));
    return others.every((unit) => !this.known(unit, one).way || !this.standsAlone(unit));
  }

  private charge({ index, way }: Differing, charge: Omit<Charge, 'way'>): void {
    this.charges[index]?.push({ ...charge, way });
  }

  private charged(): Edit[] {
    return [...new Set(this.charges.flat().flatMap(({ edits, isRough }) => (isRough ? [] : edits)))];
  }

  private keyFor(kept: readonly Edit[]): string {
    return keyOf(this.edits.toUndo(this.among, kept));
  }

  private known(kept: readonly Edit[], { index }: Differing): Effect {
    return this.tried.get(this.keyFor(kept))?.effects[index] ?? UNKNOWN;
  }

  private async effectOf(kept: readonly Edit[], one: Differing): Promise<Effect> {
    const key = this.keyFor(kept);
    if (!this.tried.has(key) && (key === '' || this.mixturesLeft-- > 0))
      this.tried.set(key, { kept: this.edits.closed(kept), effects: await this.mix(kept) });
    return this.known(kept, one);
  }
}

function smallest(sets: readonly Edit[][]): Edit[][] {
  return sets.filter((edits) => !sets.some((other) => other !== edits && isWithin(other, edits)));
}

/** Each path through a rewrite needs other parts of it. Those that overlap, and differ in one way, are one difference. */
function withRewritesJoined(charges: readonly Charge[][]): Charge[][] {
  const joint = charges.flat().filter(({ isJoint, isRough }) => isJoint === true || isRough);
  const wholeOf = ({ edits, way }: Charge): Edit[] => {
    const whole = new Set(edits);
    const alike = joint.filter((other) => other.way.key === way.key);
    for (const edit of whole)
      for (const other of alike) if (other.edits.includes(edit)) other.edits.forEach((one) => whole.add(one));
    return [...whole];
  };
  return charges.map((some) => some.map((one) => (joint.includes(one) ? { ...one, edits: wholeOf(one) } : one)));
}
