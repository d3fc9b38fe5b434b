// The examples of the READMEs and the manual, in a project that has the packed libraries installed.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { outputOf } from './programs.mjs';
import { SCOPE } from './workspaces.mjs';

export function exampleIn(page) {
  const source = /^```ts\r?\n([^]*?)^```/m.exec(readFileSync(page, 'utf8'))?.[1];
  assert.ok(source, `${page} has no \`\`\`ts block.`);
  return source;
}

/** Type-checks the examples, and our declarations that they reach, as a strict user's compiler does. */
export function checkExampleTypes(project, examples) {
  const files = examples.map((source, index) => {
    const file = join(project, `example-${index}.ts`);
    writeFileSync(file, source);
    return file;
  });
  const program = ts.createProgram(files, {
    strict: true,
    noUncheckedIndexedAccess: true,
    module: ts.ModuleKind.NodeNext,
    lib: ['lib.es2023.d.ts'],
    types: ['node'],
    typeRoots: [join(project, 'node_modules', '@types')],
  });
  const ours = ({ fileName }) => fileName.includes(SCOPE) || !fileName.includes('/node_modules/');
  const diagnostics = program
    .getSourceFiles()
    .filter(ours)
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]);
  const host = { getCurrentDirectory: () => project, getCanonicalFileName: String, getNewLine: () => '\n' };
  assert.ok(diagnostics.length === 0, ts.formatDiagnostics(diagnostics, host));
}

/** A comment after a `console.log` is a promise of what it prints, up to any `...`. */
export async function runExample(project, source, { args = [], status } = {}) {
  const folder = mkdtempSync(join(project, 'example-'));
  const compilerOptions = { module: ts.ModuleKind.ESNext, target: ts.ScriptTarget.ES2023 };
  writeFileSync(join(folder, 'example.js'), ts.transpileModule(source, { compilerOptions }).outputText);
  // Examples leave their temporary folders behind, and this one is removed with the project.
  const temporary = mkdtempSync(`${project}-tmp-`);
  const env = { TMPDIR: temporary, TEMP: temporary };
  const output = await outputOf(process.execPath, ['example.js', ...args], { cwd: folder, env, status });
  assert.notEqual(output.trim(), '', 'The example printed nothing.');
  const promised = [...source.matchAll(/console\.log\(.*\); \/\/ (.+?)(?: \.\.\.)?$/gm)].map(([, text]) => text);
  assertShows(output, promised);
  return output;
}

export function assertShows(output, texts) {
  for (const text of texts) assert.ok(output.includes(text), `Expected "${text}" in:\n${output}`);
}
