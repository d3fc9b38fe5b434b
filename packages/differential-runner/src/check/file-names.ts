import { posix } from 'node:path';
import type { Signature } from '@confidence-scorer/input-generation';
import type { Target } from '../contract.js';

/** Code that puts a path together reads a changed file only when it is given that file's name. */
export function withFileNames(signature: Signature, { causes = [] }: Target): Signature {
  const files = causes.filter((id) => !id.includes('::'));
  if (files.length === 0) return signature;
  const names = files.flatMap((file) => [
    posix.parse(file).name,
    posix.basename(file),
    posix.basename(posix.dirname(file)),
  ]);
  const { constants } = signature;
  return { ...signature, constants: { ...constants, strings: [...new Set([...names, ...constants.strings])] } };
}
