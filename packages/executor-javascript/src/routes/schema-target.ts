import type { LoadRequest } from '@confidence-scorer/executor-api';
import { describeSchema } from '../adapters/adapter.js';
import type { LoadedModule } from '../load/modules.js';
import { findIn } from '../load/references.js';
import type { Target } from '../load/target.js';
import { markDeliberate } from '../observe/endings.js';
import { describedAs } from './start.js';

interface Checked {
  readonly value?: unknown;
  readonly issues?: readonly { readonly message: string; readonly path?: readonly unknown[] }[];
}

interface Schema {
  readonly '~standard'?: { validate(value: unknown): Checked | Promise<Checked> };
  safeParse(value: unknown): { readonly data?: unknown; readonly error?: Checked };
}

/** That it refuses a value is behaviour. Its words for why are a message. */
function given({ value, issues }: Checked): unknown {
  if (!issues) return value;
  const keyOf = (step: unknown): unknown => (step as { key?: unknown }).key ?? step;
  const told = issues.map(({ message, path = [] }) => [path.map(keyOf).join('.'), message].filter(Boolean).join(': '));
  throw markDeliberate(new Error(told.join('; ')));
}

/** A schema as the function that checks one value. */
export function schemaTarget(loaded: LoadedModule, request: LoadRequest): Target | undefined {
  const { name, line } = request.target;
  const found = findIn(loaded, name, line)?.value as Schema;
  const schema = describeSchema(found);
  if (!schema) return undefined;
  return {
    kind: 'function',
    signature: describedAs({ schema }, request),
    call(_receiver, [value]) {
      const standard = found['~standard'];
      const { data, error } = standard ? {} : found.safeParse(value);
      const checked = standard?.validate(value) ?? error ?? { value: data };
      return checked instanceof Promise ? checked.then(given) : given(checked);
    },
  };
}
