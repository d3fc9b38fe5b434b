import { posix } from 'node:path';
import { git } from '../../host.js';
import type { Destination } from '../destination.js';
import { foldersUpFrom, type Sources } from '../sources.js';
import type { Exports } from './exports.js';

export type Framework = 'jest' | 'vitest' | 'node';

/** How the project writes a test. */
export interface Conventions {
  readonly framework: Framework;
  readonly system: Exports['system'];
  /** The test file's. */
  readonly extension: string;
  /** How an import of a TypeScript file ends: `./a`, `./a.js` or `./a.ts`. */
  readonly typescriptImports: 'bare' | 'compiled' | 'source';
  /** Jest also offers its functions as globals. */
  readonly importsJest: boolean;
}

interface Manifest {
  readonly folder: string;
  readonly type?: unknown;
  readonly script: string;
  readonly dependencies: readonly string[];
}

const IN_SCRIPTS = { vitest: /\bvitest\b/, jest: /\bjest\b|react-scripts/, node: /\s--test\b/ };

export function isTypeScript(path: string): boolean {
  return /\.[cm]?tsx?$/.test(path);
}

export async function conventionsFor(
  source: string,
  own: Exports | undefined,
  destination: Destination,
): Promise<Conventions> {
  const manifests = await manifestsAbove(posix.dirname(source), destination.sources);
  const [testPackage] = await manifestsAbove(destination.folder, destination.sources);
  const framework = manifests.map(frameworkOf).find(Boolean) ?? 'node';
  const typescript = isTypeScript(source);
  const inModulePackage = testPackage?.type === 'module';
  const isModule = typescript || inModulePackage || framework === 'vitest' || own?.system === 'module';
  const needsMark = framework === 'node' && isModule && !inModulePackage;
  const fallback = framework === 'node' ? 'source' : inModulePackage ? 'compiled' : 'bare';
  return {
    framework,
    system: isModule ? 'module' : 'commonjs',
    extension: typescript ? '.ts' : needsMark ? '.mjs' : '.js',
    typescriptImports: (await usualImports(manifests[0]?.folder ?? '', destination)) ?? fallback,
    importsJest: inModulePackage || manifests.some(({ dependencies }) => dependencies.includes('@jest/globals')),
  };
}

function frameworkOf({ script, dependencies }: Manifest): Framework | undefined {
  const frameworks = ['vitest', 'jest', 'node'] as const;
  return (
    frameworks.find((name) => IN_SCRIPTS[name].test(script)) ??
    frameworks.find((name) => name !== 'node' && dependencies.includes(name))
  );
}

/** Nearest first. */
async function manifestsAbove(start: string, sources: Sources): Promise<Manifest[]> {
  const manifests: Manifest[] = [];
  for (const folder of foldersUpFrom(start)) {
    try {
      const json = JSON.parse((await sources.read(`${folder}package.json`)) ?? '') as Record<
        string,
        Record<string, unknown> | undefined
      >;
      const dependencies = Object.keys({ ...json['dependencies'], ...json['devDependencies'] });
      manifests.push({ folder, type: json['type'], script: String(json['scripts']?.['test']), dependencies });
    } catch {
      // There is none here, or none that says anything.
    }
  }
  return manifests;
}

async function usualImports(
  folder: string,
  { sources, host }: Destination,
): Promise<Conventions['typescriptImports'] | undefined> {
  const search = ['grep', '-hoE', `from ['"]\\.\\.?/[^'"]+`, '--', `${folder}*.ts`, `${folder}*.tsx`];
  // Git fails where nothing matches.
  const found = await git(search, sources.range.root, host).then(String, () => '');
  const imports = found.split('\n').filter(Boolean);
  const most = (ending: RegExp): boolean => imports.filter((line) => ending.test(line)).length > imports.length / 2;
  if (imports.length === 0) return undefined;
  return most(/\.[cm]?jsx?$/) ? 'compiled' : most(/\.[cm]?tsx?$/) ? 'source' : 'bare';
}
