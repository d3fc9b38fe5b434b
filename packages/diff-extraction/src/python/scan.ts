import { scanLines } from '../core/scan.js';
import type { ModuleSummary } from '../core/summary.js';
import { decodeText } from '../core/text.js';

const HEADING = /^(\s*)(?:async )?(def|class) ([\p{L}\p{N}_]+)/u;

const isPrivate = (name: string): boolean => name.startsWith('_') && !/^__.+__$/.test(name);

/** Whether a module, or a package around it, has a private name. */
export function isInternal(file: string): boolean {
  return file.replace(/\.py$/, '').split('/').some(isPrivate);
}

export function scanPython(file: string, content: Buffer): ModuleSummary {
  const summary = scanLines(decodeText(content), (line, owner) => {
    const [, indent, keyword, name] = HEADING.exec(line) ?? [];
    if (name === undefined || (indent && keyword === 'class')) return undefined;
    const kind = keyword === 'class' ? 'constant' : owner === undefined ? 'function' : 'method';
    return { name: owner === undefined ? name : `${owner}.${name}`, kind, public: !isPrivate(name) };
  });
  return { ...summary, internal: isInternal(file) };
}
