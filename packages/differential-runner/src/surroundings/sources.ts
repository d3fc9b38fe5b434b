/** What the source says of the things that a run was seen to read. */
import { existsSync, lstatSync, readFileSync, realpathSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import type { Matter, Side } from '@confidence-scorer/input-generation';
import type { RunnerOptions, Target } from '../contract.js';
import type { Comparable } from '../sessions/comparable.js';
import { examplesOf } from '../sessions/start-up.js';
import { forSides, SIDES } from '../sides.js';
import { reachedFrom, requiresVariable, testsKind } from './requirements.js';

const SIGNS = { zone: /\bDate|date|time/, instant: /\bDate|\b(?:now|utcnow|today|time)\b/, argv: /\bargv\b|parse/ };
/** `NAME =`, `const NAME: Type =` or `name:` at the start of a line. */
const HOLDER =
  /^\s*(?:(?:export|const|let|var|static|readonly|private)\s+)*["']?(?:[\w$]+\.)*([\w$]+)["']?\s*(?::|=(?!=))/;
const IMPORT = /^(?:import|from)\b|\brequire\(/;
const CONDITION = /\b(?:if|elif|switch|match|while|and|or)\b|&&|\|\||\s\?\s/;
const HANDLES_FAILURE = /\b(?:catch|except|suppress|access\w*|exists\w*|is_?file)\b/;
/** A value is followed through this many assignments. */
const HOPS = 3;

export class Sources {
  private readonly files = new Map<string, string[]>();
  private readonly words = new Map<string, string[]>();
  private readonly required = new Map<string, boolean>();
  private testsKind: boolean | undefined;
  private examples: Map<string, string> | undefined;

  /** `helpers` are the affected functions that the target calls. */
  constructor(
    private readonly target: Comparable,
    private readonly helpers: readonly Target[],
    private readonly options: RunnerOptions,
  ) {}

  /** Both versions of the function and of its affected helpers. */
  get code(): string {
    return this.ownLines().join('\n');
  }

  get handlesFailure(): boolean {
    return HANDLES_FAILURE.test(this.code);
  }

  isFixed({ kind, name = '' }: Matter): boolean {
    const variable = kind === 'zone' ? 'TZ' : kind === 'variable' ? name : undefined;
    return variable !== undefined && Object.hasOwn(this.options.env ?? {}, variable);
  }

  exampleOf(name: string): string | undefined {
    return (this.examples ??= examplesOf(this.target, this.options)).get(name);
  }

  /** What either revision has at the path. */
  committed(path: string): 'file' | 'other' | undefined {
    const there = SIDES.map((side) => join(this.options[side].root, path)).find((one) => existsSync(one));
    return there === undefined ? undefined : lstatSync(there).isFile() ? 'file' : 'other';
  }

  baseRequires(variable: string): boolean {
    const required = this.required.get(variable) ?? requiresVariable(this.baseLines(), variable);
    this.required.set(variable, required);
    return required;
  }

  baseTestsKind(): boolean {
    return (this.testsKind ??= testsKind(this.baseLines()));
  }

  /**
   * The lines that read it or use what was read, and whether the change depends on that: the function's changed lines or
   * its conditions use it, or it uses what is now read in another way.
   */
  trace(matter: Matter, by: readonly string[]): { code: string; matters: boolean } {
    const name = posix.basename(matter.name ?? '');
    const reads = (line: string): boolean => {
      if (matter.kind === 'variable') return this.wordsIn(line).includes(name);
      if (matter.kind === 'file') return line.includes(name);
      // These signs are all over a file's functions, which do not run as it loads.
      return /^\S/.test(line) && !IMPORT.test(line) && SIGNS[matter.kind].test(line);
    };
    const holders = new Set(matter.kind === 'variable' ? [name] : []);
    const uses = (line: string): boolean => this.wordsIn(line).some((word) => holders.has(word));
    const found = forSides((side) => {
      const files = [...new Set([...by, this.target[side].file])].map((file) => this.linesOf(side, file));
      const lines = new Set<string>();
      for (let hop = 0; hop < HOPS; hop++) {
        const near = files.flatMap((all) => statementsIn(all, hop === 0 ? reads : uses));
        for (const line of near) lines.add(line.trim());
        for (const line of near) holders.add(HOLDER.exec(line)?.[1] ?? name);
      }
      return [...lines].join('\n');
    });
    const own = this.ownLines().filter(uses);
    const matters =
      own.length > 0 &&
      (found.base !== found.head || own.some((line) => CONDITION.test(line)) || this.changedLines().some(uses));
    return { code: `${found.base}\n${found.head}`, matters };
  }

  private wordsIn(line: string): string[] {
    const words = this.words.get(line) ?? line.match(/[\w$]+/g) ?? [];
    this.words.set(line, words);
    return words;
  }

  /** The base's function and its helpers, with their classes and what they use of their files. */
  private baseLines(): string[] {
    const versions = [this.target, ...this.helpers].flatMap(({ base }) => base ?? []);
    return [...new Set(versions.map(({ file }) => file))].flatMap((file) =>
      reachedFrom(
        this.linesOf('base', file),
        versions.flatMap((one) => (one.file === file ? one.line : [])),
      ),
    );
  }

  private ownLines(): string[] {
    return this.versions().flatMap(({ lines, line, endLine }) => lines.slice(line - 1, endLine));
  }

  private changedLines(): string[] {
    return this.versions().flatMap(({ lines, changes }) => changes.flatMap(({ line }) => lines[line - 1] ?? []));
  }

  private versions(): (Comparable['base'] & { lines: string[] })[] {
    return [this.target, ...this.helpers].flatMap((one) =>
      SIDES.flatMap((side) => {
        const version = one[side];
        return version ? [{ ...version, lines: this.linesOf(side, version.file) }] : [];
      }),
    );
  }

  /** An executor may have named the file, so it is outside input. */
  private linesOf(side: Side, file: string): string[] {
    const { root } = this.options[side];
    const path = join(root, file);
    const isOwn = (): boolean =>
      existsSync(path) && lstatSync(path).isFile() && realpathSync(path).startsWith(realpathSync(root) + sep);
    const lines = this.files.get(path) ?? (isOwn() ? readFileSync(path, 'utf8').split('\n') : []);
    this.files.set(path, lines);
    return lines;
  }
}

/** The lines that pass the test, with the neighbours of one that is only a part of its statement. */
function statementsIn(lines: readonly string[], test: (line: string) => boolean): string[] {
  return lines.flatMap((line, index) => {
    if (!test(line)) return [];
    const [before = '', after = ''] = [lines[index - 1], lines[index + 1]];
    const goesOn = /[(=:[{?|&]\s*$/;
    const isDeclaration = /^\s*(?:export|def|async|function|class)\b/;
    const hasHead = !HOLDER.test(line) && goesOn.test(before) && HOLDER.test(before) && !isDeclaration.test(line);
    return [...(hasHead ? [before] : []), line, ...(goesOn.test(line) ? [after] : [])];
  });
}
