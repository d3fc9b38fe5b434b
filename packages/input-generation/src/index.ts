export type { InputSource, Tracer } from './input-source.js';
export { PYTHON_DESCRIBER } from './python-describer.js';
export type * from './recipe.js';
export type * from './spec.js';
export {
  createSignatureReader,
  type SignatureReader,
  type SignatureReaderOptions,
} from './javascript/signature-reader.js';
