import { createRequire } from 'node:module';
import { basename } from 'node:path';
import type { Loader, TransformFailure } from 'esbuild';
import type { Probe } from '@confidence-scorer/executor-api';
import type { BundledModule } from './bundle-format.js';
import { emitDecoratorMetadata } from './decorator-metadata.js';
import { instrument } from '../instrument/instrument.js';
import { restoreAwaits } from '../instrument/module-syntax.js';
import { isTypeScript } from '../instrument/syntax.js';
import type { CompilerOptions } from './project-config.js';

export interface Compiled {
  readonly module: Omit<BundledModule, 'links' | 'native'>;
  readonly probes: readonly Probe[];
  /** Every specifier that its code names. */
  readonly specifiers: readonly string[];
  /** Why it did not compile. Its code then throws, so that only what really imports it fails. */
  readonly failure?: string;
}

const STYLE = /\.(css|s[ac]ss|less|styl|pcss)(\?.*)?$/;
const ASSET =
  /\.(svg|png|jpe?g|gif|webp|avif|ico|bmp|woff2?|[ot]tf|eot|mp[34]|webm|wav|ogg|pdf)$|\?(raw|url|inline|react|worker)\b/;
const SPECIFIER = /\b(?:require\d*|__csModule\.import)\(\s*["`]([^"`$\\\n]+)["`]\s*[,)]/g;
const STATIC_IMPORT = /^(?:(?:var|const) \w+ = |__reExport\(\w+, )?(?:[\w.]+\()?require\("([^"]+)"\)/gm;

export const isAsset = (specifier: string): boolean => STYLE.test(specifier) || ASSET.test(specifier);

function plain(code: string): Compiled {
  return { module: { code, firstSite: 0, siteCount: 0, imports: [], stars: [] }, probes: [], specifiers: [] };
}

export function failed(failure: string): Compiled {
  return { ...plain(`throw new SyntaxError(${JSON.stringify(failure)});`), failure };
}

/** A style sheet answers each class name with itself, and any other asset is its file's name. */
export function assetStandIn(specifier: string): Compiled {
  const classNames = `new Proxy({}, { get: (all, name) => typeof name === 'string' && !/^(__esModule|then)$/.test(name) ? all[name] ?? name : undefined })`;
  return plain(`module.exports = ${STYLE.test(specifier) ? classNames : JSON.stringify(basename(specifier))};`);
}

function loaderFor(path: string): Loader {
  if (!isTypeScript(path)) return 'jsx';
  return path.endsWith('x') ? 'tsx' : 'ts';
}

/** Instruments one file and turns it into CommonJS. The result holds nothing of where the revision lies. */
export async function compile(
  path: string,
  text: string,
  options: CompilerOptions,
  slipLines: readonly number[] = [],
): Promise<Compiled> {
  const source = text.replace(/^\uFEFF/, '').replace(/^#!/, '//');
  if (path.endsWith('.json')) return plain(`module.exports = __csModule.json(${JSON.stringify(source)});`);
  if (/\.d\.[cm]?ts$/.test(path)) return plain('');
  if (!/\.[cm]?[jt]sx?$|(^|\/)[^.]+$/.test(path)) return plain(`module.exports = ${JSON.stringify(source)};`);
  try {
    const { code: instrumented, probes, firstSite, siteCount, syntax, browser } = instrument(path, source, slipLines);
    const { esm, async, stars } = syntax;
    const needsMetadata = syntax.decorated && options.emitDecoratorMetadata && isTypeScript(path);
    const lowered = needsMetadata ? emitDecoratorMetadata(path, instrumented, options) : instrumented;
    const code = await toCommonJs(path, lowered, esm, options);
    const named = (pattern: RegExp): string[] => [...new Set(Array.from(code.matchAll(pattern), ([, it = '']) => it))];
    const imports = esm ? named(STATIC_IMPORT) : [];
    return {
      module: { code, esm, async, browser, firstSite, siteCount, imports, stars },
      probes,
      specifiers: named(SPECIFIER),
    };
  } catch (error) {
    // A slip must never be why a module does not load.
    if (slipLines.length > 0) return compile(path, text, options);
    const reason = (error as Partial<TransformFailure>).errors?.[0]?.text ?? (error as Error).message;
    return failed(`${path} does not compile: ${reason}`);
  }
}

async function toCommonJs(path: string, source: string, esm: boolean, options: CompilerOptions): Promise<string> {
  const { transform } = createRequire(import.meta.url)('esbuild') as typeof import('esbuild');
  const { target, experimentalDecorators, useDefineForClassFields, verbatimModuleSyntax } = options;
  const classicJsx = options.jsx?.toLowerCase() === 'react' || options.jsxFactory || /@jsx\s/.test(source);
  const { code } = await transform(source, {
    loader: loaderFor(path),
    format: esm ? 'cjs' : undefined,
    target: `node${process.versions.node}`,
    keepNames: true,
    define: { 'import.meta': '__csModule.meta' },
    jsx: classicJsx ? 'transform' : 'automatic',
    jsxFactory: options.jsxFactory,
    jsxFragment: options.jsxFragmentFactory,
    jsxImportSource: options.jsxImportSource,
    logLevel: 'silent',
    tsconfigRaw: {
      compilerOptions: {
        target,
        experimentalDecorators,
        useDefineForClassFields,
        verbatimModuleSyntax,
        alwaysStrict: isTypeScript(path) && (options.alwaysStrict ?? options.strict),
      },
    },
  });
  // esbuild's namespace is a copy, which misses what a module in an import cycle exports later.
  return restoreAwaits(code).replaceAll('__toESM(require(', '__csModule.namespace(require(');
}
