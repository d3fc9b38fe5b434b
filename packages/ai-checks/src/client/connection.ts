import { Agent, EnvHttpProxyAgent, fetch as undiciFetch, type Dispatcher, type RequestInit } from 'undici';
import { readVariable, type Endpoint, type Environment } from '../providers/endpoint.js';

/** Node gives up after 300 seconds of silence, and local models think for longer. */
const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 };
/** The SDKs add headers from the process's environment, credentials among them, whichever host they talk to. */
const HEADERS = ['accept', 'content-type', 'user-agent', 'anthropic-version'];
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const MAX_REPLY_BYTES = 16 * 1024 * 1024;

export interface Connection {
  readonly fetch: typeof fetch;
  close(): Promise<void>;
}

/** The one place where a key meets the network. It follows no redirect, so code goes only where it was sent. */
export function connect(endpoint: Endpoint, env: Environment, signal: AbortSignal): Connection {
  const dispatcher = dispatcherFor(new URL(endpoint.baseUrl), env);
  const key = readVariable(env, endpoint.keyVariable);
  const send = (url: string, init: RequestInit = {}) => {
    const headers = [...new Headers(init.headers as Headers)].filter(([name]) => HEADERS.includes(name));
    if (key) headers.push(['authorization', `Bearer ${key}`]);
    return undiciFetch(url, { method: init.method, body: init.body, headers, redirect: 'manual', dispatcher, signal });
  };
  return { fetch: send as unknown as typeof fetch, close: () => dispatcher.destroy() };
}

function dispatcherFor({ hostname }: URL, env: Environment): Dispatcher {
  const options = { ...NO_TIMEOUTS, maxResponseSize: MAX_REPLY_BYTES };
  if (LOOPBACK.test(hostname)) return new Agent(options);
  // An empty string, unlike undefined, keeps undici from reading the process's own environment.
  const setting = (name: string) => readVariable(env, name) ?? readVariable(env, name.toUpperCase()) ?? '';
  const proxy = (name: string) => setting(name).replace(/^(?!$|\w+:\/\/)/, 'http://');
  return new EnvHttpProxyAgent({
    ...options,
    httpProxy: proxy('http_proxy'),
    httpsProxy: proxy('https_proxy'),
    noProxy: setting('no_proxy'),
  });
}
