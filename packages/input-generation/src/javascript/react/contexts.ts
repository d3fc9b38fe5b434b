import type { Parameter, Spec } from '../../spec.js';
import { ts, type TS } from '../compiler.js';
import type { Sources } from '../project/sources.js';
import type { Reading } from '../reading.js';
import { constants } from '../specs.js';
import { bindingName, descendants, dottedName, isScript, unwrap } from '../syntax/nodes.js';
import { functionOf, valueOf } from '../syntax/values.js';
import { typeSpec } from '../declared/type-spec.js';

const HOOK = /(^|\.)use([A-Z]\w*)?$/;

/** The declarations of the React contexts that a component reads, itself or through the repository's hooks. */
export function contextsRead(sources: Sources, component: TS.Node | undefined): TS.VariableDeclaration[] {
  const contexts = new Set<TS.VariableDeclaration>();
  const readers = new Set(component && !isScript(component) ? [component] : []);
  for (const reader of readers) {
    for (const { expression, arguments: args } of descendants(reader, ts.isCallExpression)) {
      if (!HOOK.test(dottedName(expression) ?? '')) continue;
      const hook = functionOf(sources, expression);
      if (hook) readers.add(hook);
      const made = valueOf(sources, args[0]);
      const declaration = made && lacksDefault(made) && ts.findAncestor(made, ts.isVariableDeclaration);
      if (declaration) contexts.add(declaration);
    }
  }
  return [...contexts];
}

function lacksDefault(made: TS.Node): boolean {
  if (!ts.isCallExpression(made) || !/(^|\.)createContext$/.test(dottedName(made.expression) ?? '')) return false;
  const [fallback] = made.arguments;
  return !fallback || /^(null|undefined|\{\})$/.test(unwrap(fallback).getText());
}

/**
 * A component's parameters, with its contexts among the props as `'<Name>': [context, value]`. So they are generated,
 * merged and shrunk like any field, and the executor takes them out before it renders.
 */
export function withContexts(reading: Reading, parameters: readonly Parameter[]): readonly Parameter[] {
  const fields = Object.fromEntries(reading.contexts.flatMap((context) => contextField(reading, context)));
  if (Object.keys(fields).length === 0) return parameters;
  const [props, ...others] = parameters;
  if (!props)
    return [
      { name: 'props', spec: { kind: 'records', fields }, passing: 'position', origin: 'declared', optional: true },
    ];
  const build = (): Spec => {
    const spec = reading.definitions.unfold(props.spec);
    if (spec.kind === 'records') return { ...spec, fields: { ...spec.fields, ...fields } };
    return spec;
  };
  return [{ ...props, spec: reading.definitions.define(props, 'Props', build) }, ...others];
}

function contextField(reading: Reading, context: TS.VariableDeclaration): [string, Spec][] {
  const to = reading.referenceTo(context);
  const [value] = (reading.checker.getTypeAtLocation(context) as Partial<TS.TypeReference>).typeArguments ?? [];
  if (!to || !value) return [];
  const elements = [constants({ $: 'reference', to }), typeSpec(reading, value.getNonNullableType())];
  return [[`<${bindingName(context)}>`, { kind: 'tuples', elements }]];
}
