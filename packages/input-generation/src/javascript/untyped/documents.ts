import { ts, type TS } from '../compiler.js';
import { memo, onceEach } from '../memo.js';
import { parse, type Sources } from '../project/sources.js';

/** The code blocks of a Markdown text or of comments, as one script. */
function codeIn(text: string): string {
  const fenced = [...text.matchAll(/^[ \t]*(```+|~~~+)[ \t]*(\w*).*\r?\n([^]*?)^[ \t]*\1/gm)];
  return fenced
    .filter(([, , language]) => /^([cm]?[jt]sx?|javascript|typescript|)$/i.test(language ?? ''))
    .map(([, , , code]) => code)
    .join('\n;\n');
}

/** The examples in a file's comments, as one script. */
export const commentExamples = onceEach((file: TS.SourceFile) => {
  const comments = (file.text.match(/\/\*\*[^]*?\*\//g) ?? []).map((comment) =>
    comment.slice(3, -2).replace(/^[ \t]*\* ?/gm, ''),
  );
  const code = comments.flatMap((text) =>
    text.includes('```')
      ? [codeIn(text)]
      : [...text.matchAll(/@example([^]*?)(?=^@|$(?![^]))/gm)].map(([, example]) => example),
  );
  return parse(`${file.fileName}.examples.ts`, code.join('\n;\n'));
});

const documents = onceEach((_sources: Sources) => new Map<string, TS.SourceFile>());

/** The examples in a Markdown file, as one script. */
export function documentExamples(sources: Sources, path: string): TS.SourceFile {
  return memo(documents(sources), path, () => parse(`${path}.ts`, codeIn(ts.sys.readFile(path) ?? '')));
}
