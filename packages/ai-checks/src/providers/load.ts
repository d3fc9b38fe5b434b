import type { ProviderName } from './catalog.js';
import type { Provider } from './provider.js';

/** Each SDK takes longer to load than a small run takes in all, so only the one in use is loaded. */
export async function loadProvider(name: ProviderName): Promise<Provider> {
  if (name === 'anthropic') return (await import('./anthropic.js')).complete;
  if (name === 'ollama') return (await import('./ollama.js')).complete;
  return (await import('./openai.js')).complete;
}
