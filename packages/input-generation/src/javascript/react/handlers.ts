import { ts, type TS } from '../compiler.js';
import type { Sources } from '../project/sources.js';
import { descendants, dottedName, isFunction, isScript, keyText } from '../syntax/nodes.js';
import { declarationsOf } from '../syntax/scope.js';
import type { Target } from '../syntax/target.js';
import { functionOf } from '../syntax/values.js';

/** A function that a component writes and gives to one of its elements, as an event handler or a render prop. */
export interface Handler {
  readonly element: TS.JsxOpeningLikeElement;
  /** The last part of the element's name. */
  readonly tag: string;
  readonly prop: string;
  /** The function; or for the setter of a state, what gives that state its type. */
  readonly node: TS.Node;
  /** How many of the component's elements of that name have that prop. */
  readonly siblings: number;
  /** Its element is made in a loop. */
  readonly repeats: boolean;
  readonly changed: boolean;
}

export function handlersOf(sources: Sources, { implementation, changedLines = [], file }: Target): Handler[] {
  const lineAt = (position: number) => file.getLineAndCharacterOfPosition(position).line + 1;
  const isLoop = (node: TS.Node) => ts.isCallExpression(node) && /[mM]ap$/.test(node.expression.getText());
  const attributes = implementation ? descendants(implementation, ts.isJsxAttribute) : [];
  const placeOf = ({ parent, name }: TS.JsxAttribute) => `${parent.parent.tagName.getText()} ${name.getText()}`;
  return attributes.flatMap((attribute) => {
    const { initializer, name, parent } = attribute;
    const given = initializer && ts.isJsxExpression(initializer) ? initializer.expression : undefined;
    const node = given && (stateSetBy(given) ?? functionOf(sources, given));
    const prop = keyText(name);
    if (!node || !prop || prop === 'ref' || !ts.findAncestor(node.parent, (each) => each === implementation)) return [];
    const element = parent.parent;
    const tag = element.tagName.getText().replace(/^.*\./, '');
    const changed = changedLines.some((line) => line >= lineAt(node.getStart()) && line <= lineAt(node.end));
    const siblings = attributes.filter((other) => placeOf(other) === placeOf(attribute)).length;
    return [{ element, tag, prop, node, siblings, repeats: ts.findAncestor(attribute, isLoop) !== undefined, changed }];
  });
}

/** For the `setValue` of `const [value, setValue] = useState()`, the type argument or else the first value. */
function stateSetBy(expression: TS.Expression): TS.Node | undefined {
  const [setter] =
    ts.isIdentifier(expression) && !isScript(expression) ? declarationsOf(expression.text, expression) : [];
  if (!setter || !ts.isBindingElement(setter) || setter.parent.elements[1] !== setter) return undefined;
  const made = setter.parent.parent.initializer;
  if (!made || !ts.isCallExpression(made) || !/(^|\.)useState$/.test(dottedName(made.expression) ?? ''))
    return undefined;
  const state = made.typeArguments?.[0] ?? made.arguments[0];
  return isFunction(state) ? undefined : state;
}

/** Whether its first argument is a DOM event. */
export function takesEvent({ tag, prop, node }: Handler): boolean {
  if (!/^on[A-Z]/.test(prop) || !isFunction(node)) return false;
  const [first] = node.parameters;
  if (/^[a-z]/.test(tag)) return true;
  if (first?.type) return /(Mouse|Keyboard|Change|Form|Focus|Synthetic|Pointer|\b)Event\b/.test(first.type.getText());
  return /^_?(e|ev|evt|event)$/.test(keyText(first?.name) ?? '');
}

/** What the types of its parameters rest on. An installed component's are too large to load for that. */
export function typeSeedsOf(sources: Sources, handler: Handler): TS.Node[] {
  const { node, element } = handler;
  if (!isFunction(node)) return [node];
  if (isScript(node) || node.parameters.length <= Number(takesEvent(handler))) return [];
  const holder = ts.isVariableDeclaration(node.parent) ? node.parent.type : undefined;
  const written = node.parameters.flatMap(({ type }) => type ?? []);
  const needsProps = !holder && written.length < node.parameters.length && functionOf(sources, element.tagName);
  return [...written, ...(holder ? [holder] : []), ...(needsProps ? [element.tagName] : [])];
}
