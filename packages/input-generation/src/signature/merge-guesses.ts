import { isUnknown } from '../model/anything.js';
import type { CollaboratorSpec, RecordSpec, Spec } from '../spec.js';

function isObject(spec: Spec): spec is Spec & (RecordSpec | CollaboratorSpec) {
  return spec.kind === 'records' || spec.kind === 'collaborators';
}

const fieldsOf = (spec: RecordSpec | CollaboratorSpec) => (spec.kind === 'records' ? spec.fields : spec.members);

/**
 * A guess from the base's code knows only what that code uses. Where the head calls a method of the same object, or
 * looks into a part that the base only passes on or tests, callers pass such an object to both.
 */
export function withHeadsObjects(base: Spec, head: Spec, adopt: (spec: Spec) => Spec): Spec {
  if (base.kind === 'one_of')
    return { ...base, options: base.options.map((option) => withHeadsObjects(option, head, adopt)) };
  // Text and lists share `length`, `slice` and `indexOf`, and the head may use what only text has.
  if (base.kind === 'lists' && isUnknown(base.elements) && !base.examples && head.kind === 'text')
    return { kind: 'one_of', options: [head, base] };
  const present = head.kind === 'one_of' ? head.options.find(isObject) : head;
  if (!isObject(base) || !present || !isObject(present)) return base;

  const theirs = new Map(Object.entries(fieldsOf(present)));
  const entries = Object.entries(fieldsOf(base)).map(([name, field]): [string, Spec] => {
    const other = theirs.get(name) ?? field;
    const saysNothing = isUnknown(field) || (field.kind === 'booleans' && !field.examples);
    return [name, saysNothing && isObject(other) ? adopt(other) : withHeadsObjects(field, other, adopt)];
  });
  const fields = Object.fromEntries(entries);
  if (base.kind === 'collaborators') return { ...base, members: fields };
  if (present.kind === 'records' || base.rest || base.as) return { ...base, fields };
  return { kind: 'collaborators', name: present.name, members: fields, optional: base.optional ?? [] };
}
