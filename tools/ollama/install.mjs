import { execFile } from 'node:child_process';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';

const MODEL_URL = 'https://huggingface.co/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/main';
const MODEL_FILES = [
  'config.json',
  'generation_config.json',
  'special_tokens_map.json',
  'tokenizer.json',
  'tokenizer_config.json',
  'model.safetensors',
];

/** Installs conda-forge's CPU build under `folder` unless it is there, and gives the program's path. */
export async function installOllama(folder, log) {
  const prefix = join(folder, 'env');
  const program = process.platform === 'win32' ? join(prefix, 'Library/bin/ollama.exe') : join(prefix, 'bin/ollama');
  if (existsSync(program)) return program;
  log(`Installing Ollama into ${prefix}`);
  try {
    await promisify(execFile)('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', 'ollama=*=cpu*']);
  } catch (cause) {
    if (cause.code !== 'ENOENT') throw cause;
    throw new Error('Cannot install Ollama: micromamba is not on PATH. Install it and run this again.', { cause });
  }
  return program;
}

/** Downloads the files of the model that `folder` lacks, and gives the folder that holds them. */
export async function downloadModel(folder, log) {
  const weights = join(folder, 'model');
  await mkdir(weights, { recursive: true });
  for (const name of MODEL_FILES.filter((file) => !existsSync(join(weights, file)))) {
    log(`Downloading ${name}`);
    const response = await fetch(`${MODEL_URL}/${name}`);
    if (!response.ok) throw new Error(`Cannot download ${MODEL_URL}/${name}: HTTP ${response.status}.`);
    // An interrupted download must not pass for a whole file on the next run.
    const partial = join(weights, `${name}.${process.pid}.partial`);
    await pipeline(response.body, createWriteStream(partial));
    await rename(partial, join(weights, name));
  }
  return weights;
}
