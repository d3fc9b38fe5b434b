// Runs action.yml as GitHub's runner would, for the little syntax that it uses. Anything else throws.
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'yaml';
import { TOKEN } from './mock-github.js';
import { temporaryFolder } from './workspace.js';

type Texts = Record<string, string>;

interface Manifest {
  inputs: Record<string, { default?: string }>;
  outputs: Record<string, { value: string }>;
  runs: { steps: { id: string; if?: string; run: string; 'working-directory': string; env: Texts }[] };
}

export const ROOT = fileURLToPath(new URL('../../../..', import.meta.url));
export const MANIFEST: Manifest = parse(readFileSync(join(ROOT, 'action.yml'), 'utf8'));

export function shell(script: string, env: Texts, cwd: string): Promise<{ code: number; log: string }> {
  const args = ['--noprofile', '--norc', '-e', '-o', 'pipefail', '-c', script];
  return new Promise((resolve) =>
    execFile('bash', args, { env, cwd }, (error, stdout, stderr) =>
      resolve({ code: error ? Number(error.code) : 0, log: stdout + stderr }),
    ),
  );
}

/** Without `source`, the Action's files as a runner downloads them, the built package stands in for the install step. */
export async function runAction(job: Texts, inputs: Texts = {}, source?: string) {
  const context: Texts = { 'github.token': TOKEN, 'runner.temp': job['RUNNER_TEMP']! };
  const evaluate = (text: string): string => text.replace(/\$\{\{ (\S+) \}\}/g, (_, name) => valueOf(name));
  const valueOf = (name: string): string => context[name] ?? (name.startsWith('steps.') ? '' : unknown(name));
  for (const [name, input] of Object.entries(MANIFEST.inputs))
    context[`inputs.${name}`] = evaluate(input.default ?? '');
  for (const [name, value] of Object.entries(inputs)) {
    valueOf(`inputs.${name}`);
    context[`inputs.${name}`] = value;
  }

  const folder = temporaryFolder();
  const files = { GITHUB_STEP_SUMMARY: join(folder, 'summary'), GITHUB_PATH: join(folder, 'path') };
  for (const path of Object.values(files)) writeFileSync(path, '');
  const environments: Record<string, Texts> = {};
  let [code, log] = [0, ''];
  for (const step of MANIFEST.runs.steps) {
    const [, name, word] = step.if ? (/^(\S+) != '(\w+)'$/.exec(step.if) ?? unknown(step.if)) : [];
    if (code !== 0 || (name && valueOf(name).toLowerCase() === word)) continue;
    const own = Object.fromEntries(Object.entries(step.env).map(([key, value]) => [key, evaluate(value)]));
    const output = join(folder, `${step.id}.output`);
    const env = { ...job, ...files, ...own, GITHUB_OUTPUT: output, GITHUB_ACTION_PATH: source ?? ROOT };
    environments[step.id] = env;
    if (step.id === 'install' && !source) {
      writeFileSync(output, `program=${join(ROOT, 'packages/github/dist/github-action.js')}\nfolder=${folder}\n`);
    } else {
      writeFileSync(output, '');
      const result = await shell(step.run, env, evaluate(step['working-directory']));
      [code, log] = [result.code, log + result.log];
    }
    for (const [, key, value] of readFileSync(output, 'utf8').matchAll(/^(\w+)=(.*)$/gm)) {
      context[`steps.${step.id}.outputs.${key}`] = value!;
    }
  }
  return {
    code,
    log,
    environments,
    commands: log.split('\n').filter((line) => /^\s*::|##\[/.test(line)),
    outputs: Object.fromEntries(Object.entries(MANIFEST.outputs).map(([name, { value }]) => [name, evaluate(value)])),
    summary: readFileSync(files.GITHUB_STEP_SUMMARY, 'utf8'),
    addedToPath: readFileSync(files.GITHUB_PATH, 'utf8').trim(),
  };
}

function unknown(expression: string): never {
  throw new Error(`Unknown in action.yml: ${expression}`);
}
