// Lists a library's public API from its built declarations: what it exports, and every type that those reach.
import { join, resolve, sep } from 'node:path';
import { format } from 'prettier';
import ts from 'typescript';
import { LIBRARIES, packageOf } from './workspaces.mjs';

const HEADER = '// The public API, written by "npm run api". A line that changes or goes may break a user.';
const { InTypeAlias, MultilineObjectLiterals, NoTruncation, UseAliasDefinedOutsideCurrentScope } = ts.NodeBuilderFlags;
const SPELT_OUT = InTypeAlias | MultilineObjectLiterals | NoTruncation | UseAliasDefinedOutsideCurrentScope;
const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });

const entryOf = ({ folder, manifest }) => join(folder, manifest.exports['.'].types);
export const listingFileOf = ({ folder }) => join(folder, 'api.txt');

/** Reads the built libraries once, and gives a function from a library to its listing. */
export function createLister() {
  const options = { strict: true, module: ts.ModuleKind.NodeNext, types: [], stableTypeOrdering: true };
  const program = ts.createProgram(LIBRARIES.map(entryOf), options);
  return (library) => format(list(program, library), { parser: 'typescript', singleQuote: true, printWidth: 120 });
}

function list(program, library) {
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entryOf(library))));
  const [reached, imports, declarations] = [new Set(), new Set(), []];
  const reach = (symbol) =>
    reached.add(symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const reachFrom = (node) => {
    // A name in a type that the checker wrote has no place in a file, and carries its symbol.
    const symbol = ts.isIdentifier(node) && (node.symbol ?? checker.getSymbolAtLocation(node));
    if (symbol) reach(symbol);
    ts.forEachChild(node, reachFrom);
  };

  exported.forEach(reach);
  // A loop over a set also visits what is added on the way.
  for (const { name, declarations: places = [] } of reached) {
    for (const statement of places.map(statementOf).filter(Boolean)) {
      const file = statement.getSourceFile();
      if (program.isSourceFileDefaultLibrary(file)) continue;
      const owner = ownerOf(file.fileName);
      if (owner === library.name) {
        const shown = withoutSchema(statement, checker);
        const text = printer.printNode(ts.EmitHint.Unspecified, shown, file).replace(/^export /, '');
        declarations.push({ key: `${name} ${text}`, text });
        reachFrom(shown);
      } else imports.add(`import { ${name} } from '${owner}';`);
    }
  }

  const names = `export {\n${exported.map(({ name }) => name).sort()}};`;
  const texts = declarations.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ text }) => text);
  return [HEADER, [...imports].sort().join('\n'), names, ...texts].join('\n\n');
}

/** Undefined for a member or a parameter, which is listed with its owner. */
function statementOf(declaration) {
  const statement = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
  return statement.parent && ts.isSourceFile(statement.parent) ? statement : undefined;
}

function ownerOf(fileName) {
  const library = LIBRARIES.find(({ folder }) => resolve(fileName).startsWith(join(folder, 'dist') + sep));
  return library?.name ?? packageOf(fileName.split('/node_modules/').at(-1));
}

/** A type inferred from a zod schema is listed as the data that it describes. */
function withoutSchema(statement, checker) {
  if (!ts.isTypeAliasDeclaration(statement) || !/\bz\.(infer|input|output)</.test(statement.getText()))
    return statement;
  const type = checker.typeToTypeNode(checker.getTypeAtLocation(statement.name), undefined, SPELT_OUT);
  return ts.factory.createTypeAliasDeclaration(undefined, statement.name, statement.typeParameters, type);
}
