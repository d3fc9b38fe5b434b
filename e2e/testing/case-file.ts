import { readFileSync } from 'node:fs';
import type { Files } from './repository.js';

/** One small pull request and the answer that it should get. The format is in e2e/README.md. */
export interface Case {
  readonly base: Files;
  readonly head: Files;
  readonly ignored: Files;
  /** The head's files that are different once its accident is repaired. */
  readonly fixed: Files;
  readonly message: string;
  readonly gate: string;
  /** How many distinct ones the report lists, where the case says. */
  readonly differences?: number;
  readonly needsPythonPackages: boolean;
  readonly npm: readonly string[];
  readonly prepare: readonly string[];
  readonly expected: readonly { readonly id: string; readonly allowed: readonly string[] }[];
}

export function readCase(path: string): Case {
  const [header = '', ...sections] = readFileSync(path, 'utf8').split(/^--- (?=(?:base|head|both|ignored|fixed) .)/m);
  const values = (key: string): string[] =>
    header.split('\n').flatMap((line) => (line.startsWith(`${key}:`) ? [line.slice(key.length + 1).trim()] : []));
  const files = (...sides: string[]): Files =>
    Object.fromEntries(
      sections.flatMap((section) => {
        const [, side, name, text] = /^(\w+) ([^\n]+)\n(.*)$/s.exec(section)!;
        return sides.includes(side!) ? [[name, text]] : [];
      }),
    );
  const expected = values('expect').map((line) => {
    const [, id, statuses] = /^(.+) (\S+)$/.exec(line)!;
    return { id: id!, allowed: statuses!.split('|') };
  });
  const [gate] = values('gate');
  if (!gate || expected.length === 0) throw new Error(`${path} needs a "gate:" line and an "expect:" line.`);
  const message = values('message')[0]?.replaceAll('\\n', '\n') ?? 'head';
  return {
    base: files('base', 'both'),
    head: files('head', 'both'),
    ignored: files('ignored'),
    fixed: files('fixed'),
    message,
    gate,
    differences: values('differences').map(Number)[0],
    needsPythonPackages: values('pip').length > 0,
    npm: values('npm').flatMap((line) => line.split(/\s+/)),
    prepare: values('prepare'),
    expected,
  };
}
