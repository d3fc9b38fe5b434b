import type { Parameter, Spec } from '../../spec.js';
import type { TS } from '../compiler.js';
import type { Reading } from '../reading.js';
import { constants } from '../specs.js';
import { bindingName } from '../syntax/nodes.js';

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
  const elements = [constants({ $: 'reference', to }), reading.typeSpec(value.getNonNullableType())];
  return [[`<${bindingName(context)}>`, { kind: 'tuples', elements }]];
}
