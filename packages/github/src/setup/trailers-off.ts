import { isMap, isScalar, parseDocument } from 'yaml';

/** A confidence.yml with `accept.trailers: false` and all else as it was. Undefined where that takes a person. */
export function withTrailersOff(text: string): string | undefined {
  const document = parseDocument(text);
  // The marks of a file that is not UTF-8.
  if (document.errors.length > 0 || /[\0\uFFFD]/.test(text)) return undefined;
  const setting = document.getIn(['accept', 'trailers'], true);
  if (isScalar(setting) && setting.range && setting.value !== null) {
    return `${text.slice(0, setting.range[0])}false${text.slice(setting.range[1])}`;
  }
  if (document.contents !== null && !isMap(document.contents)) return undefined;
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const longer = [...(text.trim() ? [text.trimEnd(), ''] : []), 'accept:', '  trailers: false', ''].join(newline);
  return parseDocument(longer).errors.length === 0 ? longer : undefined;
}
