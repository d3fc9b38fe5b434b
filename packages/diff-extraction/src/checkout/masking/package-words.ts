import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { sep } from 'node:path';

const PACKAGE_IMPORT = /\b(?:from|require\s*\()\s*['"]([@\w][^'":]*)['"]/g;

/** The words of the installed packages that a script imports. A generated client's keys are those that its runtime reads. */
export function readPackageWords(file: string, text: string): Set<string> {
  const specifiers = new Set(Array.from(text.matchAll(PACKAGE_IMPORT), ([, specifier = '']) => specifier));
  return new Set([...specifiers].flatMap((specifier) => readEntry(file, specifier).match(/[A-Za-z_$][\w$]*/g) ?? []));
}

function readEntry(file: string, specifier: string): string {
  try {
    const entry = createRequire(file).resolve(specifier);
    // A link may lead back into the working tree.
    return entry.split(sep).includes('node_modules') ? readFileSync(entry, 'utf8') : '';
  } catch {
    return '';
  }
}
