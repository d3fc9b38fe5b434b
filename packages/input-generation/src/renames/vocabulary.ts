import { cached } from '../model/lists.js';
import type { Reference } from '../recipe.js';
import type { Member, Parameter, Signature, Spec } from '../spec.js';
import { lastName } from './renames.js';

/** The holder of the members of what the function returns, and the name of the function itself. */
export const OWN = '';

/** The names that one signature has for the members of each type, and for the parameters of each function. */
export class Vocabulary {
  readonly members = new Map<string, Set<string>>();
  /** For each field of a record: what the untyped parameters and the fields that hold such a record are called. */
  readonly fields = new Map<string, Set<string>>();
  readonly parameters = new Map<string, Set<string>>();

  /** `keyOf` names a class or a stand-in's type alike on both sides. */
  constructor(signature: Signature, keyOf: (holder: Reference | string) => string, keysAreFields: boolean) {
    const note = (into: Map<string, Set<string>>, key: string, named: readonly { name: string }[] = []): void => {
      const names = cached(into, key, () => new Set<string>());
      for (const { name } of named) names.add(name);
    };
    const noteMembers = (key: string, members: readonly Member[] = []): void => {
      note(this.members, key, members);
      for (const { name, parameters } of members) note(this.parameters, name, parameters);
    };
    const visit = (part: unknown, holder: string, declared: boolean): void => {
      if (typeof part !== 'object' || part === null) return;
      const spec = part as Spec;
      if (spec.kind === 'instances') {
        for (const { maker, parameters } of spec.makers) {
          noteMembers(keyOf(maker), spec.members);
          note(this.parameters, lastName(keyOf(maker)), parameters);
        }
      } else if (spec.kind === 'records') {
        const mayBeOfClass = !declared && (keysAreFields || spec.as === 'instance');
        for (const [name, field] of Object.entries(spec.fields)) {
          note(this.fields, name, [{ name: mayBeOfClass ? holder : '' }]);
          visit(field, name, declared);
        }
        return;
      } else if (spec.kind === 'collaborators') {
        for (const [name, member] of Object.entries(spec.members)) {
          note(this.members, keyOf(spec.name), [{ name }]);
          if (member.kind === 'callbacks') note(this.parameters, name, member.parameters);
        }
      }
      const { name = holder, origin } = 'passing' in part ? (part as Parameter) : ({} as Partial<Parameter>);
      for (const inner of Object.values(part)) visit(inner, name, origin ? origin === 'declared' : declared);
    };
    visit(signature, '', true);
    noteMembers(OWN, signature.resultMembers);
    for (const { parameters } of signature.forms) note(this.parameters, OWN, parameters);
  }
}
