import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Report } from '@confidence-scorer/report';
import { expect } from '@jest/globals';
import { command, type Environment, score } from './command.js';
import type { Files, Repository } from './repository.js';

interface Replayed {
  readonly counterexamples: readonly { readonly difference: string; readonly status: string }[];
}

/**
 * The differences that are left once the accident is `fixed` are the intended ones. Accepting them must pass the fixed
 * change, and leave the one with the accident blocked. The accident has to be the first in the list.
 */
export async function expectToldApart(
  repository: Repository,
  report: Report,
  fixed: Files,
  env: Environment,
): Promise<void> {
  const { root } = repository;
  const saved = join(root, '.git', 'report.json');
  writeFileSync(saved, JSON.stringify(report));
  repository.git('checkout', '--quiet', '-b', 'fixed');
  repository.write(fixed);
  repository.git('commit', '--quiet', '--all', '--amend', '--no-edit');

  const { stdout } = await command(root, ['replay', saved, '--head', 'HEAD', '--format', 'json'], env);
  const { counterexamples } = JSON.parse(stdout) as Replayed;
  const meant = counterexamples.flatMap(({ status, difference }) => (status === 'differs' ? [difference] : []));
  expect(meant).not.toEqual([]);
  expect(counterexamples[0]?.status).toMatch(/agrees|unaffected/);

  const gate = async (): Promise<string> => (await score(root, ['--accept', ...meant], env)).report.gate;
  expect(await gate()).toBe('passed');
  repository.git('checkout', '--quiet', 'main');
  expect(await gate()).toBe('failed');
}
