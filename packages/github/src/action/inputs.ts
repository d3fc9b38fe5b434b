import { UsageError, type Shard } from '@confidence-scorer/pipeline';
import type { Environment } from '../environment.js';

/** The variable that each key's input becomes. */
const KEY_VARIABLES = {
  'anthropic-api-key': 'ANTHROPIC_API_KEY',
  'openai-api-key': 'OPENAI_API_KEY',
  'deepseek-api-key': 'DEEPSEEK_API_KEY',
  'dashscope-api-key': 'DASHSCOPE_API_KEY',
  'openrouter-api-key': 'OPENROUTER_API_KEY',
};

const NOT_FOR_SCORING = /^(INPUT_|ACTIONS_|(GITHUB|GH)_TOKEN$)/;

/** The inputs of action.yml, which hands each step only its own, as `INPUT_*` variables. An empty one is absent. */
export class Inputs {
  constructor(private readonly env: Environment) {}

  text(name: string): string | undefined {
    return this.env[`INPUT_${name.toUpperCase().replaceAll('-', '_')}`]?.trim() || undefined;
  }

  /** True when absent, so that an expression that gives nothing does not turn the gate off. */
  flag(name: string): boolean {
    return this.#matching(name, /^(true|false)$/i, 'true or false')?.[0].toLowerCase() !== 'false';
  }

  score(name: string): number | undefined {
    const match = this.#matching(name, /^(100(\.0+)?|\d\d?(\.\d+)?)$/, 'a number from 0 to 100');
    return match && Number(match[0]);
  }

  seconds(name: string): number | undefined {
    const match = this.#matching(name, /^[1-9]\d{0,5}$/, 'a whole number of seconds');
    return match && Number(match[0]);
  }

  shard(name: string): Shard | undefined {
    const match = this.#matching(name, /^(\d+)\/(\d+)$/, 'i/n, such as 1/3');
    return match && { index: Number(match[1]), count: Number(match[2]) };
  }

  /** The job's variables, with the keys under their usual names and without GitHub's tokens. */
  scoringEnvironment(): Environment {
    const kept = Object.entries(this.env).filter(([name]) => !NOT_FOR_SCORING.test(name));
    const keys = Object.entries(KEY_VARIABLES).map(([input, variable]) => [variable, this.text(input)] as const);
    return Object.fromEntries([...kept, ...keys.filter(([, key]) => key !== undefined)]);
  }

  #matching(name: string, pattern: RegExp, expected: string): RegExpExecArray | undefined {
    const text = this.text(name);
    const match = text === undefined ? undefined : pattern.exec(text);
    if (match === null) throw new UsageError(`The input ${name} takes ${expected}, not ${JSON.stringify(text)}.`);
    return match;
  }
}
