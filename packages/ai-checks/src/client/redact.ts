export const REDACTED = '[REDACTED]';

/** A shorter key is a placeholder for a local server, such as "ollama", and may well be a word of the code. */
const SHORTEST_KEY = 8;

const TOKENS = new RegExp(
  [
    /\bsk-(?=[\w-]{0,200}\d)[\w-]{32,}/,
    /\b[rs]k_live_\w{16,}/,
    /\bgh[oprsu]_\w{36,}/,
    /\bgithub_pat_\w{40,}/,
    /\bglpat-[\w-]{20,}/,
    /\bnpm_[A-Za-z\d]{36}\b/,
    /\bxox[abprs]-[\w-]{20,}/,
    /\bA[KS]IA[A-Z\d]{16}\b/,
    /\bAIza[\w-]{35}/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const PRIVATE_KEY = /(-----BEGIN [A-Z ]*PRIVATE KEY-----)([^]{0,16000}?)(?=-----END |$)/g;

export function redactKeys(text: string, keys: readonly string[]): string {
  return keys.reduce((rest, key) => (key.length < SHORTEST_KEY ? rest : rest.replaceAll(key, REDACTED)), text);
}

/** Masks credentials of well-known shapes, and keeps every line in its place. */
export function redactTokens(text: string): string {
  return text
    .replace(
      PRIVATE_KEY,
      (_all, begin: string, body: string) => begin + body.replace(/\b[A-Za-z\d+/=]{40,}/g, REDACTED),
    )
    .replace(TOKENS, REDACTED);
}
