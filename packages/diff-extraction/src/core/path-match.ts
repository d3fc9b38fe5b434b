/** Whether a string in code may lead to a file of the repository. */
import { posix } from 'node:path';

/** It spells the file's `name`, a `pattern` that fits it, or a `folder` that holds it. */
export type PathMatch = 'name' | 'pattern' | 'folder';

export interface Reader {
  readonly file: string;
  /** The code around the string. */
  readonly source: string;
}

/** Tools name these files of other projects all the time, and a project edits its own in every release. */
const HOUSEKEEPING =
  /(^|\/)(\.[^/]*|(package|[jt]sconfig)[\w.-]*\.json|[\w.-]*[.-]lock(\.\w+)?|pyproject\.toml|setup\.cfg|requirements[^/]*\.txt|(readme|changelog|changes|history|licen[cs]e|contributing)(\.(md|rst|txt))?)$/i;
/** Pages link to these, and never open them. */
const LINKED = /\.(s?css|less|svg|png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|mp[34]|webm|pdf)$|(^|\/)[^./]+$/;
const TEMPLATE = /\.(html?|ejs|pug|hbs|handlebars|njk|j2|jinja2?|mustache|liquid)$/;
const OWN_LOCATION = /\b(__dirname|__filename|__file__|import\.meta)\b/;
const HANDLES_FILES =
  /\b(__dirname|__file__|import\.meta|path\.|Path\b|open(Sync)?\(|read_?(file|dir|text|bytes|csv)|createReadStream|listdir|scandir|r?glob|resources|FileSystemLoader|template)/i;

export const mayBePath = (text: string): boolean => /^[\p{L}\p{N}_@.*/\\ {}%+-]{2,200}$/u.test(text);

/** Without the way up that leads to it, and with a `*` for each placeholder. */
export function tailOf(text: string): string {
  const pattern = text.replaceAll('\\', '/').replace(/(\$?\{[^}]*\}|%s|\*)+/g, '*');
  return pattern.replace(/^((\*|\.\.?)?\/)+|\/$/g, '').replace(/^(?=\.\w+$)/, '*');
}

/** How a tail fits a path, whoever uses it. */
export function fitOf(tail: string, file: string): PathMatch | undefined {
  const path = `/${file}`;
  if (path.endsWith(`/${tail.replace(/^\*(?=\.)/, '')}`)) return 'name';
  if (!/[\p{L}\p{N}]/u.test(tail) || HOUSEKEEPING.test(file)) return undefined;
  if (tail.includes('*')) return patternOf(tail).test(path) ? 'pattern' : undefined;
  if (TEMPLATE.test(file) && path.replace(TEMPLATE, '').endsWith(`/${tail}`)) return 'pattern';
  return path.includes(`/${tail}/`) ? 'folder' : undefined;
}

function patternOf(tail: string): RegExp {
  const parts = tail.split('*').map((part) => part.replace(/[.+{}]/g, '\\$&'));
  return new RegExp(`/${parts.join('.*')}$`);
}

export function matchPath(
  text: string,
  file: string,
  reader: Reader,
  exists: (file: string) => boolean,
): PathMatch | undefined {
  const tail = tailOf(text);
  const fit = fitOf(tail, file);
  const home = posix.dirname(reader.file);
  const isAround = (folder: string): boolean => folder === '.' || `${home}/`.startsWith(`${folder}/`);
  switch (fit) {
    case 'name': {
      const beside = posix.join(home, text.replace(/^\*/, ''));
      if (beside !== file && exists(beside) && file !== tail) return undefined;
      if (HOUSEKEEPING.test(file))
        return OWN_LOCATION.test(reader.source) && isAround(posix.dirname(file)) ? fit : undefined;
      return !LINKED.test(file) || HANDLES_FILES.test(reader.source) ? fit : undefined;
    }
    case 'pattern':
      if (/^\*\.\w+$/.test(tail))
        return OWN_LOCATION.test(reader.source) && posix.dirname(file) === home ? fit : undefined;
      return HANDLES_FILES.test(reader.source) || /render/i.test(reader.source) ? fit : undefined;
    case 'folder': {
      const parent = `/${file}`.slice(1, Math.max(1, `/${file}`.lastIndexOf(`/${tail}/`))) || '.';
      const isOwn = isAround(parent) && !isAround(posix.join(parent, tail));
      return isOwn && HANDLES_FILES.test(reader.source) ? fit : undefined;
    }
    default:
      return undefined;
  }
}
