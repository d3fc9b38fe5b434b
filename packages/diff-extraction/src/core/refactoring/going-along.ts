import type { Pair } from '../matching.js';
import type { Located } from '../module.js';
import { lastSegmentOf, ownerOf, type SyntaxNode } from '../summary.js';
import { outlineOf } from './substitutions.js';

const CALL = /^((Optional)?Call|New)(Expression)?( |$)/;
const VARIABLE = /^(?:Identifier name=|Name id=|any |keyword )([^\s=]+)$/;
/** These hold much else than what was handed over. */
const OWN_OBJECT = /^(self|cls)$/;

/**
 * Whether a caller was edited, but only elsewhere: one of its calls, with all that leads to the arguments and follows
 * from the result, is as it was.
 */
export function isEditedElsewhere(caller: Pair, callee: Pair): boolean {
  if (!caller.edited || !callee.edited || !callee.base || !callee.head) return false;
  const before = slicesOf(caller.base, calledName(callee.base));
  return slicesOf(caller.head, calledName(callee.head)).some((slice) => before.includes(slice));
}

function calledName({ definition: { name, kind } }: Located): string {
  return lastSegmentOf(kind === 'constructor' ? (ownerOf(name) ?? name) : name);
}

/** For each statement that calls `name`, the statements that have to do with that call. */
function slicesOf(caller: Located | undefined, name: string): string[] {
  const root = caller?.definition.syntax;
  const statements = root ? statementsIn(root) : [];
  return statements.flatMap((statement, index) => {
    const calls = within(statement).filter(
      ({ label, children: [called] }) => CALL.test(label) && outlineOf(called).names.at(-1) === name,
    );
    if (calls.length === 0) return [];
    const given = new Set(variablesIn(statement).filter((each) => each !== name));
    const leading = statements.slice(0, index).filter((one) => variablesIn(one).some((each) => given.has(each)));
    const holders = new Set(variablesIn(statement, calls));
    const known = new Set(statements.slice(0, index + 1).flatMap((one) => variablesIn(one)));
    // What is kept on its own object, or tested, may be used by anything that comes after.
    const isOpen = statement.children.some(hasSteps) || (holders.size === 0 && !isBare(statement, calls));
    const following = statements.slice(index + 1).filter((one) => {
      const variables = variablesIn(one);
      const follows = isOpen || variables.some((each) => holders.has(each));
      for (const each of variables) if (follows && !known.has(each)) holders.add(each);
      for (const each of variables) known.add(each);
      return follows;
    });
    return [JSON.stringify([...leading, statement, ...following].map((one) => outlineOf(one, 'without steps')))];
  });
}

const hasSteps = (node: SyntaxNode): boolean => node.role === 'step' || node.children.some(hasSteps);

/** Nothing takes the call's result. */
const isBare = ({ children }: SyntaxNode, calls: readonly SyntaxNode[]): boolean =>
  children.every((child) => calls.includes(child));

/** The function's own head comes first. */
function statementsIn(node: SyntaxNode, found = [node]): SyntaxNode[] {
  for (const child of node.children) {
    if (child.role === 'step') found.push(child);
    statementsIn(child, found);
  }
  return found;
}

/** A statement's own nodes, without those of the statements in it. */
function within(node: SyntaxNode, except: readonly SyntaxNode[] = []): SyntaxNode[] {
  const own = node.children.filter((child) => child.role !== 'step' && !except.includes(child));
  return [node, ...own.flatMap((child) => within(child, except))];
}

function variablesIn(statement: SyntaxNode, except: readonly SyntaxNode[] = []): string[] {
  return within(statement, except)
    .flatMap(({ label }) => VARIABLE.exec(label)?.[1] ?? [])
    .filter((name) => !OWN_OBJECT.test(name));
}
