/**
 * What the bundler writes and the executor reads, as JSON. Each source file stays a module of its own, so that it keeps
 * its own strictness, `module` object and place, runs only when it is imported, and is compiled once for all bundles.
 */
export interface Bundle {
  /** The modules that were asked for. */
  readonly entries: readonly string[];
  /** By path from the root, with forward slashes. */
  readonly modules: Readonly<Record<string, BundledModule>>;
}

export interface BundledModule {
  /** CommonJS, with two more free names: `__cs` for its probes and `__csModule` for its loader. */
  readonly code: string;
  /** It was written with `import` or `export`. */
  readonly esm?: boolean;
  /** It awaits at its top level. */
  readonly async?: boolean;
  /** Node itself would run it as an ES module, so its imports follow Node's rules rather than a bundler's. */
  readonly native?: boolean;
  /** It uses a browser's globals without asking whether they exist. */
  readonly browser?: boolean;
  /** Its sites are `firstSite` and the numbers that follow. */
  readonly firstSite: number;
  readonly siteCount: number;
  /** The specifiers of its `import` and `export … from` statements, in order. */
  readonly imports: readonly string[];
  /** Those of `export * from`. */
  readonly stars: readonly string[];
  /** The bundled modules that its specifiers stand for. Node resolves the others when they are loaded. */
  readonly links: Readonly<Record<string, string>>;
}
