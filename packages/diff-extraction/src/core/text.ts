/** A file's text, by the Encoding Standard: UTF-8, or UTF-16 where a byte order mark says so. */
export { legacyHookDecode as decodeText } from '@exodus/bytes/encoding-lite.js';
