import { createRequire } from 'node:module';
import type * as Yaml from 'yaml';

export const COMPOSE_FILES = ['compose', 'docker-compose'].flatMap((name) => [`${name}.yaml`, `${name}.yml`]);

const SUBSTITUTION = /\$\{\w+(?::?-([^}]*)|:?[?+][^}]*)?\}|\$\w+/g;

interface Service {
  readonly environment?: readonly unknown[] | Readonly<Record<string, unknown>>;
}

/** Those of all its services. A value that is taken from the shell is its default, or else ''. */
export function composeVariables(text: string): [string, string][] {
  const { parse } = createRequire(import.meta.url)('yaml') as typeof Yaml;
  try {
    const { services = {} } = parse(text, { merge: true, logLevel: 'silent' }) as {
      services?: Record<string, Service>;
    };
    return Object.values(services)
      .flatMap(({ environment = [] }): unknown[][] =>
        Array.isArray(environment)
          ? environment.map((line) => String(line).split(/=(.*)/s))
          : Object.entries(environment),
      )
      .map(([name, value]): [string, string] => {
        const written = String(value ?? '');
        const lacksDefault = [...written.matchAll(SUBSTITUTION)].some(([, usual]) => usual === undefined);
        return [String(name), lacksDefault ? '' : written.replace(SUBSTITUTION, '$1')];
      });
  } catch {
    // It is no compose file after all.
    return [];
  }
}
