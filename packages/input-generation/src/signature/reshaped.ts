import { Definitions, type Shape } from '../model/definitions.js';
import type { Signature, Spec } from '../spec.js';
import { counterpart } from './fit.js';

const MAX_DEPTH = 3;

/**
 * Whether some parameter takes values of another shape in the head: a class for a dict, an object for a tuple or an id,
 * a record whose fields have other names. Such a call may fit by its count and still be no call that the head expects.
 */
export function takesOtherShapes(base: Signature, head: Signature): boolean {
  const old = new Definitions(base.definitions, 'javascript');
  const now = new Definitions(head.definitions, 'javascript');
  const differ = (one: Spec, other: Spec, depth: number): boolean => {
    if (depth > MAX_DEPTH || old.isOpen(one) || now.isOpen(other)) return false;
    const [before, after] = [old.shapes(one).filter(isSomething), now.shapes(other).filter(isSomething)];
    const alike = before.flatMap((shape) =>
      after.flatMap((twin) => (formOf(shape) === formOf(twin) ? { shape, twin } : [])),
    );
    if (alike.length === 0) return before.length > 0 && after.length > 0;
    return alike.every(({ shape, twin }) => {
      const [mine, theirs] = [partsOf(shape), partsOf(twin)];
      const lacks = (some: typeof mine, others: typeof mine) => [...some.keys()].some((key) => !others.has(key));
      const differs = ([key, part]: [string, Spec]) => differ(part, theirs.get(key) ?? part, depth + 1);
      return (lacks(mine, theirs) && lacks(theirs, mine)) || [...mine].filter(([key]) => theirs.has(key)).some(differs);
    });
  };
  return base.forms.some(({ access, parameters }) => {
    const others = head.forms.find((form) => form.access === access)?.parameters ?? [];
    return parameters.some((parameter) => {
      const other = counterpart(parameter, parameters, others);
      if (!other) return false;
      // As `greet(user)` that became `greet(name)`, where nothing shows what a name is.
      const isUntyped = parameter.origin !== 'declared' && other.origin !== 'declared';
      const isReplaced = other.name !== parameter.name && old.isOpen(parameter.spec) !== now.isOpen(other.spec);
      return (isUntyped && isReplaced) || differ(parameter.spec, other.spec, 0);
    });
  });
}

const isSomething = ({ kind }: Shape): boolean => kind !== 'none' && kind !== 'undefined';

function formOf(shape: Shape): string {
  switch (shape.kind) {
    case 'integers':
    case 'floats':
      return 'number';
    case 'records':
      return shape.as ?? shape.kind;
    case 'sampled_from':
      return shape.values.every((value) => typeof value === 'string') ? 'text' : shape.kind;
    default:
      return shape.kind;
  }
}

function partsOf(shape: Shape): Map<string, Spec> {
  if (shape.kind === 'records') return new Map(Object.entries(shape.fields));
  if (shape.kind === 'dictionaries') return new Map([['', shape.values]]);
  if (shape.kind === 'instances')
    return new Map(shape.makers[0]?.parameters.map(({ name, spec }) => [name, spec] as const));
  return new Map(shape.kind === 'lists' ? [['', shape.elements]] : []);
}
