import picomatch from 'picomatch';

/** Tests, type declarations, build output, and vendored, generated and minified files. */
export const DEFAULT_EXCLUDE: readonly string[] = Object.freeze([
  '**/{test,tests,__tests__,__mocks__,__fixtures__,e2e}/**',
  '**/*.{test,spec,test-d,stories}.*',
  '**/{test,tests}.{js,mjs,cjs,ts,py}',
  '**/{test_*,*_test,conftest}.py',
  '**/*.d.{ts,mts,cts}',
  '**/{dist,.next,.nuxt,__pycache__}/**',
  '{build,out,coverage}/**',
  '{packages,apps,libs}/*/{build,out,coverage}/**',
  '**/{node_modules,vendor,_vendor,vendored,third_party,.yarn,.venv,venv,site-packages}/**',
  '**/{generated,__generated__}/**',
  '**/*.{generated,gen}.*',
  '**/*_pb2{,_grpc}.py',
  '**/*.{min,bundle}.{js,mjs,cjs}',
]);

export interface Exclusion {
  byPath(file: string): boolean;
  /** Generated and minified code that no name gives away. */
  byContent(content: Buffer): boolean;
}

const GENERATED_MARK =
  /^\W*(@generated\b|(this file (is|was) )?(code |auto-?|automatically )?generated\b.*do not (edit|modify))/im;
const MINIFIED_LINE_LENGTH = 1000;

/** A pattern with no slash matches at any depth, and one that names a folder matches all in it, as in .gitignore. */
export function createExclusion(patterns: readonly string[] = DEFAULT_EXCLUDE): Exclusion {
  const globs = patterns
    .map((pattern) => pattern.replace(/\/$/, ''))
    .filter((pattern) => pattern !== '')
    .map((pattern) => (pattern.includes('/') ? pattern.replace(/^\.?\//, '') : `**/${pattern}`));
  const matches = picomatch(
    globs.map((glob) => (glob.endsWith('**') ? glob : `${glob}{,/**}`)),
    { dot: true },
  );
  const hasDefaults = DEFAULT_EXCLUDE.every((pattern) => patterns.includes(pattern));
  return { byPath: (file) => matches(file), byContent: (content) => hasDefaults && looksGenerated(content) };
}

function looksGenerated(content: Buffer): boolean {
  if (GENERATED_MARK.test(content.toString('utf8', 0, 500))) return true;
  const text = content.toString('latin1');
  const spaces = text.split(' ').length;
  return text.length / text.split('\n').length > MINIFIED_LINE_LENGTH && spaces < text.length / 20;
}
