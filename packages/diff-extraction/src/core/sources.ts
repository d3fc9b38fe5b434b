import { posix } from 'node:path';
import type { AffectedFunction } from '../affected-function.js';
import { isRegularFile, type FileDifference, type TreeEntry } from '../git/diff-output.js';
import { SIDES, type Revisions, type Side } from '../git/revisions.js';
import { groupBy } from './collections.js';
import { summarizeData } from './data-summary.js';
import type { Exclusion } from './exclusion.js';
import type { Language, Reading } from './language.js';
import { matchDefinitions, pairOf, type FilePair, type Pair } from './matching.js';
import { Module } from './module.js';
import type { Names } from './names.js';
import type { Definition } from './summary.js';

export interface SourceOptions {
  readonly language: Language;
  readonly revisions: Revisions;
  readonly exclusion: Exclusion;
  readonly maxFileBytes: number;
  readonly signal?: AbortSignal;
}

/** A function of a changed file that cannot be parsed. */
export interface Unparsed {
  readonly pair: Pair;
  readonly fault: NonNullable<AffectedFunction['fault']>;
}

export type Paths = Partial<Record<Side, string>>;

/** A changed source file that cannot be parsed. */
export interface UnreadFile extends Pick<Unparsed, 'fault'> {
  readonly path: string;
  readonly paths: Paths;
}

interface Version {
  readonly module: Module;
  readonly content?: Buffer;
  readonly problem?: string;
  readonly invalid?: boolean;
}

/** The modules read so far, in both revisions, and the pairs of their definitions. */
export class Sources {
  readonly pairs = new Map<Definition, Pair>();
  readonly changed: FilePair[] = [];
  readonly unparsed: Unparsed[] = [];
  readonly unread: UnreadFile[] = [];
  readonly notes: string[] = [];
  /** What the changed modules were read from. */
  readonly originals = new Map<Module, Buffer>();
  private readonly attempted = new Set<string>();
  private readonly contents = new Map<string, Promise<Buffer | undefined>>();

  constructor(
    readonly names: Readonly<Record<Side, Names>>,
    private readonly options: SourceOptions,
  ) {}

  async readChanged(differences: readonly FileDifference[]): Promise<void> {
    const files = await Promise.all(
      pairFiles(differences, this.options.language).map((paths) => this.readBothSides(paths)),
    );
    for (const { file, unparsed = [], unread } of files) {
      if (unread) this.unread.push(unread);
      this.unparsed.push(...unparsed);
      if (!file) continue;
      this.changed.push(file);
      for (const side of SIDES) if (file[side]) this.names[side].modules.set(file[side].file, file[side]);
    }
    for (const pair of matchDefinitions(this.changed)) {
      for (const side of SIDES) if (pair[side]) this.pairs.set(pair[side].definition, pair);
    }
  }

  /** Whether a file is the same in both revisions, and has not been tried yet. */
  canRead(file: string): boolean {
    const { revisions, exclusion, language } = this.options;
    if (this.attempted.has(file) || exclusion.byPath(file)) return false;
    const unchanged = revisions.base.has(file) && revisions.base.entries.get(file) === revisions.head.entries.get(file);
    return unchanged && (language.isSource(file) || language.isData(file));
  }

  async readUnchanged(files: Iterable<string>): Promise<void> {
    const { exclusion, language } = this.options;
    const wanted = [...new Set(files)].filter((file) => this.canRead(file)).sort();
    for (const file of wanted) this.attempted.add(file);
    const readings = await Promise.all(
      wanted.map(async (file) => {
        const content = await this.content(file);
        return content && exclusion.byContent(file, content)
          ? []
          : [{ file, reading: await this.summarize(file, content, false) }];
      }),
    );
    for (const { file, reading } of readings.flat()) {
      if ('summary' in reading) this.addUnchanged(new Module(file, reading.summary));
      else if (language.isSource(file)) this.notes.push(`Callers in ${file} are not checked. ${reading.problem}`);
    }
  }

  /** A file of the base, unless it is too large. */
  content(file: string): Promise<Buffer | undefined> {
    const content = this.contents.get(file) ?? this.options.revisions.base.read(file, this.options.maxFileBytes);
    this.contents.set(file, content);
    return content;
  }

  private addUnchanged(module: Module): void {
    for (const side of SIDES) this.names[side].modules.set(module.file, module);
    for (const definition of module.summary.definitions) {
      const located = { module, definition };
      this.pairs.set(definition, pairOf(located, located, located));
    }
  }

  private async summarize(file: string, content: Buffer | undefined, syntax: boolean): Promise<Reading> {
    const { language, maxFileBytes, signal } = this.options;
    signal?.throwIfAborted();
    if (content) return language.summarize(file, content, { syntax });
    return {
      problem: `${file} is larger than the limit of ${maxFileBytes} bytes. Raise limits.max_file_bytes, or exclude the file.`,
    };
  }

  private async readBothSides(paths: Paths): Promise<{ file?: FilePair; unparsed?: Unparsed[]; unread?: UnreadFile }> {
    const { language, revisions, maxFileBytes } = this.options;
    const [base, head] = await Promise.all(
      SIDES.map(async (side): Promise<Version | undefined> => {
        const file = paths[side];
        if (file === undefined) return undefined;
        const content = await revisions[side].read(file, maxFileBytes);
        const reading = await this.summarize(file, content, true);
        if ('summary' in reading) return { module: new Module(file, reading.summary), content };
        return { module: new Module(file, language.scan(file, content ?? Buffer.alloc(0))), content, ...reading };
      }),
    );
    for (const version of [base, head]) if (version?.content) this.originals.set(version.module, version.content);
    const problem = head?.problem ?? base?.problem;
    if (problem === undefined) return { file: { base: base?.module, head: head?.module } };
    const path = paths.head ?? paths.base ?? '';
    if (language.isData(path)) return { file: { base: this.opaque('base', paths), head: this.opaque('head', paths) } };

    const onlyHead = base && base.problem === undefined && head;
    const fault = { reason: problem, side: onlyHead && head.invalid ? 'head' : 'both' } as const;
    // A scan can only be compared with a scan.
    const scanned = head?.content && new Module(path, language.scan(path, head.content));
    const pairs = onlyHead
      ? base.module.summary.definitions.map((definition) =>
          pairOf({ module: head.module, definition }, { module: base.module, definition }, undefined),
        )
      : matchDefinitions([{ base: base?.module, head: scanned }]).filter(({ edited }) => edited);
    const functions = pairs.filter(({ latest }) => latest.definition.kind !== 'constant');
    return { unparsed: functions.map((pair) => ({ pair, fault })), unread: { paths, path, fault } };
  }

  /** Data that is too large or of no known form is one value, which any edit changes. */
  private opaque(side: Side, paths: Paths): Module | undefined {
    const entry = this.options.revisions[side].entries.get(paths[side] ?? '');
    return entry && new Module(entry.path, summarizeData(`(the content of git object ${entry.id})`));
  }
}

/** Git's renames, and a deleted and an added file that differ only in extension, however much was rewritten. */
function pairFiles(differences: readonly FileDifference[], language: Language): Paths[] {
  const pathOf = (entry?: TreeEntry): string | undefined => (entry && isRegularFile(entry) ? entry.path : undefined);
  const all = differences.map(({ base, head }): Paths => ({ base: pathOf(base), head: pathOf(head) }));
  const stemOf = ({ base, head }: Paths): string => {
    const { dir, name, ext } = posix.parse(base ?? head ?? '');
    return `${dir}/${name}${language.isSource(name + ext) ? '' : ext}`;
  };
  const oneSided = groupBy(
    all.filter(({ base, head }) => !base !== !head),
    stemOf,
  );
  const joined = [...oneSided.values()].flatMap((group) => {
    const [base, head] = SIDES.map((side) => group.find((paths) => paths[side])?.[side]);
    return group.length === 2 && base && head ? [{ base, head }] : group;
  });
  return [...all.filter(({ base, head }) => base && head), ...joined];
}
