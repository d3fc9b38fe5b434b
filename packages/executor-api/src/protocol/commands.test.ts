import { expect, test } from '@jest/globals';
import { commandValue } from './commands.js';

const shell = (line: string): string[] => ['sh', '-c', line];

test.each([
  [shell('git  commit -m "a b"'), ['git', 'commit', '-m', 'a b']],
  [shell(`echo 'it'"'"'s' a\\ b "\\$x" '' HEAD~1`), ['echo', "it's", 'a b', '$x', '', 'HEAD~1']],
  [
    ['/bin/bash', '-c', 'cat <root>/a'],
    ['cat', '<root>/a'],
  ],
  [['cmd.exe', '/d', '/s', '/c', 'dir'], ['dir']],
  [shell('cd ./build/ && A=1 B="x y" make'), ['env', '-C', '<root>/build', 'B=x y', 'A=1', 'make']],
  [['/bin/sh', '-c', 'a | b'], shell('a | b')],
])('%j starts the same as %j', (one, other) => {
  expect(commandValue(one)).toEqual(commandValue(other));
});

test.each([
  [shell('rm a b'), ['rm', 'a b']],
  [shell('rm *'), ['rm', '*']],
  [shell('rm ~/a'), ['rm', '~/a']],
  [shell('echo "$HOME"'), ['echo', '$HOME']],
  [shell('echo "a'), ['echo', 'a']],
  [shell('a && b'), ['a', '&&', 'b']],
  [shell('a | b'), ['bash', '-c', 'a | b']],
  [shell('cd a && make'), ['make']],
  [
    ['env', '-i', 'A=1', 'make'],
    ['env', 'A=1', 'make'],
  ],
  [['psql', '<<<', 'x'], ['psql']],
])('%j differs from %j', (one, other) => {
  expect(commandValue(one)).not.toEqual(commandValue(other));
});
