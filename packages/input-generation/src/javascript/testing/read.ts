import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { readSignature } from '../../index.js';
import type { Signature, SignatureRequest } from '../../spec.js';
import { createSignatureReader, type SignatureReaderOptions } from '../signature-reader.js';
import { Notation } from './notation.js';

export type Files = Readonly<Record<string, string | Buffer>>;
export type Options = Partial<SignatureRequest & Pick<SignatureReaderOptions, 'aliases'>>;

/** Reads a function of the first file, by default `f`, which the other files mention. */
export async function read(files: Files, { aliases, ...request }: Options = {}): Promise<Signature> {
  const root = mkdtempSync(join(tmpdir(), 'signature-'));
  try {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content);
    }
    const [file = '', ...others] = Object.keys(files);
    const mentionedIn = others.filter((path) => !path.startsWith('node_modules/'));
    const reader = createSignatureReader({ root, aliases });
    const signature = await reader.read({ file, name: 'f', kind: 'function', line: 1, mentionedIn, ...request });
    if (!readSignature(JSON.parse(JSON.stringify(signature)))) throw new Error('The signature is not a valid one');
    return signature;
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

/** The function's parameter lists, written out. */
export async function forms(files: Files, options?: Options): Promise<string> {
  const signature = await read(files, options);
  const notation = new Notation(signature);
  return signature.unbuildable ?? signature.forms.map(({ parameters }) => notation.parameters(parameters)).join(' ');
}
