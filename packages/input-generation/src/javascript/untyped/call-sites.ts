import { posix } from 'node:path';
import type { Recipe } from '../../recipe.js';
import { ts, type TS } from '../compiler.js';
import { memo } from '../memo.js';
import type { Sources } from '../project/sources.js';
import { instanceMembers, isClass, ownerOf } from '../syntax/members.js';
import { importOf } from '../syntax/modules.js';
import {
  bindingName,
  descendants,
  dottedName,
  isAccess,
  accessedKey,
  unwrap,
  type FunctionNode,
} from '../syntax/nodes.js';
import { valueDeclarationOf } from '../syntax/scope.js';
import { exportNamesOf } from '../syntax/target.js';
import { constructorOf, functionOf, valueOf } from '../syntax/values.js';
import { commentExamples, documentExamples } from './documents.js';
import { literalRecipe, OPAQUE } from './literals.js';

const MAX_CALLS = 200;
export const TEST_PATH = /(^|[/._-])(tests?|specs?|__tests__|examples?|bench\w*)[/._-]/;
const BUILTIN_METHODS = [Array, String, Map, Set, Promise, RegExp, Function].map(
  ({ prototype }) => prototype as object,
);

interface Site {
  readonly call: TS.CallExpression | TS.NewExpression;
  /** The function that it calls, where that can be followed. */
  readonly callee?: FunctionNode;
  /** In docs, names often come from nowhere. */
  readonly inDocs: boolean;
}

const sitesByFile = new WeakMap<TS.SourceFile, Site[]>();

/** A call that a test expects to fail shows what callers must not pass. */
function isMisuse(call: TS.Node): boolean {
  const expectsFailure = (node: TS.Node) => {
    if (!ts.isCallExpression(node) || node === call) return false;
    const chain = ts.isPropertyAccessExpression(node.expression)
      ? node.expression.name.text
      : (dottedName(node.expression) ?? '');
    return (
      /throw|reject/i.test(chain) ||
      (ts.isPropertyAccessExpression(node.expression) && /\.rejects$/.test(node.expression.expression.getText()))
    );
  };
  const statement = ts.findAncestor(call, ts.isStatement) ?? call;
  return (
    ts.findAncestor(call, expectsFailure) !== undefined ||
    /@ts-(expect-error|ignore)|\bas (any|never|unknown)\b/.test(statement.getFullText())
  );
}

/** The calls in a function's own file and in the tests, callers and docs that mention it. */
export class CallSites {
  readonly #sources: Sources;
  readonly #home: TS.SourceFile;
  readonly #paths: readonly string[];
  readonly #found = new Map<TS.Node, Recipe[][]>();
  readonly #calls = new Map<TS.Node, Site['call'][]>();
  #sites?: Site[];

  constructor(sources: Sources, home: TS.SourceFile, mentionedIn: readonly string[]) {
    this.#sources = sources;
    this.#home = home;
    const folder = sources.manifest(home.fileName)?.folder ?? sources.root;
    const readme = ['README.md', 'readme.md', 'Readme.md']
      .map((name) => posix.join(folder, name))
      .find(ts.sys.fileExists);
    this.#paths = [
      ...new Set([...mentionedIn.map((path) => sources.absolute(path)), home.fileName, ...(readme ? [readme] : [])]),
    ];
  }

  /** The mentioning files that can be imported without running tests. */
  get sourceFiles(): TS.SourceFile[] {
    return this.#scripts().filter((file) => !TEST_PATH.test(this.#sources.relative(file)));
  }

  /** The arguments of each call of a function, as far as they are spelled out. */
  argumentsOf(node: FunctionNode): Recipe[][] {
    return memo(this.#found, node, () =>
      this.callsOf(node).map((call) =>
        (call.arguments ?? []).map((argument) =>
          isVariable(argument) ? OPAQUE : literalRecipe(this.#sources, argument),
        ),
      ),
    );
  }

  callsOf(node: FunctionNode): Site['call'][] {
    return memo(this.#calls, node, () => {
      const matchesByName = this.#nameMatcher(node);
      return this.#allSites()
        .filter((site) => (site.callee === node || matchesByName(site)) && !isMisuse(site.call))
        .slice(0, MAX_CALLS)
        .map(({ call }) => call);
    });
  }

  #scripts(): TS.SourceFile[] {
    return this.#paths.flatMap((path) => (/\.[cm]?[jt]sx?$/.test(path) ? (this.#sources.file(path) ?? []) : []));
  }

  #allSites(): Site[] {
    if (this.#sites) return this.#sites;
    const docs = this.#paths
      .filter((path) => /\.(mdx?|markdown)$/i.test(path))
      .map((path) => documentExamples(this.#sources, path));
    return (this.#sites = [
      ...[commentExamples(this.#home), ...docs].flatMap((file) => this.#sitesIn(file, true)),
      ...this.#scripts().flatMap((file) => this.#sitesIn(file, false)),
    ]);
  }

  #sitesIn(file: TS.SourceFile, inDocs: boolean): Site[] {
    return memo(sitesByFile, file, () =>
      descendants(file, ts.isCallOrNewExpression).map((call) => {
        const value = valueOf(this.#sources, call.expression);
        return {
          call,
          inDocs,
          callee: isClass(value) ? constructorOf(this.#sources, value) : functionOf(this.#sources, value),
        };
      }),
    );
  }

  /** For calls that cannot be followed: through a build folder, the package's own name, or an object made elsewhere. */
  #nameMatcher(node: FunctionNode): (site: Site) => boolean {
    const sources = this.#sources;
    const owner = ownerOf(node);
    const method = owner && instanceMembers(owner).find((member) => valueOf(sources, member.node) === node)?.name;
    if (method !== undefined) {
      const distinctive = !BUILTIN_METHODS.some((prototype) => method in prototype);
      return ({ call, callee, inDocs }) => {
        const called = unwrap(call.expression);
        if (callee || !isAccess(called) || accessedKey(called) !== method) return false;
        const made = valueOf(sources, called.expression);
        if (made && ts.isNewExpression(made)) return dottedName(made.expression) === (owner && bindingName(owner));
        return (
          distinctive &&
          owner !== undefined &&
          (inDocs || TEST_PATH.test(sources.relative(call.getSourceFile()))) &&
          call.getSourceFile().text.includes(bindingName(owner) ?? '\0')
        );
      };
    }
    const value = ts.isConstructorDeclaration(node) ? node.parent : node;
    const exported = exportNamesOf(sources, node.getSourceFile(), value);
    const packageName = sources.manifest(node.getSourceFile().fileName)?.fields['name'];
    const isEntry = /(^|\/)index\.\w+$/.test(node.getSourceFile().fileName);
    return ({ call, callee, inDocs }) => {
      if (callee && !inDocs) return false;
      const [root = '', ...members] = dottedName(call.expression)?.split('.') ?? [];
      const declaration = valueDeclarationOf(root, call);
      if (!declaration) {
        const known = exported.length > 0 || call.getSourceFile() === commentExamples(this.#home);
        return (
          inDocs && known && !(root in globalThis) && [...exported, bindingName(value)].includes(members.at(-1) ?? root)
        );
      }
      const imported = importBehind(declaration);
      if (
        !imported ||
        !(
          imported.specifier === packageName ||
          (!callee && /^\.[./]*((dist|lib|build)\b.*)?$/.test(imported.specifier))
        )
      )
        return false;
      const name = members.at(-1) ?? imported.name.replace('*', 'default');
      return exported.includes(name) && (name !== 'default' || isEntry);
    };
  }
}

function importBehind(declaration: TS.Node): ReturnType<typeof importOf> {
  if (ts.isVariableDeclaration(declaration)) return declaration.initializer && importOf(declaration.initializer);
  if (!ts.isBindingElement(declaration)) return importOf(declaration);
  const whole = importBehind(declaration.parent.parent);
  return whole && { ...whole, name: (declaration.propertyName ?? declaration.name).getText() };
}

/** A local of the product's own code, such as an accumulator, whose first value is not what it holds at the call. */
function isVariable(argument: TS.Node): boolean {
  const declaration = ts.isIdentifier(argument) ? valueDeclarationOf(argument.text, argument) : undefined;
  if (!declaration || !ts.isVariableDeclaration(declaration) || !declaration.initializer) return false;
  return /^(\{\}|\[\]|null|undefined)$/.test(declaration.initializer.getText());
}
