import { scanLines, type Heading } from '../../core/scan.js';
import type { ModuleSummary } from '../../core/summary.js';

const DECLARATION = /^(export )?(?:default )?(?:async |abstract )?(function|class)\b[ *]*([\w$]*)/;
const FUNCTION_CONSTANT = /^(export )?(?:const|let|var) ([\w$]+)[^=]*= ?(?:async )?(?:function\b|\(|[\w$]+ =>)/;
const METHOD = /^\s+((?:(?:public|private|protected|static|async|get|set) )*)\*?(#?[\w$]+)[(<]/;

export function scanScript(text: string): ModuleSummary {
  return scanLines(text, (line, owner): Heading | undefined => {
    if (owner !== undefined) {
      const [, modifiers = '', name] = METHOD.exec(line) ?? [];
      if (name === undefined) return undefined;
      return { name: `${owner}.${name}`, kind: 'method', public: !/private|protected|#/.test(modifiers + name) };
    }
    const [, exported, keyword, name] = DECLARATION.exec(line) ?? [];
    if (keyword)
      return { name: name || 'default', kind: keyword === 'class' ? 'constant' : 'function', public: !!exported };
    const constant = FUNCTION_CONSTANT.exec(line);
    return constant?.[2] ? { name: constant[2], kind: 'function', public: !!constant[1] } : undefined;
  });
}
