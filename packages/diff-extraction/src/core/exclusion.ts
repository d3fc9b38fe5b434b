import picomatch from 'picomatch';
import { looksForeign, Namesakes } from './hand-written.js';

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
  /** Generated, minified and vendored code that no name gives away. */
  byContent(file: string, content: Buffer): boolean;
}

/**
 * A pattern with no slash matches at any depth, and one that names a folder matches all in it, as in .gitignore.
 * `files` are the base's. They tell where a default pattern meets a folder that only shares its name.
 */
export function createExclusion(files: Iterable<string>, patterns: readonly string[] = DEFAULT_EXCLUDE): Exclusion {
  const matches = matcherOf(patterns);
  if (!DEFAULT_EXCLUDE.every((pattern) => patterns.includes(pattern)))
    return { byPath: matches, byContent: () => false };
  const isOwn = matcherOf(patterns.filter((pattern) => !DEFAULT_EXCLUDE.includes(pattern)));
  const namesakes = new Namesakes(files);
  return {
    byPath: (file) => matches(file) && (isOwn(file) || matches(namesakes.disguise(file))),
    byContent: looksForeign,
  };
}

function matcherOf(patterns: readonly string[]): (file: string) => boolean {
  const globs = patterns
    .map((pattern) => pattern.replace(/\/$/, ''))
    .filter((pattern) => pattern !== '')
    .map((pattern) => (pattern.includes('/') ? pattern.replace(/^\.?\//, '') : `**/${pattern}`));
  const matches = picomatch(
    globs.map((glob) => (glob.endsWith('**') ? glob : `${glob}{,/**}`)),
    { dot: true },
  );
  return (file) => matches(file);
}
