import type { BundledModule } from './bundle-format.js';

/** In an application, a hundred bundles hold much the same modules. */
const encoded = new WeakMap<BundledModule, Buffer>();

/** The JSON of a `Bundle`. */
export function encodeBundle(
  entries: readonly string[],
  modules: readonly (readonly [path: string, { readonly module: BundledModule }])[],
): Buffer {
  const members = modules.flatMap(([path, { module }], index) => {
    const json = encoded.get(module) ?? Buffer.from(JSON.stringify(module));
    encoded.set(module, json);
    return [Buffer.from(`${index > 0 ? ',' : ''}${JSON.stringify(path)}:`), json];
  });
  return Buffer.concat([
    Buffer.from(`{"entries":${JSON.stringify(entries)},"modules":{`),
    ...members,
    Buffer.from('}}'),
  ]);
}
