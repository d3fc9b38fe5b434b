import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import ts from 'typescript';
import { BUNDLE, packageOf, SCOPE, WORKSPACES } from './workspaces.mjs';

/** Reads the sources, where a package that is loaded lazily through `require` still shows as an import of its types. */
export function checkDependencies({ folder, manifest }, { files }) {
  const sources = files.flatMap((file) => /^dist\/(.+)\.js$/.exec(file)?.[1] ?? []);
  const used = sources
    .flatMap((stem) => importsOf(join(folder, 'src', `${stem}.ts`)))
    .filter((specifier) => !specifier.startsWith('.') && !isBuiltin(specifier))
    .map(packageOf);
  assert.deepEqual(Object.keys(manifest.dependencies ?? {}).sort(), [...new Set(used)].sort());
}

function importsOf(file) {
  const specifiers = [];
  const visit = (node) => {
    const specifier = specifierOf(node);
    if (specifier && ts.isStringLiteral(specifier)) specifiers.push(specifier.text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true));
  return specifiers;
}

function specifierOf(node) {
  if (ts.isImportTypeNode(node)) return node.argument.literal;
  if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword) return node.arguments[0];
  if (ts.isCallExpression(node) && node.expression.getText() === 'createRequire(import.meta.url).resolve')
    return node.arguments[0];
  return node.moduleSpecifier;
}

const rangesOf = ({ manifest }) => Object.entries(manifest.dependencies ?? {}).map((entry) => entry.join('@'));

export function checkBundleHasTheUnion() {
  const union = new Set(WORKSPACES.flatMap(rangesOf).filter((range) => !range.startsWith(SCOPE)));
  assert.deepEqual(rangesOf(BUNDLE).sort(), [...union].sort());
}

export function checkOneVersion() {
  const own = WORKSPACES.flatMap((one) => [`${one.name}@${one.manifest.version}`, ...rangesOf(one)]);
  const strays = own.filter((range) => range.startsWith(SCOPE) && !range.endsWith(`@${BUNDLE.manifest.version}`));
  assert.deepEqual(strays, []);
}
