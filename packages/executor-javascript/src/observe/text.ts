import type { Snapshot } from '@confidence-scorer/executor-api';
import { builtin } from '../realm/patching.js';

const MAX_TEXT = 16_384;
const SHOWN_TEXT = 200;

let folders: (readonly [path: string, name: string])[] = [];
let shortestFolder = Infinity;

export function nameFolders(root: string, scratch: string): void {
  const { pathToFileURL } = builtin('url');
  const forms = (path: string): string[] => [
    ...new Set([pathToFileURL(path).pathname, path, path.replaceAll('\\', '/'), JSON.stringify(path).slice(1, -1)]),
  ];
  folders = [
    ...forms(root).map((path) => [path, '<root>'] as const),
    ...forms(scratch).map((path) => [path, '<scratch>'] as const),
  ].sort(([a], [b]) => b.length - a.length);
  shortestFolder = Math.min(root.length, scratch.length);
}

/** Takes out the folders in which the two sides differ. */
export function scrub(text: string): string {
  if (text.length < shortestFolder) return text;
  let scrubbed = text;
  for (const [path, name] of folders) if (scrubbed.includes(path)) scrubbed = scrubbed.replaceAll(path, name);
  return scrubbed;
}

export function digest(content: string | Uint8Array): string {
  return builtin('crypto').createHash('sha1').update(content).digest('hex');
}

export function textSnapshot(raw: string): Snapshot {
  const text = scrub(raw);
  if (text.length <= MAX_TEXT) return text;
  return { $: 'long-text', length: text.length, start: text.slice(0, SHOWN_TEXT), digest: digest(text) };
}

/** A file's or a request's bytes: text where they are UTF-8. */
export function contentSnapshot(bytes: Buffer): Snapshot {
  const isText = builtin('buffer').isUtf8(bytes);
  return textSnapshot(isText ? bytes.toString() : `base64:${bytes.toString('base64')}`);
}

export function hashText(text: string, seed = 0x811c9dc5): number {
  let hash = seed;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash ^ (hash >>> 15)) >>> 0;
}
