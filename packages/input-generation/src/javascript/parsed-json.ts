import type { Spec } from '../spec.js';
import { ts, type TS } from './compiler.js';
import { distinct } from './memo.js';
import type { Sources } from './project/sources.js';
import type { Reading } from './reading.js';
import { descendants, dottedName, isFunction, isScript } from './syntax/nodes.js';
import { calleeOf } from './untyped/callees.js';
import { guessedSpec } from './untyped/guessed-spec.js';
import { Observer } from './untyped/observer.js';
import { Usage } from './untyped/usage.js';

const MAX_DOCUMENTS = 3;

/** What the code expects of each JSON text that it parses: the type that it gives the result, or else what it reads. */
export function documentsIn(reading: Reading, code: readonly TS.Node[]): Spec[] {
  const parsing = code.filter((root) => root.getSourceFile().text.includes('JSON.parse'));
  const callsIn = (roots: readonly TS.Node[]) => [
    ...new Set(roots.flatMap((root) => descendants(root, ts.isCallExpression))),
  ];
  const parses = callsIn(parsing).filter(({ expression }) => dottedName(expression) === 'JSON.parse');
  const documents = parses.slice(0, MAX_DOCUMENTS).flatMap((parse) => {
    const declared = declaredSpec(reading, parse);
    if (declared) return [declared];
    const usage = new Usage();
    new ResultObserver(reading.sources, callsIn(code)).expression(parse, usage);
    return usage.properties.size > 0 || usage.element ? [guessedSpec(reading, usage, '')] : [];
  });
  return distinct(documents);
}

function declaredSpec(reading: Reading, parse: TS.CallExpression): Spec | undefined {
  if (isScript(parse) || !reading.program.getSourceFile(parse.getSourceFile().fileName)) return undefined;
  // A pattern on the left lends the call a type of its own, which says nothing of the fields.
  if (ts.isVariableDeclaration(parse.parent) && !parse.parent.type) return undefined;
  const type = reading.checker.getContextualType(parse)?.getNonNullableType();
  const saysMuch = type && type.getProperties().length > 0 && !type.getProperty('then') && !type.isTypeParameter();
  return saysMuch ? reading.typeSpec(type) : undefined;
}

/** Also follows a value out of the function that returns it, and through a schema that validates it. */
class ResultObserver extends Observer {
  readonly #followed = new Set<TS.Node>();

  constructor(
    private readonly sources: Sources,
    private readonly calls: readonly TS.CallExpression[],
  ) {
    super(sources);
  }

  override expression(node: TS.Node, usage: Usage): void {
    super.expression(node, usage);
    const { parent } = node;
    const isValidated = ts.isCallExpression(parent) && /\.parse$/.test(dottedName(parent.expression) ?? '');
    if (isValidated && !/^(JSON|Date|URL)\./.test(dottedName(parent.expression) ?? '')) this.expression(parent, usage);
    const isReturned = ts.isReturnStatement(parent) || (ts.isArrowFunction(parent) && parent.body === node);
    if (!isReturned || this.#followed.has(node)) return;
    this.#followed.add(node);
    const from = ts.findAncestor(parent, isFunction);
    for (const call of this.calls) if (calleeOf(this.sources, call.expression) === from) this.expression(call, usage);
  }
}
