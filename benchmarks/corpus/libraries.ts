import type { Language } from '@confidence-scorer/input-generation';
import type { Pins } from '../shared/install.js';

/** A published package that ships its source, needs no build, and loads fast. */
export interface Library {
  readonly name: string;
  readonly version: string;
  readonly language: Language;
  /** Whether its source declares types in the language's own syntax. */
  readonly typed: boolean;
  /** Globs of the files to mutate and rewrite. */
  readonly sources: readonly string[];
  /** Globs of the tests that it ships for those files: tape's, or pytest's. */
  readonly tests?: readonly string[];
}

type Entry = Omit<Library, 'language'>;

const NPM: readonly Entry[] = [
  { name: '@datastructures-js/heap', version: '4.3.3', typed: false, sources: ['src/*.js'] },
  { name: '@jridgewell/sourcemap-codec', version: '1.5.5', typed: true, sources: ['src/*.ts'] },
  { name: '@mathigon/core', version: '1.1.19', typed: true, sources: ['src/*.ts'] },
  { name: 'compare-versions', version: '6.1.1', typed: true, sources: ['src/*.ts'] },
  { name: 'd3-array', version: '3.2.4', typed: false, sources: ['src/**/*.js'] },
  { name: 'minimist', version: '1.2.8', typed: false, sources: ['index.js'], tests: ['test/*.js'] },
  { name: 'semver', version: '7.7.2', typed: false, sources: ['{classes,functions,internal,ranges}/*.js'] },
  { name: 'simple-statistics', version: '7.8.8', typed: false, sources: ['src/*.js'] },
  { name: 'tldts-core', version: '6.1.86', typed: true, sources: ['src/**/*.ts'] },
  // The test left out needs more packages.
  { name: 'traverse', version: '0.6.8', typed: false, sources: ['index.js'], tests: ['test/!(has).js'] },
];

const BOLTONS = '{formatutils,iterutils,mathutils,statsutils,strutils}';
const HUMANIZE = '{filesize,lists,number}';
const TOOLZ = '{dicttoolz,itertoolz,recipes}';

const PYPI: readonly Entry[] = [
  {
    name: 'boltons',
    version: '25.0.0',
    typed: false,
    sources: [`boltons/${BOLTONS}.py`],
    tests: [`tests/test_${BOLTONS}.py`],
  },
  {
    name: 'humanize',
    version: '4.12.3',
    typed: true,
    sources: [`src/humanize/${HUMANIZE}.py`],
    tests: [`tests/test_${HUMANIZE}.py`],
  },
  { name: 'inflection', version: '0.5.1', typed: true, sources: ['inflection/*.py'], tests: ['test_inflection.py'] },
  { name: 'jsonpointer', version: '3.0.0', typed: false, sources: ['jsonpointer.py'], tests: ['tests.py'] },
  { name: 'ordered-set', version: '4.1.0', typed: true, sources: ['ordered_set/*.py'], tests: ['test/test_*.py'] },
  {
    name: 'semver',
    version: '3.0.4',
    typed: true,
    sources: ['src/semver/version.py'],
    tests: ['tests/test_{bump,compare,format,immutable,index,match,parsing,replace,semver,subclass}.py'],
  },
  {
    name: 'toolz',
    version: '1.0.0',
    typed: false,
    sources: [`toolz/${TOOLZ}.py`],
    tests: [`toolz/tests/test_${TOOLZ}.py`],
  },
  { name: 'webcolors', version: '24.11.1', typed: true, sources: ['src/webcolors/*.py'], tests: ['tests/test_*.py'] },
];

export const LIBRARIES: readonly Library[] = [
  ...NPM.map((entry) => ({ ...entry, language: 'javascript' as const })),
  ...PYPI.map((entry) => ({ ...entry, language: 'python' as const })),
];

/** What the npm libraries import. */
export const NPM_DEPENDENCIES: Pins = { internmap: '2.0.3' };

/** The peers, the test runners and the rewriting tools. fast-check, esbuild and Stryker are the project's own. */
export const NPM_TOOLS: Pins = { '@babel/standalone': '7.28.4', tape: '4.17.0', terser: '5.44.0' };
export const PYTHON_TOOLS: Pins = {
  'crosshair-tool': '0.0.95',
  hypothesis: '6.140.2',
  pytest: '8.4.2',
  'python-minifier': '3.4.0',
  ruff: '0.17.8',
};

/** Its folder in the corpus, and its name in the results. */
export function folderOf({ language, name }: Library): string {
  return `${language === 'python' ? 'pypi' : 'npm'}-${name.replace('@', '').replace('/', '-')}`;
}

export function versionsOf(libraries: readonly Library[]): Pins {
  return Object.fromEntries(libraries.map((library) => [folderOf(library), library.version]));
}
