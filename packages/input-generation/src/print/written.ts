import type { Reference } from '../recipe.js';
import type { Style } from './options.js';

const DEFINED = /(?<=^(?:class|def|async def) )\w+|^\w+(?= = )/gm;
const IMPORT = /^(import|from) /;

/** Writes out the Python source that references bring along. */
export class WrittenSources {
  /** By module, the variable that holds its names, or '' where they stand in the script itself. */
  readonly #holders = new Map<string, string>();

  constructor(private readonly taken: Set<string>) {}

  /** Adds its source to the script, unless that has it. */
  nameOf({ module, name, source = '' }: Reference, script: string[], style: Style): string {
    const holder = this.#holders.get(module) ?? this.#write(source, script, style);
    this.#holders.set(module, holder);
    return holder === '' ? name : `${holder}['${name}']`;
  }

  #write(source: string, script: string[], { isTaken }: Style): string {
    const lines = source.split('\n').filter((line) => !IMPORT.test(line) || !script.includes(line));
    const names = source.match(DEFINED) ?? [];
    if (!names.some((name) => this.taken.has(name) || isTaken?.(name))) {
      for (const name of names) this.taken.add(name);
      script.push(...lines);
      return '';
    }
    // Tests call every other class `C`, and one input may have those of several tests.
    const holder = `others${this.#holders.size + 1}`;
    const body = [...lines.filter((line) => !IMPORT.test(line)), 'return locals()'].map((line) => `    ${line}`);
    script.push(...lines.filter((line) => IMPORT.test(line)), `def define_${holder}():`, ...body);
    script.push(`${holder} = define_${holder}()`);
    return holder;
  }
}
