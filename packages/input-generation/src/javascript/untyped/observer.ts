import { ts, type TS } from '../compiler.js';
import { memo } from '../memo.js';
import type { Sources } from '../project/sources.js';
import { ownerOf } from '../syntax/members.js';
import {
  dottedName,
  isAccess,
  isAssignment,
  isFunction,
  isTransparent,
  keyText,
  passedParameters,
  unwrap,
} from '../syntax/nodes.js';
import { usesOf } from '../syntax/scope.js';
import { functionOf } from '../syntax/values.js';
import { calleeOf } from './callees.js';
import { fieldKey, getterKey, isThis, symbolBehind, usesOfField } from './fields.js';
import { mayReplaceReceiver } from './links.js';
import { isComplete, isTagged, literalRecipe } from './literals.js';
import { noteArgument, noteOperand, isIndex } from './operations.js';
import type { Usage } from './usage.js';

const { SyntaxKind } = ts;

/** How many uses are looked at for one parameter; it also ends the descent into recursive functions. */
const MAX_OBSERVATIONS = 3000;
const RESERVE_PER_USE = 40;
const MAX_CALL_DEPTH = 6;

const ELEMENT_CALLBACKS =
  /^(map|flatMap|filter|forEach|some|every|find|findLast|findIndex|findLastIndex|sort|toSorted)$/;
const SAME_ELEMENTS = /^(filter|slice|concat|sort|toSorted|reverse|toReversed)$/;
const ONE_ELEMENT = /^(find|findLast|at|pop|shift)$/;

/** Follows a value through the code and notes what is done with it. */
export class Observer {
  readonly #sources: Sources;
  readonly #seen = new Map<TS.Node, Set<Usage>>();
  /** The first use of each variable or field that is being followed. */
  readonly #following: (TS.Node | undefined)[] = [];
  readonly #entered: TS.Node[] = [];
  /** The class in whose field the value is being followed. */
  #owner?: TS.Node;
  #left = MAX_OBSERVATIONS;

  constructor(sources: Sources) {
    this.#sources = sources;
  }

  /** A parameter, a variable or a part of a pattern that receives the value. */
  binding(declaration: TS.ParameterDeclaration | TS.VariableDeclaration | TS.BindingElement, usage: Usage): void {
    const { name, initializer } = declaration;
    if (initializer && !ts.isVariableDeclaration(declaration)) this.#fallback(initializer, usage);
    if (ts.isIdentifier(name)) return this.#all(usesOf(name), usage);
    usage.used = true;
    usage.sequence ||= ts.isArrayBindingPattern(name);
    for (const part of name.elements) {
      if (!ts.isBindingElement(part)) continue;
      const key = keyText(part.propertyName ?? part.name);
      if (part.dotDotDotToken) this.binding(part, usage);
      else
        this.binding(
          part,
          ts.isObjectBindingPattern(name) && key !== undefined ? usage.property(key) : usage.elements(),
        );
    }
  }

  /** An expression that has the value. */
  expression(node: TS.Node, usage: Usage): void {
    const seen = memo(this.#seen, node, () => new Set<Usage>());
    if (seen.has(usage) || this.#left-- <= 0) return;
    seen.add(usage);
    const { parent } = node;
    if (isTransparent(parent)) return this.expression(parent, usage);
    if (ts.isAwaitExpression(parent)) {
      usage.awaited = true;
      return this.expression(parent, usage);
    }
    if (ts.isExpressionStatement(parent) || ts.isVoidExpression(parent)) return;
    usage.used = true;

    if (isAccess(parent) && parent.expression === node) this.#access(parent, usage);
    else if (ts.isCallOrNewExpression(parent)) this.#call(parent, node, usage);
    else if (ts.isBinaryExpression(parent)) this.#binary(parent, node, usage);
    else if (ts.isVariableDeclaration(parent)) this.binding(parent, usage);
    else if (ts.isReturnStatement(parent)) {
      usage.escapes = true;
      this.#field(this.#owner, getterKey(this.#sources, parent), usage);
    } else if (ts.isConditionalExpression(parent) && parent.condition !== node) this.expression(parent, usage);
    else if (ts.isSpreadAssignment(parent))
      this.#merged(
        parent.parent,
        parent.parent.properties.filter(ts.isSpreadAssignment).map((each) => each.expression),
        usage,
      );
    else if (ts.isSpreadElement(parent)) {
      usage.sequence = true;
      if (ts.isArrayLiteralExpression(parent.parent)) this.expression(parent.parent, usage);
      else if (ts.isCallExpression(parent.parent)) noteArgument(parent.parent, 0, usage.elements());
    } else if (ts.isForOfStatement(parent)) {
      usage.sequence = true;
      usage.streamed ||= parent.awaitModifier !== undefined;
      const [item] = ts.isVariableDeclarationList(parent.initializer) ? parent.initializer.declarations : [];
      if (item) this.binding(item, usage.elements());
    } else noteOperand(this.#sources, node, usage);
  }

  #all(nodes: readonly TS.Node[], usage: Usage): void {
    // A loop such as `node = node.next` would otherwise unroll for ever.
    if (this.#following.filter((first) => first === nodes[0]).length >= 2) return;
    this.#following.push(nodes[0]);
    for (const [index, node] of nodes.entries()) {
      // An early use that leads into recursion must leave something for the later ones.
      const reserved = Math.min(Math.max(this.#left, 0) >> 2, RESERVE_PER_USE * (nodes.length - index - 1));
      this.#left -= reserved;
      this.expression(node, usage);
      this.#left = Math.max(this.#left, 0) + reserved;
    }
    this.#following.pop();
  }

  #fallback(expression: TS.Node, usage: Usage): void {
    usage.optional = true;
    usage.values.push(literalRecipe(this.#sources, expression));
  }

  #access(access: TS.AccessExpression, usage: Usage): void {
    usage.optional ||= access.questionDotToken !== undefined;
    const key = fieldKey(this.#sources, access);
    const { parent } = access;
    if (key === undefined) {
      // A text key in the place of a symbol that cannot be had would be noise.
      if (ts.isElementAccessExpression(access) && symbolBehind(this.#sources, access.argumentExpression)) return;
      if (ts.isElementAccessExpression(access) && isIndex(this.#sources, access.argumentExpression))
        usage.sequence = true;
      else usage.keyed = true;
      return this.expression(access, usage.elements());
    }
    const call = ts.isCallExpression(parent) && parent.expression === access ? parent : undefined;
    if (call && (key === 'call' || key === 'apply')) return this.expression(call, usage.called());
    usage.keyed ||= key === 'hasOwnProperty' || key === 'propertyIsEnumerable';
    usage.open ||= key === 'constructor' && !isAccess(parent);
    if (key in Object.prototype) return;
    const property = usage.property(key);
    if (!isAssignment(parent) || parent.left !== access) this.expression(access, property);
    if (!call) return;
    if (mayReplaceReceiver(call)) property.called().replacesOwner = true;

    const callback = functionOf(this.#sources, call.arguments[0]);
    const receivers = key === 'reduce' ? [1] : /sort/i.test(key) ? [0, 1] : ELEMENT_CALLBACKS.test(key) ? [0] : [];
    for (const index of receivers) this.#enter(callback, index, usage.elements());
    if (SAME_ELEMENTS.test(key)) this.expression(call, usage);
    if (ONE_ELEMENT.test(key) && (key !== 'find' || callback)) this.expression(call, usage.elements());
  }

  #call(call: TS.CallExpression | TS.NewExpression, node: TS.Node, usage: Usage): void {
    if (call.expression === node) {
      usage.optional ||= ts.isCallExpression(call) && call.questionDotToken !== undefined;
      return this.expression(call, usage.called());
    }
    const args: readonly TS.Node[] = call.arguments ?? [];
    const name = dottedName(call.expression) ?? '';
    if (/(^|\.)(assign|extend|defaults)$/.test(name)) return this.#merged(call, args, usage);
    if (name === 'Array.from' || name.endsWith('slice.call')) {
      usage.sequence = true;
      return this.expression(call, usage);
    }
    const borrowed = ts.isPropertyAccessExpression(call.expression) && call.expression.name.text === 'call';
    const callee = calleeOf(this.#sources, borrowed ? call.expression.expression : call.expression);
    if (callee) this.#enter(callee, args.indexOf(node) - Number(borrowed), usage);
    else {
      usage.escapes ||= name !== 'Boolean';
      noteArgument(call, args.indexOf(node), usage);
    }
  }

  #enter(callee: TS.Node | undefined, index: number, usage: Usage): void {
    if (!isFunction(callee) || this.#entered.includes(callee) || this.#entered.length >= MAX_CALL_DEPTH) return;
    const parameter = passedParameters(callee)[index];
    if (!parameter || parameter.dotDotDotToken) return;
    this.#entered.push(callee);
    this.binding(parameter, usage);
    this.#entered.pop();
  }

  /** Options laid over defaults: each default shows an optional key. */
  #merged(result: TS.Node, parts: readonly TS.Node[], usage: Usage): void {
    usage.needs.add('object');
    const own = ts.isObjectLiteralExpression(result) ? result.properties.filter(ts.isPropertyAssignment) : [];
    for (const { name, initializer } of own) this.#fallback(initializer, usage.property(keyText(name) ?? ''));
    for (const recipe of parts.map((part) => literalRecipe(this.#sources, part))) {
      for (const [key, value] of isTagged(recipe, 'object') ? recipe.entries : []) {
        usage.property(key).optional = true;
        if (isComplete(value)) usage.property(key).values.push(value);
      }
    }
    this.expression(result, usage);
  }

  #binary(binary: TS.BinaryExpression, node: TS.Node, usage: Usage): void {
    const { left, right, operatorToken } = binary;
    switch (operatorToken.kind) {
      case SyntaxKind.EqualsToken:
        if (node === right) this.#stored(unwrap(left), usage);
        return;
      case SyntaxKind.BarBarToken:
      case SyntaxKind.QuestionQuestionToken:
      case SyntaxKind.BarBarEqualsToken:
      case SyntaxKind.QuestionQuestionEqualsToken:
        if (node === left) this.#fallback(right, usage);

        return this.expression(binary, usage);
      case SyntaxKind.AmpersandAmpersandToken:
        if (node === right) return this.expression(binary, usage);
        usage.condition = true;
        return;
      default:
        noteOperand(this.#sources, node, usage);
    }
  }

  #stored(place: TS.Node, usage: Usage): void {
    // The uses of the variable are those of the object that it held before.
    if (usage.replacesOwner) return;
    if (ts.isIdentifier(place)) return this.#all(usesOf(place), usage);
    if (isAccess(place) && isThis(place.expression)) this.#field(ownerOf(place), fieldKey(this.#sources, place), usage);
  }

  #field(owner: TS.Node | undefined, key: string | undefined, usage: Usage): void {
    if (!owner || key === undefined) return;
    usage.stored = true;
    const outer = this.#owner;
    this.#owner = owner;
    this.#all(usesOfField(this.#sources, owner, key), usage);
    this.#owner = outer;
  }
}
