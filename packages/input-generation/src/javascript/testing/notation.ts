import type { Member, Parameter, Signature, Spec } from '../../spec.js';

const ORIGINS = { declared: '', shown: 'shown ', guessed: 'guessed ' };

/** Writes a signature's parts much as TypeScript would, with each definition in the place of its first use. */
export class Notation {
  readonly #definitions: Signature['definitions'];
  readonly #open = new Set<string>();

  constructor({ definitions }: Signature) {
    this.#definitions = definitions;
  }

  parameters(parameters: readonly Parameter[]): string {
    const one = ({ name, passing, optional, origin, spec }: Parameter) =>
      `${passing === 'rest' ? '...' : ''}${name}${optional ? '?' : ''}: ${ORIGINS[origin]}${this.spec(spec)}`;
    return `(${parameters.map(one).join(', ')})`;
  }

  members(members: readonly Member[]): string[] {
    return members.map(({ name, access, parameters }) =>
      access === 'get' ? name : `${access === 'set' ? 'set ' : ''}${name}${this.parameters(parameters)}`,
    );
  }

  spec(spec: Spec): string {
    switch (spec.kind) {
      case 'one_of':
        return spec.options.map((option) => this.spec(option)).join(' | ');
      case 'sampled_from':
        return spec.values.map((value) => JSON.stringify(value)).join(' | ');
      case 'integers':
        return spec.big ? 'bigint' : 'integers';
      case 'text':
        return spec.pattern ? `/${spec.pattern}/` : 'text';
      case 'scalars':
        return spec.type;
      case 'binary':
        return spec.as ?? 'binary';
      case 'errors':
        return spec.class.name;
      case 'promises':
        return `promise<${this.spec(spec.value)}>`;
      case 'lists':
        return `${spec.as ?? 'list'}<${spec.max_size === 0 ? '' : this.spec(spec.elements)}>`;
      case 'tuples':
        return `[${spec.elements.map((element) => this.spec(element)).join(', ')}]`;
      case 'dictionaries':
        return `${spec.as ?? 'dict'}<${this.spec(spec.keys)}, ${this.spec(spec.values)}>`;
      case 'records':
        return this.#fields({ ...spec.fields, ...(spec.rest && { '...': spec.rest }) }, spec.optional);
      case 'collaborators':
        return `${spec.name} ${this.#fields(spec.members, spec.optional)}`;
      case 'callbacks':
        return `${spec.async ? 'async ' : ''}=> ${typeof spec.returns === 'object' ? this.spec(spec.returns) : (spec.returns ?? 'void')}`;
      case 'instances':
        return spec.makers
          .map(
            ({ maker, factory, parameters }) => `${factory ? '' : 'new '}${maker.name}${this.parameters(parameters)}`,
          )
          .join(' or ');
      case 'named':
        return this.#named(spec.name);
      default:
        return spec.kind;
    }
  }

  #fields(fields: Readonly<Record<string, Spec>>, optional: readonly string[] = []): string {
    const one = ([name, field]: [string, Spec]) => `${name}${optional.includes(name) ? '?' : ''}: ${this.spec(field)}`;
    return `{${Object.entries(fields).map(one).join(', ')}}`;
  }

  #named(name: string): string {
    const definition = this.#definitions[name];
    if (!definition) throw new Error(`${name} is used but not defined`);
    if (this.#open.has(name)) return name;
    this.#open.add(name);
    const text = this.spec(definition);
    this.#open.delete(name);
    return text;
  }
}
