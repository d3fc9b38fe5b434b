import type { Parameter, Signature, Spec } from '../spec.js';

export const INTEGERS: Spec = { kind: 'integers' };
export const FLOATS: Spec = { kind: 'floats' };
export const TEXT: Spec = { kind: 'text' };

export function listOf(elements: Spec): Spec {
  return { kind: 'lists', elements };
}

export function recordOf(fields: Record<string, Spec>, optional?: string[]): Spec {
  return { kind: 'records', fields, ...(optional && { optional }) };
}

/** A name that ends in `?` is optional. */
export function parametersOf(specs: Record<string, Spec>, rest: Partial<Parameter> = {}): Parameter[] {
  return Object.entries(specs).map(([name, spec]) => ({
    name: name.replace('?', ''),
    spec,
    passing: 'position',
    origin: 'declared',
    ...(name.endsWith('?') && { optional: true }),
    ...rest,
  }));
}

export function signatureOf(parameters: Record<string, Spec> | Parameter[], rest: Partial<Signature> = {}): Signature {
  return {
    forms: [{ access: 'call', parameters: Array.isArray(parameters) ? parameters : parametersOf(parameters) }],
    definitions: {},
    examples: [],
    constants: { numbers: [], strings: [], patterns: [] },
    caught: [],
    ...rest,
  };
}
