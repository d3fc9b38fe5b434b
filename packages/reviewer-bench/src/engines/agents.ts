import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readAnswer, type Fault, type Question } from '@confidence-scorer/ai-checks';
import { z } from 'zod';
import type { AgentEngine } from './engine.js';
import { inEmptyFolder, runProgram, serviceFault, type Limits } from './subprocess.js';

export interface Said {
  readonly text: string;
  readonly fault?: Fault;
  /** Absent where the engine does not count them. */
  readonly tokens?: { readonly input: number; readonly output: number };
}

const count = z.number().catch(0);
const usage = z.object({
  input_tokens: count,
  output_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
});
const claudeResult = z.object({
  type: z.literal('result'),
  is_error: z.boolean().optional(),
  result: z.string().catch(''),
  structured_output: z.unknown().optional(),
  usage: usage.optional(),
});
const codexEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('turn.completed'), usage }),
  z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) }),
]);

const CLAUDE_FLAGS = [
  ...['-p', '--output-format', 'json', '--tools', '', '--safe-mode', '--setting-sources', ''],
  ...['--strict-mcp-config', '--disable-slash-commands', '--no-session-persistence'],
];
// Codex has no switch for "no tools". These turn off all that can be.
const CODEX_FEATURES = ['shell_tool', 'unified_exec', 'view_image', 'multi_agent', 'apps', 'plugins', 'hooks'];
const CODEX_SETTINGS = [
  'web_search="disabled"',
  'agents.enabled=false',
  'approval_policy="never"',
  'project_doc_max_bytes=0',
];
const CODEX_FLAGS = [
  ...['exec', '--skip-git-repo-check', '--ephemeral', '--ignore-user-config', '--sandbox', 'read-only', '--json'],
  ...CODEX_FEATURES.flatMap((feature) => ['--disable', feature]),
  ...CODEX_SETTINGS.flatMap((setting) => ['-c', setting]),
];

export async function askClaude(engine: AgentEngine, question: Question<unknown>, limits: Limits): Promise<Said> {
  const { command = ['claude'], model, effort } = engine;
  const args = [
    ...CLAUDE_FLAGS,
    // On one line, as a line break ends an argument of a Windows batch file.
    ...['--system-prompt', question.instructions.replaceAll('\n', ' '), '--json-schema', strictSchema(question)],
    ...(model ? ['--model', model] : []),
    ...(effort ? ['--effort', effort] : []),
  ];
  // Else an @path in the reviewed code makes it send that file, even with its tools off.
  const env = { ...limits.env, CLAUDE_CODE_DISABLE_ATTACHMENTS: '1' };
  const { stdout, fault } = await runProgram([...command, ...args], question.prompt, { ...limits, env });
  const reading = readAnswer(stdout, (json) => claudeResult.parse(json));
  if (!('value' in reading)) return { text: stdout, fault: fault ?? serviceFault('It printed no result.') };
  const { is_error: failed, result, structured_output: structured, usage: spent } = reading.value;
  const text = structured == null ? result : JSON.stringify(structured);
  return { text, fault: failed ? serviceFault(result) : fault, tokens: spent && tokensOf(spent) };
}

export function askCodex(engine: AgentEngine, question: Question<unknown>, limits: Limits): Promise<Said> {
  const { command = ['codex'], model, effort } = engine;
  return inEmptyFolder(async (folder) => {
    const [schemaFile, answerFile] = [join(folder, 'schema.json'), join(folder, 'answer.txt')];
    await writeFile(schemaFile, strictSchema(question));
    const args = [
      ...CODEX_FLAGS,
      ...['--output-schema', schemaFile, '-o', answerFile],
      ...(model ? ['-m', model] : []),
      ...(effort ? ['-c', `model_reasoning_effort=${JSON.stringify(effort)}`] : []),
    ];
    const { stdout, fault } = await runProgram([...command, ...args, '-'], asOneText(question), limits);
    const reading = readAnswer(stdout, (json) => codexEvent.parse(json));
    const event = 'value' in reading ? reading.value : undefined;
    const text = await readFile(answerFile, 'utf8').catch(() => '');
    if (event?.type === 'turn.failed') return { text, fault: serviceFault(event.error.message) };
    return { text, fault, tokens: event && tokensOf(event.usage) };
  });
}

/** For an engine with no system prompt. */
export function asOneText({ instructions, schema, prompt }: Question<unknown>): string {
  return `${instructions}\n\nReply with one JSON object of this schema:\n${JSON.stringify(schema)}\n\n${prompt}\n`;
}

/** Hosted services reject bounds in a schema. */
function strictSchema({ schema }: Question<unknown>): string {
  return JSON.stringify(schema, (key, value: unknown) =>
    key === 'maxLength' || key === 'maxItems' ? undefined : value,
  );
}

function tokensOf(spent: z.infer<typeof usage>): Said['tokens'] {
  const input = spent.input_tokens + spent.cache_read_input_tokens + spent.cache_creation_input_tokens;
  return { input, output: spent.output_tokens };
}
