// An ESLint rule. Unlike import-x's no-cycle it counts imports of types, which tie two files together just as much.
// Circles between packages are left to Nx's enforce-module-boundaries.
import { readFileSync, statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import ts from 'typescript';

const known = new Map();
const modifiedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs;

/** The files that a file's relative imports name, and where in it they stand. */
function importsOf(file) {
  const time = modifiedAt(file);
  if (known.get(file)?.time === time) return known.get(file)?.imports ?? [];
  const imports = ts
    .preProcessFile(readFileSync(file, 'utf8'))
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .flatMap(({ fileName, pos }) => {
      const path = resolve(dirname(file), fileName);
      const target = [path.replace(/\.js$/, '.ts'), path].find(modifiedAt);
      return target ? [{ target, pos }] : [];
    });
  known.set(file, { time, imports });
  return imports;
}

/** The shortest chain of imports from one file to another. */
function chainBetween(start, goal) {
  const chains = new Map([[start, [start]]]);
  for (const [file, chain] of chains) {
    if (file === goal) return chain;
    for (const { target } of importsOf(file)) if (!chains.has(target)) chains.set(target, [...chain, target]);
  }
  return undefined;
}

export default {
  meta: { type: 'problem', messages: { circle: 'This import leads back here: {{chain}}.' } },
  create: (context) => ({
    Program() {
      for (const { target, pos } of importsOf(context.filename)) {
        const chain = chainBetween(target, context.filename)?.map((file) => relative(dirname(context.filename), file));
        if (!chain) continue;
        const loc = context.sourceCode.getLocFromIndex(pos);
        context.report({ loc, messageId: 'circle', data: { chain: chain.join(' → ') } });
      }
    },
  }),
};
