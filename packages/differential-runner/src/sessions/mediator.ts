import {
  type Fields,
  hasTag,
  isTagged,
  type Outcome,
  type Result,
  type Snapshot,
  snapshotHolds,
  type StandInCall,
  type TaggedSnapshot,
} from '@confidence-scorer/executor-api';
import { type Input, type Side, type Signature, Translator } from '@confidence-scorer/input-generation';
import type { Refactoring } from '../contract.js';
import { dialectOf } from '../languages.js';
import { forSides, type Sides } from '../sides.js';
import { calledName, type Comparable } from './comparable.js';

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

/**
 * Stands between the engine and the two versions of a function whose change renamed things. The head is spoken to in
 * its own words, and what it answers is put back into the base's, so nothing above has to know of a rename.
 */
export class Mediator {
  /** In the base's words. */
  readonly signatures: Sides<Signature>;
  private readonly translator: Translator | undefined;
  private readonly oldNames: ReadonlyMap<string, string>;
  /** The renamed methods whose old names are gone. */
  private readonly replaced: Refactoring['members'];
  private readonly internalFields: ReadonlyMap<string, readonly string[]>;

  constructor(
    target: Comparable,
    described: Sides<Signature>,
    private readonly refactoring: Refactoring,
  ) {
    const { definitions, members, parameters, fields, internalFields } = refactoring;
    const renames = definitions.length + members.length + parameters.length + fields.length > 0;
    this.translator = renames
      ? new Translator(refactoring, described, calledName(target), dialectOf(target.language).keysAreFields)
      : undefined;
    this.signatures = forSides((side) => this.translator?.signatureOf(side) ?? described[side]);
    const isMember = (name: string): boolean => members.some(({ head }) => name.endsWith(`.${head}`));
    const named = definitions.filter(({ head }) => !isMember(head.name));
    this.oldNames = new Map(named.map((each) => [each.head.name, each.base.name]));
    this.replaced = members.filter(({ kept }) => !kept);
    this.internalFields = new Map(internalFields.map((entry) => [entry.class, entry.fields]));
  }

  /** What one side needs of a signature in order to load the classes that it refers to. */
  needs(side: Side, signature: Signature): Signature {
    return (side === 'head' && this.translator?.referringToHead(signature)) || signature;
  }

  ask(side: Side, inputs: readonly Input[]): readonly Input[] {
    const { translator } = this;
    return side === 'head' && translator ? inputs.map((input) => translator.forHead(input)) : inputs;
  }

  /** Alters the outcome. The base's is reworded too, so that what was equal stays equal. */
  hear(side: Side, outcome: Outcome, input: Input | undefined): void {
    if (side === 'head' && !this.translator) return;
    this.reword(outcome, side);
    this.renameFields([
      outcome.args ?? [],
      outcome.aftermath?.args ?? [],
      outcome.calls?.map(({ args }) => args) ?? [],
    ]);
    for (const call of outcome.calls ?? []) this.renameKeywords(call);
    if (side === 'head' && outcome.gaps) this.closeGaps(outcome, JSON.stringify(input));
  }

  private reword(holder: object, side: Side): void {
    if (isTagged(holder as TaggedSnapshot)) this.rename(holder as Writable<TaggedSnapshot>, side);
    const parts = holder as Record<string, unknown>;
    for (const key in parts) {
      const part = parts[key];
      if (typeof part === 'object' && part !== null && key !== 'features' && key !== 'comparisons')
        this.reword(part, side);
      else if (key === 'value' && typeof part === 'string' && 'kind' in holder) parts[key] = this.selfPortrait(part);
    }
  }

  private rename(value: Writable<TaggedSnapshot>, side: Side): void {
    const old = (name: string): string => this.oldNames.get(name) ?? name;
    if (value.$ === 'error') value.classes = value.classes.map(old);
    else if (value.$ === 'element' || value.$ === 'opaque') value.type = old(value.type);
    else if (value.$ === 'named') value.name = this.oldNames.get(value.name) ?? value.name.replace(/^[^.]+/, old);
    else if (value.$ === 'instance') {
      value.class = old(value.class);
      const internal = side === 'base' && !value.data ? this.internalFields.get(value.class) : undefined;
      if (internal) value.internal = internal;
      const owner = value.class.replace(/_/g, '').toLowerCase();
      const own = this.replaced.filter(({ holders }) => holders.includes(owner));
      if (own.length > 0) renameKeys([...value.entries, ...(value.answers ?? [])], own);
    } else if (value.$ === 'object' && this.replaced.length > 0) {
      const methods = value.entries.filter(([, part]) => hasTag(part, 'function'));
      renameKeys(methods, this.replaced);
    }
  }

  /** Only in the arguments, and where they were handed on: a key of the result is the function's own affair. */
  private renameFields(given: Snapshot): void {
    const fields = this.translator?.fields ?? [];
    if (fields.length === 0) return;
    snapshotHolds(given, (part) => {
      if (hasTag(part, 'object') || hasTag(part, 'instance')) renameKeys(part.entries, fields);
      return false;
    });
  }

  /** A stand-in that does not know its parameters shows the arguments that were passed by name as one last object. */
  private renameKeywords({ name, args }: StandInCall): void {
    const [keywords, { parameters }] = [args.at(-1), this.refactoring];
    if (!hasTag(keywords, 'object')) return;
    const own = parameters.filter(({ of }) => name.endsWith(`.${of}`));
    renameKeys(keywords.entries, own);
  }

  /** An object's text for a programmer starts with its class: `Range(1, 2)`, `<Range 1..2>`. */
  private selfPortrait(text: string): string {
    return this.oldNames.size === 0
      ? text
      : text.replace(/^[A-Z]\w*(?=\()|(?<=^<)[A-Z]\w*(?=[ (>:])/, (name) => this.oldNames.get(name) ?? name);
  }

  /** The real object has lost the old name too, so neither the stand-in nor a guessed type explains the error. */
  private closeGaps(outcome: Writable<Outcome>, input: string): void {
    const lost = this.replaced.filter(({ head }) => input.includes(`"${head}"`));
    const gaps = outcome.gaps?.filter((gap) => !lost.some(({ base }) => gap.endsWith(`.${base}`))) ?? [];
    if (gaps.length === outcome.gaps?.length) return;
    outcome.gaps = gaps.length > 0 ? gaps : undefined;
    const { result } = outcome;
    const ending: Writable<Result> | undefined =
      result.kind === 'returned' && hasTag(result.value, 'iterator') ? result.value.end : result;
    if (ending?.kind === 'threw') ending.native = false;
  }
}

function renameKeys(fields: Fields, renames: readonly Sides<string>[]): void {
  for (const { base, head } of renames) {
    const field = fields.find(([key]) => key === head);
    if (field && fields.every(([key]) => key !== base)) (field as Writable<typeof field>)[0] = base;
  }
}
