import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { PROVIDER_NAMES } from '@confidence-scorer/ai-checks';
import { UsageError } from '@confidence-scorer/pipeline';
import { parseDocument } from 'yaml';
import { z } from 'zod';
import { readText, validate } from '../store/files.js';

const name = z.string().trim().min(1);
const argv = z.tuple([name], z.coerce.string());

const hosted = z.strictObject({
  provider: z.enum(PROVIDER_NAMES),
  model: name.optional(),
  base_url: name.optional(),
  api_key_env: name.optional(),
  effort: name.optional(),
  max_output_tokens: z.int().min(1).optional(),
  context_window: z.int().min(1).optional(),
});
const agent = z.strictObject({
  provider: z.enum(['claude', 'codex']),
  model: name.optional(),
  effort: name.optional(),
  /** How to start it, where that is not its name on PATH. */
  command: argv.optional(),
});
const custom = z.strictObject({ provider: z.literal('command'), command: argv });

function engineWith<Label extends z.ZodType>(label: Label) {
  const kinds = [hosted.extend({ label }), agent.extend({ label }), custom.extend({ label })] as const;
  return z.discriminatedUnion('provider', kinds);
}
const written = engineWith(name.optional());
export const engineSchema = engineWith(name);

/** A reviewer or a judge: a provider with the keys of confidence.yml, an agent's command line, or any command. */
export type Engine = z.infer<typeof engineSchema>;
export type HostedEngine = Extract<Engine, z.infer<typeof hosted>>;
export type AgentEngine = Extract<Engine, z.infer<typeof agent>>;

const KINDS = [...PROVIDER_NAMES, 'claude', 'codex', 'command'].join(', ');

export function isHosted(engine: Engine): engine is HostedEngine {
  return PROVIDER_NAMES.some((provider) => provider === engine.provider);
}

/** Reads `[label=]provider[:model]` or `[label=]command:program arguments`. Files in it are found from `cwd`. */
export function parseEngine(text: string, cwd: string): Engine {
  const [, label, provider, rest] = /^(?:([^=:]+)=)?([^:]*)(?::(.*))?$/s.exec(text) ?? [];
  const words = Array.from(rest?.matchAll(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [], ([word]) =>
    word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'),
  );
  const json = { label, provider, ...(provider === 'command' ? { command: words } : { model: rest }) };
  const remedy = `Give provider:model, with one of ${KINDS}.`;
  return complete(validate(written, json, `The engine ${JSON.stringify(text)}`, remedy), cwd);
}

/** Reads a YAML or JSON list of engines. Files in their commands are found from its folder. */
export async function readEngines(path: string): Promise<Engine[]> {
  const document = parseDocument(await readText(path));
  const remedy = `Give a list, each with a "provider" of ${KINDS}.`;
  const [error] = document.errors;
  if (error) throw new UsageError(`${path} is not YAML (${error.message.split(/:?\n/)[0]}). ${remedy}`);
  return validate(z.array(written), document.toJS(), path, remedy).map((one) => complete(one, dirname(path)));
}

function complete(engine: z.infer<typeof written>, folder: string): Engine {
  const command = 'command' in engine ? engine.command : undefined;
  const detail = engine.provider === 'command' ? command?.join(' ') : engine.model;
  const label = engine.label ?? [engine.provider, detail].filter(Boolean).join('/');
  // It runs in an empty folder, where a relative path would lead nowhere. A bare program name is for PATH.
  const anchored = command?.map((word, index) =>
    (index > 0 || /[\\/]/.test(word)) && isFile(resolve(folder, word)) ? resolve(folder, word) : word,
  );
  return engineSchema.parse({ ...engine, label, ...(anchored && { command: anchored }) });
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
