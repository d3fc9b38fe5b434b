import { SERVICES, type ProviderName } from './catalog.js';

export type Environment = Readonly<Record<string, string | undefined>>;

/** One provider, with the keys of confidence.yml. */
export interface ProviderSettings {
  readonly provider: ProviderName;
  readonly model?: string;
  readonly base_url?: string;
  /** The name of the environment variable that holds the key. */
  readonly api_key_env?: string;
  /** Passed on as it is: the services' levels differ by model. */
  readonly effort?: string;
  readonly max_output_tokens?: number;
  readonly context_window?: number;
}

/** Settings with the defaults filled in. It names the key's variable and never holds the key. */
export interface Endpoint {
  readonly provider: ProviderName;
  readonly model: string;
  readonly baseUrl: string;
  readonly keyVariable?: string;
  readonly effort?: string;
  readonly maxOutputTokens: number;
  readonly contextWindow?: number;
}

export function readVariable(env: Environment, name: string | undefined): string | undefined {
  return (name !== undefined && Object.hasOwn(env, name) && env[name]?.trim()) || undefined;
}

export function resolveEndpoint(settings: ProviderSettings, env: Environment): Endpoint | { readonly problem: string } {
  const { provider, effort } = settings;
  const service = SERVICES[provider];
  const model = settings.model ?? service.model;
  if (!model) return { problem: `${provider} has no default model. Set "model".` };

  const address = settings.base_url ?? readVariable(env, service.baseUrlVariable) ?? service.baseUrl;
  if (!address) return { problem: `${provider} has no default address. Set "base_url".` };
  const url = provider === 'ollama' ? ollamaUrl(address) : URL.parse(address);
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.password) {
    const source = settings.base_url === undefined ? service.baseUrlVariable : '"base_url"';
    return { problem: `${source} is not a usable address. Give an http or https URL without a user or password.` };
  }

  const keyVariable = settings.api_key_env ?? service.keyVariable;
  const problem = keyVariable === undefined ? undefined : keyProblem(keyVariable, env);
  if (problem) return { problem };

  const contextWindow = settings.context_window ?? service.contextWindow;
  const maxOutputTokens =
    settings.max_output_tokens ?? Math.min(service.maxOutputTokens, Math.ceil((contextWindow ?? Infinity) / 4));
  const baseUrl = url.href.replace(/\/+$/, '');
  return { provider, model, baseUrl, keyVariable, effort, maxOutputTokens, contextWindow };
}

function keyProblem(variable: string, env: Environment): string | undefined {
  const key = readVariable(env, variable);
  if (key) return /^[ -~]+$/.test(key) ? undefined : `${variable} holds characters that no key has. Set it again.`;
  // People paste the key itself here, and the message ends up in a report.
  return /^[A-Z_][A-Z\d_]*$/.test(variable)
    ? `${variable} is not set. Set it to the provider's key.`
    : 'The variable that "api_key_env" names is not set. Give the name of a variable, not the key itself.';
}

/** Reads an address as Ollama reads OLLAMA_HOST: `host`, `host:port`, `:port`, a bare IPv6 address, or a URL. */
function ollamaUrl(address: string): URL | null {
  const url = URL.parse(address.includes('://') ? address : `http://${withHostAndPort(address)}`);
  // The same variable tells the server where to listen, and "everywhere" is no place to connect to.
  if (url?.hostname === '0.0.0.0') url.hostname = '127.0.0.1';
  if (url?.hostname === '[::]') url.hostname = '[::1]';
  return url;
}

function withHostAndPort(address: string): string {
  const [authority = '', ...path] = address.split('/');
  const isBareIpv6 = /^[^[]*:.*:/.test(authority);
  const host = isBareIpv6 ? `[${authority}]` : authority.replace(/^:/, '127.0.0.1:');
  return [/:\d+$/.test(host) ? host : `${host}:11434`, ...path].join('/');
}
