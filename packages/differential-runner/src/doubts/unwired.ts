import type { Side, Signature, Spec } from '@confidence-scorer/input-generation';
import type { Target } from '../contract.js';
import type { Loaded } from '../sessions/loader.js';
import { partsOf } from './typing.js';

/** Calls on these are judged one by one. */
const STAND_INS: readonly Spec['kind'][] = ['collaborators', 'callbacks'];

const plain = (name: string): string => name.replace(/_/g, '').toLowerCase();

export interface Unwired {
  readonly site: number;
  readonly file?: string;
  readonly line: number;
}

/**
 * The head's changed sites that use a newly required parameter or field whose value no caller spells out. It gets any
 * value of its type, where the callers may compute just what the base had in its place.
 */
export function unwiredSites(
  { signature, baseSignature }: Pick<Loaded, 'signature' | 'baseSignature'>,
  targets: readonly Target[],
  goalsOf: (target: Target) => readonly { side: Side; line: number; site: number }[],
  headLines: (file: string) => readonly string[],
): Unwired[] {
  const uses = usesUnwiredValue(signature, baseSignature);
  return targets.flatMap((target) => {
    const lines = target.head ? headLines(target.head.file) : [];
    return goalsOf(target).flatMap(({ side, line, site }) =>
      side === 'head' && uses(lines[line - 1] ?? '') ? { site, file: target.head?.file, line } : [],
    );
  });
}

function usesUnwiredValue(signature: Signature, base: Signature): (line: string) => boolean {
  const isArbitrary = (spec: Spec): boolean => {
    const { kind } = (spec.kind === 'named' ? signature.definitions[spec.name] : undefined) ?? spec;
    return kind !== 'sampled_from' && kind !== 'undefined' && !STAND_INS.includes(kind);
  };
  const known = new Set(fieldsIn(base).map(({ name }) => name));
  const gained = [
    ...partsOf(signature).parameters.filter(({ only }) => only === 'head'),
    ...fieldsIn(signature).filter(({ name, isRequired }) => isRequired && !known.has(name)),
  ];
  const names = new Set(gained.filter(({ spec }) => isArbitrary(spec)).map(({ name }) => plain(name)));
  return (line) => line.match(/[\w$]+/g)?.some((word) => names.has(plain(word))) === true;
}

/** Only of declared types: a guess grows with whatever the head reads. */
function fieldsIn(signature: Signature): { name: string; spec: Spec; isRequired: boolean }[] {
  const { parameters, specs } = partsOf(signature);
  const isDeclared = parameters.every(({ origin }) => origin === 'declared');
  return specs.flatMap((owner) => {
    if (owner.kind !== 'records' && owner.kind !== 'collaborators') return [];
    const fields = Object.entries(owner.kind === 'records' ? owner.fields : owner.members);
    return fields.map(([name, spec]) => ({ name, spec, isRequired: isDeclared && !owner.optional?.includes(name) }));
  });
}
