import { createRequire } from 'node:module';
import type { ts as TypeScript } from 'ts-morph';
import type { CompilerOptions } from './project-config.js';

/** Our own compiler. The project's would be its code, run outside the sandbox. */
function loadCompiler(): typeof TypeScript {
  return (createRequire(import.meta.url)('ts-morph') as { ts: typeof TypeScript }).ts;
}

/**
 * Lowers decorators with the `design:*` metadata that esbuild cannot emit. The output is CommonJS, as such projects'
 * own is: there a class in an import cycle reads as undefined, where an ES module would throw.
 */
export function emitDecoratorMetadata(path: string, source: string, options: CompilerOptions): string {
  const ts = loadCompiler();
  const definesFields = options.useDefineForClassFields ?? /^es(202[2-9]|20[3-9]\d|next)$/i.test(options.target ?? '');
  return ts.transpileModule(source, {
    fileName: path.endsWith('x') ? 'module.tsx' : 'module.ts',
    compilerOptions: {
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.CommonJS,
      jsx: ts.JsxEmit.Preserve,
      experimentalDecorators: true,
      emitDecoratorMetadata: true,
      esModuleInterop: options.esModuleInterop ?? true,
      useDefineForClassFields: definesFields,
      strictNullChecks: options.strict ?? false,
    },
  }).outputText;
}
